#include "storage/record_file.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "crypto/aead.h"
#include "platform/error.h"

namespace tacit {
namespace {

constexpr uint64_t kMaxRecordBytes = uint64_t{1} << 30;
constexpr uint64_t kOnlyNonce = 0;

struct Preamble {
  uint64_t fact_bytes() const { return uint64_t{facts} * sizeof(uint64_t); }
  uint64_t secret_bytes() const { return uint64_t{secrets} * sizeof(Word); }
  uint64_t clear_bytes() const { return sizeof(Preamble) + fact_bytes(); }
  uint64_t record_bytes() const { return clear_bytes() + secret_bytes() + kTagBytes; }

  uint32_t facts;
  uint32_t secrets;
  Digest salt;
};

Key KeyFor(const Key& database_key, const Digest& digest) {
  return DeriveKey(database_key, digest, "tacit record");
}

}  // namespace

SealedRecord SealRecord(const Key& database_key, const Digest& chain, const Record& record) {
  const Preamble preamble{static_cast<uint32_t>(record.facts.size()),
                          static_cast<uint32_t>(record.secrets.size()), RandomSalt()};
  if (preamble.record_bytes() > kMaxRecordBytes) {
    throw Error(sqlstate::kLimitExceeded, "The schema is too large to store. Drop some tables.");
  }
  std::vector<uint8_t> bytes(preamble.record_bytes());
  std::memcpy(bytes.data(), &preamble, sizeof preamble);
  std::copy_n(reinterpret_cast<const uint8_t*>(record.facts.data()), preamble.fact_bytes(),
              &bytes[sizeof preamble]);
  const Digest digest = ExtendDigest(chain, bytes.data(), preamble.clear_bytes());
  Seal(KeyFor(database_key, digest), kOnlyNonce, record.secrets.data(), preamble.secret_bytes(),
       &bytes[preamble.clear_bytes()]);
  return {std::move(bytes), digest};
}

std::optional<Record> RecordReader::Read() {
  std::vector<uint8_t> bytes;
  return Read(bytes);
}

std::optional<Record> RecordReader::Read(std::vector<uint8_t>& bytes) {
  Preamble preamble{};
  if (file_.bytes < offset_ + sizeof preamble) return std::nullopt;
  host_.Read(file_.id, offset_, &preamble, sizeof preamble);
  if (preamble.record_bytes() > std::min(file_.bytes - offset_, kMaxRecordBytes)) {
    return std::nullopt;
  }
  // The preamble is not read twice, as the host could change it in between.
  bytes.resize(preamble.record_bytes());
  std::memcpy(bytes.data(), &preamble, sizeof preamble);
  host_.Read(file_.id, offset_ + sizeof preamble, &bytes[sizeof preamble],
             bytes.size() - sizeof preamble);

  const Digest digest = ExtendDigest(chain_, bytes.data(), preamble.clear_bytes());
  Record record{std::vector<uint64_t>(preamble.facts), std::vector<Word>(preamble.secrets)};
  if (!Unseal(KeyFor(database_key_, digest), kOnlyNonce, &bytes[preamble.clear_bytes()],
              preamble.secret_bytes(), record.secrets.data())) {
    return std::nullopt;
  }
  std::copy_n(&bytes[sizeof preamble], preamble.fact_bytes(),
              reinterpret_cast<uint8_t*>(record.facts.data()));
  offset_ += bytes.size();
  chain_ = digest;
  return record;
}

}  // namespace tacit
