// Which scans the cluster still has from earlier jobs, as sealed partitions, and under which keys.
//
// Whoever has such a key can read those partitions and forge them. So a scan serves only jobs that
// would admit the same workers: of one reader, with one list of TCB states, and within an hour.
// Leaks: whether two jobs scan the same columns of an unchanged table in that way.
#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>

#include "cluster/note.h"
#include "crypto/key.h"
#include "plan/execute.h"

namespace tacit::cluster {

struct CachedScan {
  CachedScan(const Edition& edition, Numbers its_form, int64_t now_seconds, size_t its_bytes);

  // Of the same rows, cut alike, for the same workers.
  bool IsLike(const CachedScan& other) const;
  bool is_stale() const { return table.expired() || (is_private && reader.expired()); }

  std::weak_ptr<const void> table;
  std::weak_ptr<const void> reader;
  bool is_private;
  Numbers form;  // The columns, the cut and the TCB states.
  int64_t made_seconds;
  size_t bytes;

  uint64_t number = 0;  // The host's name for it.
  Key key = Key::Random();
};

// One for all jobs. Any thread may call. A job holds on to the scans that it uses.
class ScanCache {
 public:
  using Entry = std::shared_ptr<const CachedScan>;

  // Null if the cluster has none like it.
  Entry Find(const CachedScan& wanted);
  // Numbers a scan. Others find it only after Add, once the host has all of it.
  Entry Number(CachedScan scan);
  // The host says how many bytes of scans it will keep.
  void Add(Entry entry, uint64_t room_bytes);
  // After a job has failed, perhaps because the host has lost or damaged the scan.
  void Spoil(const Entry& entry);

  // Forgets those that no job holds, if they will not serve again or there is no room for them.
  // Gives their numbers.
  Numbers Evict(int64_t now_seconds);

 private:
  struct Slot {
    Entry entry;
    bool is_spoiled = false;
  };

  std::mutex mutex_;
  std::list<Slot> slots_;  // The last used first.
  uint64_t room_bytes_ = 0;
  uint64_t last_number_ = 0;
};

}  // namespace tacit::cluster
