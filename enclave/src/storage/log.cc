#include "storage/log.h"

#include <algorithm>
#include <utility>

#include "platform/sizes.h"
#include "storage/damage.h"

namespace tacit {
namespace {

// The file doubles, by steps between these.
constexpr uint64_t kLeastStepBytes = uint64_t{4} << 10;
constexpr uint64_t kMostStepBytes = uint64_t{256} << 10;

}  // namespace

void Log::Create() {
  Acknowledge(bytes_);
  host_.Sync(file_);
}

void Log::Replay(const Key& database_key, const Digest& root, uint64_t file_bytes,
                 const Apply& apply) {
  // A crash in Create can leave the file shorter than its head.
  if (file_bytes >= kHeadBytes) host_.Read(file_, 0, &acknowledged_, sizeof acknowledged_);
  RecordReader records(host_, database_key, {file_, file_bytes}, kHeadBytes, root);
  std::vector<uint8_t> sealed;
  while (std::optional<Record> record = records.Read(sealed)) {
    apply(std::move(*record), records.chain());
    if (records.offset() > acknowledged_)
      unsure_.insert(unsure_.end(), sealed.begin(), sealed.end());
  }
  bytes_ = records.offset();
  file_bytes_ = std::max(file_bytes, kHeadBytes);
  RequireIntact(bytes_ >= acknowledged_, "a commit in the log is changed or missing");
}

// A kernel whose sync has failed may keep the pages and call them clean, so they are written again.
// It may also drop them at any time, so they are not read again.
void Log::Settle() {
  if (const std::vector<uint8_t> unsure = std::exchange(unsure_, {}); !unsure.empty()) {
    host_.Write(file_, bytes_ - unsure.size(), unsure.data(), unsure.size());
    host_.Sync(file_);
  }
  Acknowledge(bytes_);
  host_.Sync(file_);
}

void Log::Append(const std::vector<uint8_t>& records) {
  const uint64_t end = bytes_ + records.size();
  MakeRoom(end);
  try {
    host_.Write(file_, bytes_, records.data(), records.size());
    host_.Sync(file_);
  } catch (const Error&) {
    // If the disk allows it, a restart should not find commits that were said to have failed.
    WriteZeros(bytes_, end);
    throw;
  }
  bytes_ = end;
  try {
    // This needs no Sync of its own: an older value is still true.
    Acknowledge(end);
  } catch (const Error&) {
    // The records are durable, so their commits stand.
  }
}

void Log::MakeRoom(uint64_t end) {
  if (end <= file_bytes_) return;
  const uint64_t step = std::clamp<uint64_t>(PowerOfTwoUp(end), kLeastStepBytes, kMostStepBytes);
  const uint64_t longer = RoundUp(end, step);
  WriteZeros(file_bytes_, longer);
  file_bytes_ = longer;
}

void Log::WriteZeros(uint64_t from, uint64_t to) {
  // In small writes, or the kernel may cache them in large pieces that each sync must walk.
  const std::vector<uint8_t> zeros(4 * kLeastStepBytes);
  for (uint64_t at = from; at < to; at += zeros.size()) {
    host_.Write(file_, at, zeros.data(), std::min<uint64_t>(zeros.size(), to - at));
  }
}

void Log::Acknowledge(uint64_t bytes) {
  host_.Write(file_, 0, &bytes, sizeof bytes);
  acknowledged_ = bytes;
}

}  // namespace tacit
