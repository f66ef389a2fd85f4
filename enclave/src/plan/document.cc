#include "plan/document.h"

#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

#include "platform/error.h"
#include "platform/limits.h"

namespace tacit {
namespace {

using nlohmann::json;

// The library's destructor allocates, unless the list or object is empty. A failure there would end
// the process.
void Empty(json& value) {
  if (!value.is_structured()) return;
  for (json& inner : value) Empty(inner);
  value.clear();
}

struct Document {
  Document() = default;  // NOLINT(bugprone-exception-escape): null takes no memory.
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document() { Empty(root); }  // NOLINT(bugprone-exception-escape): it iterates only containers.

  json root;
};

class Builder final : public nlohmann::json_sax<json> {
 public:
  explicit Builder(json& root) : next_(&root) {}

  bool null() override { return Add(nullptr); }
  bool boolean(bool value) override { return Add(value); }
  bool number_integer(number_integer_t value) override { return Add(value); }
  bool number_unsigned(number_unsigned_t value) override { return Add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return Add(value); }
  bool string(string_t& value) override { return Add(value); }
  bool binary(binary_t& /*value*/) override { return false; }

  bool start_object(size_t /*members*/) override { return Open(json::value_t::object); }
  bool start_array(size_t /*elements*/) override { return Open(json::value_t::array); }
  bool end_object() override { return Close(); }
  bool end_array() override { return Close(); }

  // Of members with one name, the last counts.
  bool key(string_t& name) override {
    next_ = &(*open_.back())[name];
    Empty(*next_);
    return true;
  }

  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const json::exception& /*error*/) override {
    return false;
  }

 private:
  bool Add(json value) {
    if (++values_ > kMaxHeaderValues) {
      throw Error(sqlstate::kTooComplex, "The statement is too large. Split it into smaller ones.");
    }
    if (!open_.empty() && open_.back()->is_array()) next_ = &open_.back()->emplace_back();
    *next_ = std::move(value);
    return true;
  }

  bool Open(json::value_t kind) {
    if (open_.size() == kMaxHeaderDepth) {
      throw Error(sqlstate::kTooComplex, "An expression is nested over " +
                                             std::to_string(kMaxExpressionDepth) + " levels deep");
    }
    Add(kind);
    open_.push_back(next_);
    return true;
  }

  bool Close() {
    open_.pop_back();
    return true;
  }

  json* next_;  // Where the latest value has gone, or where a member's is to go.
  std::vector<json*> open_;
  size_t values_ = 0;
};

}  // namespace

std::shared_ptr<const json> ParseDocument(std::string_view text) {
  const auto document = std::make_shared<Document>();
  Builder builder(document->root);
  if (!json::sax_parse(text, &builder)) return nullptr;
  return {document, &document->root};
}

}  // namespace tacit
