// What a root says about its database to one who has no key.
#pragma once

#include <array>
#include <cstdint>

#include "crypto/digest.h"
#include "crypto/key.h"
#include "platform/host.h"
#include "platform/secret.h"

namespace tacit {

using DatabaseId = std::array<uint8_t, 16>;

// The first bytes of a root. The checksum tells a damaged header from a wrong key.
struct Identity {
  static Identity New(const Key& key);
  static Identity Read(Host& host, const FileEntry& root);

  // Leaks: nothing.
  SecretBool IsWrongKey(const Key& key) const;

  std::array<char, 8> magic;
  uint64_t format_version;
  DatabaseId id;
  Digest key_check;
  Digest checksum;
};

}  // namespace tacit
