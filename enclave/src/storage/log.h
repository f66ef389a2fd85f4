// The commits since the root of the same generation.
#pragma once

#include <cstdint>
#include <functional>

#include "storage/record_file.h"

namespace tacit {

// The file begins with how many of its bytes have been acknowledged. A bad record before that point
// is damage; one after it is a write that a crash tore, and is ignored.
class Log {
 public:
  static constexpr uint64_t kHeadBytes = sizeof(uint64_t);

  Log(Host& host, const Key& database_key, uint64_t generation, const Digest& root);

  uint64_t bytes() const { return records_.offset(); }

  // Makes the file durably, with no records.
  void Create();
  void Replay(uint64_t file_bytes, const std::function<void(const Record&)>& apply);
  void Append(const Record& record);

 private:
  void Acknowledge();

  Host& host_;
  const FileId file_;
  RecordFile records_;
};

}  // namespace tacit
