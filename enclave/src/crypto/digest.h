// SHA-256, and keys derived with it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "crypto/key.h"

namespace tacit {

using Digest = std::array<uint8_t, 32>;

// The digest of `before` and then the bytes.
Digest ExtendDigest(const Digest& before, const void* data, size_t bytes);

// HKDF. Keys that differ in salt or in purpose are independent.
Key DeriveKey(const Key& parent, const Digest& salt, std::string_view purpose);

Digest RandomSalt();

}  // namespace tacit
