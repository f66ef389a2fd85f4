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

CachedScan::CachedScan(const Edition& edition, Numbers its_form, int64_t now_seconds)
    : table(edition.table),
      reader(edition.reader),
      is_private(edition.reader != nullptr),
      form(std::move(its_form)),
      made_seconds(now_seconds) {}

bool CachedScan::IsLike(const CachedScan& other) const {
  return IsSame(table, other.table) && IsSame(reader, other.reader) && form == other.form;
}

ScanCache::Entry ScanCache::Find(const CachedScan& wanted) {
  const std::lock_guard lock(mutex_);
  const auto found = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) {
    return entry->IsLike(wanted) && IsRecent(entry->made_seconds, wanted.made_seconds);
  });
  if (found == entries_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, found);
  return entries_.front();
}

ScanCache::Entry ScanCache::Number(CachedScan scan) {
  const std::lock_guard lock(mutex_);
  scan.number = ++last_number_;
  return std::make_shared<const CachedScan>(std::move(scan));
}

void ScanCache::Add(Entry entry) {
  const std::lock_guard lock(mutex_);
  entries_.push_front(std::move(entry));
}

Numbers ScanCache::Evict() {
  const std::lock_guard lock(mutex_);
  Numbers evicted;
  size_t kept = 0;
  for (auto each = entries_.begin(); each != entries_.end();) {
    const CachedScan& scan = **each;
    const auto replaces = [&](const Entry& newer) { return newer->IsLike(scan); };
    if (each->use_count() == 1 && (scan.is_stale() || kept >= kMaxCachedScans ||
                                   std::any_of(entries_.begin(), each, replaces))) {
      evicted.push_back(scan.number);
      each = entries_.erase(each);
    } else {
      ++kept;
      ++each;
    }
  }
  return evicted;
}

}  // namespace tacit::cluster
