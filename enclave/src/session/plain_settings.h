// The engine's settings, from the plain values that cross JNI and the enclave's boundary.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "platform/error.h"
#include "session/engine.h"

namespace tacit {

// A negative `isa` chooses the best. The engine refuses one that it does not know.
inline EngineSettings SettingsFrom(uint64_t memory_bytes, int32_t isa, const void* token,
                                   size_t token_bytes) {
  EngineSettings settings;
  settings.memory_bytes = memory_bytes;
  if (isa >= 0) settings.isa = static_cast<Isa>(isa);
  if (token_bytes != 0) {
    RequireWellFormed(token != nullptr && token_bytes == sizeof(Digest),
                      "the set-up token's digest is no SHA-256");
    std::memcpy(&settings.setup_token.emplace(), token, token_bytes);
  }
  return settings;
}

}  // namespace tacit
