#include "crypto/key.h"

#include <openssl/crypto.h>
#include <openssl/rand.h>

#include "platform/error.h"
#include "platform/taint.h"

namespace tacit {

Key::~Key() { OPENSSL_cleanse(bytes.data(), bytes.size()); }

Key Key::Random() {
  Key key;
  FillRandom(key.bytes.data(), key.bytes.size());
  return key;
}

Key WithoutTaint(Key key) {
  MarkPublic(key.bytes.data(), key.bytes.size());
  return key;
}

void FillRandom(void* into, size_t bytes) {
  if (RAND_bytes(static_cast<unsigned char*>(into), static_cast<int>(bytes)) != 1) {
    throw Error(sqlstate::kInternalError, "The engine's random generator failed");
  }
}

}  // namespace tacit
