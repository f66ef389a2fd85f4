#include "crypto/aead.h"

#include <openssl/evp.h>

#include <array>
#include <climits>
#include <cstring>
#include <memory>

#include "platform/error.h"
#include "platform/taint.h"

namespace tacit {
namespace {

using Cipher = std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)>;

void Check(bool succeeded) {
  if (!succeeded) throw Error(sqlstate::kInternalError, "AES-GCM failed in OpenSSL");
}

Cipher Process(const Key& key, uint64_t nonce, bool encrypt, const void* in, size_t bytes,
               void* out) {
  static const EVP_CIPHER* const kAlgorithm = EVP_CIPHER_fetch(nullptr, "AES-256-GCM", nullptr);
  std::array<uint8_t, 12> iv{};
  std::memcpy(iv.data(), &nonce, sizeof nonce);
  Cipher cipher(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  Check(cipher != nullptr && bytes <= INT_MAX);
  Check(EVP_CipherInit_ex(cipher.get(), kAlgorithm, nullptr, key.bytes.data(), iv.data(),
                          encrypt ? 1 : 0) == 1);
  int written = 0;
  Check(bytes == 0 ||
        EVP_CipherUpdate(cipher.get(), static_cast<uint8_t*>(out), &written,
                         static_cast<const uint8_t*>(in), static_cast<int>(bytes)) == 1);
  return cipher;
}

bool Finish(const Cipher& cipher) {
  std::array<uint8_t, EVP_MAX_BLOCK_LENGTH> unused{};
  int written = 0;
  return EVP_CipherFinal_ex(cipher.get(), unused.data(), &written) == 1;
}

}  // namespace

void Seal(const Key& key, uint64_t nonce, const void* plain, size_t bytes, uint8_t* sealed) {
  const Cipher cipher = Process(key, nonce, true, plain, bytes, sealed);
  Check(Finish(cipher));
  Check(EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_AEAD_GET_TAG, kTagBytes, sealed + bytes) == 1);
  MarkPublic(sealed, bytes + kTagBytes);
}

bool Unseal(const Key& key, uint64_t nonce, const uint8_t* sealed, size_t bytes, void* plain) {
  const Cipher cipher = Process(key, nonce, false, sealed, bytes, plain);
  MarkSecret(plain, bytes);
  std::array<uint8_t, kTagBytes> tag{};
  std::memcpy(tag.data(), sealed + bytes, kTagBytes);
  Check(EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_AEAD_SET_TAG, kTagBytes, tag.data()) == 1);
  return Finish(cipher);
}

}  // namespace tacit
