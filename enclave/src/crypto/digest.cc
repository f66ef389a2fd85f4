#include "crypto/digest.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>

#include <memory>

#include "platform/error.h"

namespace tacit {
namespace {

void Check(bool succeeded) {
  if (!succeeded) throw Error(sqlstate::kInternalError, "SHA-256 or HKDF failed in OpenSSL");
}

// OpenSSL only reads these, though it asks for a pointer that it could write to.
OSSL_PARAM Octets(const char* name, const void* data, size_t bytes) {
  return OSSL_PARAM_construct_octet_string(name, const_cast<void*>(data), bytes);
}

}  // namespace

Digest ExtendDigest(const Digest& before, const void* data, size_t bytes) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> hash(EVP_MD_CTX_new(),
                                                                     EVP_MD_CTX_free);
  static const EVP_MD* const kAlgorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  Digest digest{};
  Check(hash != nullptr && EVP_DigestInit_ex(hash.get(), kAlgorithm, nullptr) == 1 &&
        EVP_DigestUpdate(hash.get(), before.data(), before.size()) == 1 &&
        EVP_DigestUpdate(hash.get(), data, bytes) == 1 &&
        EVP_DigestFinal_ex(hash.get(), digest.data(), nullptr) == 1);
  return digest;
}

Key DeriveKey(const Key& parent, const Digest& salt, std::string_view purpose) {
  static EVP_KDF* const kAlgorithm = EVP_KDF_fetch(nullptr, "HKDF", nullptr);
  const std::unique_ptr<EVP_KDF_CTX, decltype(&EVP_KDF_CTX_free)> kdf(EVP_KDF_CTX_new(kAlgorithm),
                                                                      EVP_KDF_CTX_free);
  const std::array parameters{
      OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, const_cast<char*>("SHA256"), 0),
      Octets(OSSL_KDF_PARAM_KEY, parent.bytes.data(), parent.bytes.size()),
      Octets(OSSL_KDF_PARAM_SALT, salt.data(), salt.size()),
      Octets(OSSL_KDF_PARAM_INFO, purpose.data(), purpose.size()), OSSL_PARAM_construct_end()};
  Key key;
  Check(kdf != nullptr &&
        EVP_KDF_derive(kdf.get(), key.bytes.data(), key.bytes.size(), parameters.data()) == 1);
  return key;
}

Digest RandomSalt() {
  Digest salt{};
  FillRandom(salt.data(), salt.size());
  return salt;
}

}  // namespace tacit
