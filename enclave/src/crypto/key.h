// Symmetric keys and randomness.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace tacit {

// Wiped when it goes out of scope.
struct Key {
  Key() = default;
  Key(const Key&) = default;
  Key& operator=(const Key&) = default;
  ~Key();

  static Key Random();

  std::array<uint8_t, 32> bytes{};
};

// A key goes only into OpenSSL's constant-time code, which branches on whether a tag matched. That
// is public, but valgrind cannot know it.
Key WithoutTaint(Key key);

void FillRandom(void* into, size_t bytes);

}  // namespace tacit
