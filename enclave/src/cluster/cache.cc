#include "cluster/cache.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "platform/limits.h"

namespace tacit::cluster {
namespace {

// A weak pointer keeps its object's identity from being reused.
bool IsSame(const std::weak_ptr<const void>& a, const std::weak_ptr<const void>& b) {
  return !a.owner_before(b) && !b.owner_before(a);
}

// The times are those of different clients.
bool IsRecent(int64_t made_seconds, int64_t now_seconds) {
  return std::abs(now_seconds - made_seconds) < kCachedScanSeconds;
}

}  // namespace

CachedScan::CachedScan(const Edition& edition, Numbers its_form, int64_t now_seconds,
                       size_t its_bytes)
    : table(edition.table),
      reader(edition.reader),
      is_private(edition.reader != nullptr),
      form(std::move(its_form)),
      made_seconds(now_seconds),
      bytes(its_bytes) {}

bool CachedScan::IsLike(const CachedScan& other) const {
  return IsSame(table, other.table) && IsSame(reader, other.reader) && form == other.form;
}

ScanCache::Entry ScanCache::Find(const CachedScan& wanted) {
  const std::lock_guard lock(mutex_);
  const auto found = std::find_if(slots_.begin(), slots_.end(), [&](const Slot& slot) {
    return !slot.is_spoiled && slot.entry->IsLike(wanted) &&
           IsRecent(slot.entry->made_seconds, wanted.made_seconds);
  });
  if (found == slots_.end()) return nullptr;
  slots_.splice(slots_.begin(), slots_, found);
  return slots_.front().entry;
}

ScanCache::Entry ScanCache::Number(CachedScan scan) {
  const std::lock_guard lock(mutex_);
  scan.number = ++last_number_;
  return std::make_shared<const CachedScan>(std::move(scan));
}

void ScanCache::Add(Entry entry, uint64_t room_bytes) {
  const std::lock_guard lock(mutex_);
  room_bytes_ = room_bytes;
  for (Slot& older : slots_) older.is_spoiled |= older.entry->IsLike(*entry);
  slots_.push_front({std::move(entry)});
}

void ScanCache::Spoil(const Entry& entry) {
  const std::lock_guard lock(mutex_);
  for (Slot& slot : slots_) slot.is_spoiled |= slot.entry == entry;
}

Numbers ScanCache::Evict(int64_t now_seconds) {
  const std::lock_guard lock(mutex_);
  Numbers evicted;
  size_t kept = 0;
  uint64_t kept_bytes = 0;
  slots_.remove_if([&](const Slot& slot) {
    const CachedScan& scan = *slot.entry;
    const bool serves =
        !slot.is_spoiled && !scan.is_stale() && IsRecent(scan.made_seconds, now_seconds);
    const bool fits = kept < kMaxCachedScans && kept_bytes + scan.bytes <= room_bytes_;
    if (slot.entry.use_count() == 1 && !(serves && fits)) {
      evicted.push_back(scan.number);
      return true;
    }
    ++kept;
    kept_bytes += scan.bytes;
    return false;
  });
  return evicted;
}

}  // namespace tacit::cluster
