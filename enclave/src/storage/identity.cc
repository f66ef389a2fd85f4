#include "storage/identity.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "platform/secret_bytes.h"
#include "platform/taint.h"
#include "storage/damage.h"

namespace tacit {
namespace {

constexpr std::array<char, 8> kMagic{'T', 'A', 'C', 'I', 'T', 'D', 'B', '\n'};
constexpr uint64_t kFormatVersion = 5;

Digest KeyCheck(const Key& key, const DatabaseId& id) {
  return DeriveKey(key, ExtendDigest({}, id.data(), id.size()), "tacit key check").bytes;
}

Digest ChecksumOf(const Identity& identity) {
  return ExtendDigest({}, &identity, offsetof(Identity, checksum));
}

}  // namespace

Identity Identity::New(const SaltedKey& key) {
  Identity keyless{};
  FillRandom(keyless.id.data(), keyless.id.size());
  return keyless.WithKey(key);
}

Identity Identity::Read(Host& host, const FileEntry& root) {
  Identity identity{};
  RequireIntact(root.bytes >= offsetof(Identity, id), "the root is missing or cut short");
  host.Read(root.id, 0, &identity, std::min<uint64_t>(root.bytes, sizeof identity));
  RequireIntact(identity.magic == kMagic, "the root has been changed");
  // Nothing else is known of another format. But a version is only damaged if all the rest fits.
  const uint64_t version = std::exchange(identity.format_version, kFormatVersion);
  const bool fits = identity.checksum == ChecksumOf(identity);
  if (version != kFormatVersion && !fits) {
    throw Error(sqlstate::kFeatureNotSupported,
                "The database's files are in format " + std::to_string(version) +
                    ", and this engine reads format " + std::to_string(kFormatVersion) +
                    ". Use the version of Tacit that wrote them.");
  }
  RequireIntact(version == kFormatVersion && fits, "the root has been changed or cut short");
  // Anyone can make the checksum agree.
  RequireIntact(identity.sealed_key_bytes <= identity.sealed_key.size(),
                "the root has been changed");
  return identity;
}

Identity Identity::WithKey(const SaltedKey& key) const {
  Identity identity{kMagic, kFormatVersion, id, key.salt, KeyCheck(key.key, id), 0, {}, {}};
  // Like ciphertext, the output of HKDF tells nothing of the key.
  MarkPublic(identity.key_check.data(), identity.key_check.size());
  identity.checksum = ChecksumOf(identity);
  return identity;
}

Identity Identity::WithSealedKey(Hardware& hardware, const Key& key) const {
  const std::vector<uint8_t> sealed = hardware.Seal(key.bytes.data(), key.bytes.size());
  if (sealed.size() > sealed_key.size()) {
    throw Error(sqlstate::kInternalError, "The sealed key is too large to store");
  }
  Identity identity = WithKey({key, key_salt});
  identity.sealed_key_bytes = sealed.size();
  std::copy(sealed.begin(), sealed.end(), identity.sealed_key.begin());
  identity.checksum = ChecksumOf(identity);
  return identity;
}

SecretBool Identity::IsWrongKey(const Key& key) const {
  return !Same(KeyCheck(key, id), key_check);
}

std::optional<Key> Identity::UnsealKey(Hardware& hardware) const {
  if (sealed_key_bytes == 0) return std::nullopt;
  const std::vector<uint8_t> sealed(sealed_key.data(), sealed_key.data() + sealed_key_bytes);
  Key key;
  if (!hardware.Unseal(sealed, key.bytes.data(), key.bytes.size())) return std::nullopt;
  return key;
}

}  // namespace tacit
