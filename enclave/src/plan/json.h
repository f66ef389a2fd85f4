// Reads a request's header. Whatever is missing, of the wrong kind or out of range is an error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "platform/limits.h"

namespace tacit {

// A value in a document. It keeps the document alive.
class Json {
 public:
  static Json Parse(std::string_view text);

  // Whether the field is there, and not null.
  bool Has(const char* field) const;
  Json operator[](const char* field) const;

  std::string Dump() const;
  bool Boolean() const;
  const std::string& Text() const;
  int64_t Integer(int64_t least, int64_t most) const;
  // A count or a position.
  size_t Natural(size_t most = kMaxListLength) const;
  std::vector<size_t> Naturals() const;

  // The enumerator at this text's position among `names`.
  template <typename Enum>
  Enum OneOf(std::initializer_list<std::string_view> names) const {
    return static_cast<Enum>(PositionAmong(names));
  }

  std::vector<Json> Elements(size_t most = kMaxListLength) const;

  template <typename Read>
  auto Map(Read read) const {
    std::vector<std::invoke_result_t<Read, const Json&>> values;
    for (const Json& element : Elements()) values.push_back(read(element));
    return values;
  }

  [[noreturn]] void Refuse(const std::string& why) const;

 private:
  Json(std::shared_ptr<const nlohmann::json> value, const char* field)
      : value_(std::move(value)), field_(field) {}

  size_t PositionAmong(std::initializer_list<std::string_view> names) const;

  std::shared_ptr<const nlohmann::json> value_;
  const char* field_;  // Its name, or that of its list, for messages.
};

}  // namespace tacit
