// The one database of an engine, which all of its sessions share.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "crypto/key.h"
#include "relation/context.h"
#include "storage/store.h"
#include "transaction/table_locks.h"

namespace tacit {

class Database {
 public:
  explicit Database(Host& host) : host_(host) {}

  // Nothing if the host has no database.
  std::optional<DatabaseId> Id();

  // Checks a client's key. The first right one unlocks the files.
  // Leaks: whether the key is right.
  void Open(Context& context, const Key& key, bool create);

  TableLocks& locks() { return locks_; }

  // The rest are for clients whose Open has succeeded.
  Store& store() { return *store_; }
  std::shared_ptr<const Snapshot> latest() const;

  // Commits take turns. `prepare` is given the latest snapshot, and may refuse it by throwing.
  void Commit(Context& context, ChangeSet changes,
              const std::function<void(const Snapshot&, ChangeSet&)>& prepare);

 private:
  void Publish(Snapshot snapshot);

  Host& host_;
  TableLocks locks_;

  std::mutex open_mutex_;
  std::unique_ptr<Store> store_;

  std::mutex commit_mutex_;
  // Never held across a call to the host, so that readers do not wait for a commit.
  mutable std::mutex latest_mutex_;
  std::shared_ptr<const Snapshot> latest_;
};

}  // namespace tacit
