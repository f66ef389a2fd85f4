#include "plan/json.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "plan/document.h"
#include "platform/error.h"

namespace tacit {

Json Json::Parse(std::string_view text) {
  std::shared_ptr<const nlohmann::json> document = ParseDocument(text);
  RequireWellFormed(document != nullptr && document->is_object(),
                    "the header is not a JSON object");
  return {std::move(document), "header"};
}

bool Json::Has(const char* field) const {
  const auto found = value_->find(std::string_view(field));
  return found != value_->end() && !found->is_null();
}

Json Json::operator[](const char* field) const {
  const auto found = value_->find(std::string_view(field));
  if (found == value_->end() || found->is_null()) Refuse(std::string("has no ") + field);
  return {{value_, &*found}, field};
}

std::string Json::Dump() const { return value_->dump(); }

bool Json::Boolean() const {
  if (!value_->is_boolean()) Refuse("is not true or false");
  return value_->get<bool>();
}

const std::string& Json::Text() const {
  if (!value_->is_string()) Refuse("is not a string");
  return value_->get_ref<const std::string&>();
}

int64_t Json::Integer(int64_t least, int64_t most) const {
  if (!value_->is_number_integer()) Refuse("is not an integer");
  const auto number = value_->get<int64_t>();
  const bool wrapped = value_->is_number_unsigned() && number < 0;
  if (wrapped || number < least || number > most) Refuse("is out of range");
  return number;
}

size_t Json::Natural(size_t most) const {
  return static_cast<size_t>(Integer(0, static_cast<int64_t>(most)));
}

std::vector<size_t> Json::Naturals() const {
  return Map([](const Json& element) { return element.Natural(); });
}

std::vector<Json> Json::Elements(size_t most) const {
  if (!value_->is_array()) Refuse("is not a list");
  if (value_->size() > most) {
    throw Error(sqlstate::kTooComplex, "The statement has over " + std::to_string(most) + " " +
                                           field_ + ". Split it into smaller ones.");
  }
  std::vector<Json> elements;
  for (const nlohmann::json& element : *value_) elements.push_back({{value_, &element}, field_});
  return elements;
}

void Json::Refuse(const std::string& why) const {
  throw Error(sqlstate::kProtocolViolation,
              std::string("Malformed request: ") + field_ + " " + why);
}

size_t Json::PositionAmong(std::initializer_list<std::string_view> names) const {
  const auto* found = std::find(names.begin(), names.end(), Text());
  if (found == names.end()) Refuse("is not one that this engine knows");
  return static_cast<size_t>(found - names.begin());
}

}  // namespace tacit
