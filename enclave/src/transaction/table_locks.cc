#include "transaction/table_locks.h"

#include <algorithm>

#include "transaction/aborted.h"

namespace tacit {

void TableLocks::Acquire(Owner owner, TableId table, const std::atomic<bool>& canceled) {
  std::unique_lock lock(mutex_);
  if (WouldDeadlock(owner, table)) {
    throw TransactionAborted(sqlstate::kDeadlock,
                             "Deadlock: this transaction and another each wait for a table that "
                             "the other has written. It was rolled back, and can be retried.");
  }
  std::deque<Owner>& queue = queues_[table];
  queue.push_back(owner);
  awaited_[owner] = table;
  changed_.wait(lock, [&] { return queue.front() == owner || canceled; });
  awaited_.erase(owner);
  if (queue.front() != owner) {
    Dequeue(owner, table);
    throw Error(sqlstate::kCanceled, "The statement was canceled while it waited for a lock");
  }
}

void TableLocks::Release(Owner owner, TableId table) {
  const std::lock_guard lock(mutex_);
  Dequeue(owner, table);
}

void TableLocks::Wake() {
  const std::lock_guard lock(mutex_);
  changed_.notify_all();
}

// Every new wait is checked, so no chain of holders can already hold a cycle.
bool TableLocks::WouldDeadlock(Owner owner, TableId table) const {
  for (auto queue = queues_.find(table); queue != queues_.end();) {
    const Owner holder = queue->second.front();
    if (holder == owner) return true;
    const auto next = awaited_.find(holder);
    // One that has just been given the lock may not have woken yet.
    if (next == awaited_.end() || next->second == queue->first) break;
    queue = queues_.find(next->second);
  }
  return false;
}

void TableLocks::Dequeue(Owner owner, TableId table) {
  std::deque<Owner>& queue = queues_.at(table);
  queue.erase(std::find(queue.begin(), queue.end(), owner));
  if (queue.empty()) queues_.erase(table);
  changed_.notify_all();
}

}  // namespace tacit
