// AES-256-GCM. A key must never seal twice under one nonce.
#pragma once

#include <cstddef>
#include <cstdint>

#include "crypto/key.h"

namespace tacit {

constexpr size_t kTagBytes = 16;

// Writes `bytes + kTagBytes` bytes to `sealed`.
// Leaks: `bytes`.
void Seal(const Key& key, uint64_t nonce, const void* plain, size_t bytes, uint8_t* sealed);

// Reads `bytes + kTagBytes` bytes from `sealed`, and marks what it writes to `plain` as secret.
// Leaks: `bytes`, and whether they were authentic.
[[nodiscard]] bool Unseal(const Key& key, uint64_t nonce, const uint8_t* sealed, size_t bytes,
                          void* plain);

}  // namespace tacit
