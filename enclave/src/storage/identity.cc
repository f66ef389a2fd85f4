#include "storage/identity.h"

#include <cstddef>
#include <string>

#include "platform/taint.h"
#include "storage/damage.h"

namespace tacit {
namespace {

constexpr std::array<char, 8> kMagic{'T', 'A', 'C', 'I', 'T', 'D', 'B', '\n'};
constexpr uint64_t kFormatVersion = 1;

Digest KeyCheck(const Key& key, const DatabaseId& id) {
  return DeriveKey(key, ExtendDigest({}, id.data(), id.size()), "tacit key check").bytes;
}

Digest ChecksumOf(const Identity& identity) {
  return ExtendDigest({}, &identity, offsetof(Identity, checksum));
}

}  // namespace

Identity Identity::New(const Key& key) {
  Identity identity{kMagic, kFormatVersion, {}, {}, {}};
  FillRandom(identity.id.data(), identity.id.size());
  identity.key_check = KeyCheck(key, identity.id);
  // Like ciphertext, the output of HKDF tells nothing of the key.
  MarkPublic(identity.key_check.data(), identity.key_check.size());
  identity.checksum = ChecksumOf(identity);
  return identity;
}

Identity Identity::Read(Host& host, const FileEntry& root) {
  Identity identity{};
  RequireIntact(root.bytes >= sizeof identity, "the root is missing or cut short");
  host.Read(root.id, 0, &identity, sizeof identity);
  RequireIntact(identity.checksum == ChecksumOf(identity), "the root has been changed");
  if (identity.format_version != kFormatVersion) {
    throw Error(sqlstate::kFeatureNotSupported,
                "The database's files are in format " + std::to_string(identity.format_version) +
                    ", and this engine reads format " + std::to_string(kFormatVersion) +
                    ". Use the version of Tacit that wrote them.");
  }
  return identity;
}

SecretBool Identity::IsWrongKey(const Key& key) const {
  const Digest check = KeyCheck(key, id);
  uint64_t difference = 0;
  for (size_t i = 0; i < check.size(); ++i) difference |= check[i] ^ key_check[i];
  return SecretBool::Nonzero(difference);
}

}  // namespace tacit
