// Marks for valgrind, which reports any branch or address that depends on a marked byte. Outside
// valgrind a mark costs a few idle instructions, so the engine that ships is the one tested.
#pragma once

#include <cstddef>

namespace tacit {

// For all plaintext that enters the engine.
void MarkSecret(const void* data, size_t bytes);

// It has six uses: Reveal; RevealEncrypted, which only plain/exposure.cc calls; AES-GCM ciphertext;
// TLS records; the key check, which is an output of HKDF; and WithoutTaint, as the database's key
// or a cached scan's goes to OpenSSL. The JNI glue sees only ciphertext, and is outside the test.
void MarkPublic(const void* data, size_t bytes);

}  // namespace tacit
