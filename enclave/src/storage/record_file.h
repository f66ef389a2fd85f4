// A hash chain of sealed records in a file: the form of both the root and the log.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "crypto/digest.h"
#include "crypto/key.h"
#include "platform/host.h"
#include "platform/limits.h"

namespace tacit {

struct Record {
  std::vector<uint64_t> facts;  // What the host may learn. Authenticated, but in the clear.
  std::vector<Word> secrets;
};

struct SealedRecord {
  std::vector<uint8_t> bytes;
  Digest digest;
};

// A record's digest covers the chain so far, its facts and a fresh salt, and its key is derived
// from that digest. So no key seals twice, and a record is authentic only where it was written.
// Leaks: the facts, and the number of secrets.
SealedRecord SealRecord(const Key& database_key, const Digest& chain, const Record& record);

class RecordReader {
 public:
  RecordReader(Host& host, const Key& database_key, const FileEntry& file, uint64_t offset,
               const Digest& chain)
      : host_(host), database_key_(database_key), file_(file), offset_(offset), chain_(chain) {}

  // Where the next record begins, and the digest of the one before.
  uint64_t offset() const { return offset_; }
  const Digest& chain() const { return chain_; }

  // Nothing if the file ends first, or if what comes next is not authentic.
  std::optional<Record> Read();
  // Also gives the record as it lies in the file.
  std::optional<Record> Read(std::vector<uint8_t>& bytes);

 private:
  Host& host_;
  const Key database_key_;
  const FileEntry file_;
  uint64_t offset_;
  Digest chain_;
};

}  // namespace tacit
