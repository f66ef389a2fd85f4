#include "storage/log.h"

#include "storage/damage.h"

namespace tacit {

Log::Log(Host& host, const Key& database_key, uint64_t generation, const Digest& root)
    : host_(host),
      file_{FileKind::kLog, generation},
      records_(host, database_key, file_, kHeadBytes, root) {}

void Log::Create() {
  Acknowledge();
  host_.Sync(file_);
}

void Log::Replay(uint64_t file_bytes, const std::function<void(const Record&)>& apply) {
  // A crash in Create can leave the file shorter than its head.
  uint64_t acknowledged = 0;
  if (file_bytes >= kHeadBytes) host_.Read(file_, 0, &acknowledged, sizeof acknowledged);
  while (const std::optional<Record> record = records_.Read(file_bytes)) apply(*record);
  RequireIntact(bytes() >= acknowledged, "a commit in the log is changed or missing");
  // Clients are about to see the last record, which a crash may have left unsynced.
  Acknowledge();
  host_.Sync(file_);
}

void Log::Append(const Record& record) {
  records_.Append(record);
  // This needs no Sync of its own: an older value is still true.
  Acknowledge();
}

void Log::Acknowledge() {
  const uint64_t acknowledged = bytes();
  host_.Write(file_, 0, &acknowledged, sizeof acknowledged);
}

}  // namespace tacit
