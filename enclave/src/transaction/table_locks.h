// Writers' locks. Each covers a whole table, since a lock on a row would show that two statements
// met. Readers take none.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>

#include "storage/table.h"

namespace tacit {

// Held by whoever changes the schema. No table has this id.
constexpr TableId kSchemaLock = kFirstTableId - 1;

class TableLocks {
 public:
  using Owner = const void*;

  // Waits its turn, unless it is canceled or would close a cycle. The owner must not hold the lock.
  void Acquire(Owner owner, TableId table, const std::atomic<bool>& canceled);
  void Release(Owner owner, TableId table);

  // Makes waiters look at their `canceled` again.
  void Wake();

 private:
  bool WouldDeadlock(Owner owner, TableId table) const;
  void Dequeue(Owner owner, TableId table);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<TableId, std::deque<Owner>> queues_;  // The first in each holds the lock.
  std::map<Owner, TableId> awaited_;
};

}  // namespace tacit
