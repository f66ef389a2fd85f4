// The commits since the root of the same generation.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "storage/record_file.h"

namespace tacit {

// The file begins with how many of its bytes have been acknowledged. A bad record before that point
// is damage; one after it is a write that a crash tore, and is ignored. The file is filled with
// zeros ahead of the records, so that a sync need not record a new length.
class Log {
 public:
  static constexpr uint64_t kHeadBytes = sizeof(uint64_t);

  // Is given each record and its digest.
  using Apply = std::function<void(Record, const Digest&)>;

  Log(Host& host, uint64_t generation) : host_(host), file_{FileKind::kLog, generation} {}

  uint64_t bytes() const { return bytes_; }

  // Makes the file durably, with no records.
  void Create();
  // Reads a file that exists, and changes nothing.
  void Replay(const Key& database_key, const Digest& root, uint64_t file_bytes, const Apply& apply);
  // After Replay, makes sure of what a crash or a failed sync may have left only in a cache.
  void Settle();

  // Returns when the records are durable. After a failure the log takes no more.
  void Append(const std::vector<uint8_t>& records);

 private:
  void MakeRoom(uint64_t end);
  void WriteZeros(uint64_t from, uint64_t to);
  void Acknowledge(uint64_t bytes);

  Host& host_;
  const FileId file_;
  uint64_t bytes_ = kHeadBytes;
  uint64_t acknowledged_ = kHeadBytes;
  uint64_t file_bytes_ = kHeadBytes;
  std::vector<uint8_t> unsure_;  // The last records that Replay read, if nothing acknowledged them.
};

}  // namespace tacit
