// Public bytes as the text of a message's header.
#pragma once

#include <openssl/evp.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>

#include "platform/sizes.h"

namespace tacit {

inline std::string ToBase64(const void* data, size_t bytes) {
  std::string text(4 * DivideUp(bytes, 3) + 1, '\0');
  text.resize(EVP_EncodeBlock(reinterpret_cast<uint8_t*>(text.data()),
                              static_cast<const uint8_t*>(data), static_cast<int>(bytes)));
  return text;
}

// Nothing unless the text is as long as a Value's.
template <typename Value>
std::optional<Value> FromBase64(const std::string& text) {
  constexpr size_t kGroups = (sizeof(Value) + 2) / 3;
  std::array<uint8_t, 3 * kGroups> padded{};
  if (text.size() != 4 * kGroups ||
      EVP_DecodeBlock(padded.data(), reinterpret_cast<const uint8_t*>(text.data()), 4 * kGroups) !=
          sizeof padded) {
    return std::nullopt;
  }
  Value value{};
  std::memcpy(&value, padded.data(), sizeof value);
  return value;
}

}  // namespace tacit
