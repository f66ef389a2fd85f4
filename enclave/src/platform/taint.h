// Marks for valgrind, which reports any branch or address that depends on a marked byte. Outside
// valgrind a mark costs a few idle instructions, so the engine that ships is the one tested.
#pragma once

#include <cstddef>

namespace tacit {

// For all plaintext that enters the engine.
void MarkSecret(const void* data, size_t bytes);

// Only for Reveal, RevealEncrypted, ciphertext and keys. docs/security.md lists each use.
void MarkPublic(const void* data, size_t bytes);

}  // namespace tacit
