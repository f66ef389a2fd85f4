// The database's files. docs/reference/storage.md describes them.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "crypto/key.h"
#include "relation/context.h"
#include "storage/identity.h"
#include "storage/log.h"
#include "storage/segment.h"
#include "storage/table.h"

namespace tacit {

// Nothing if the files hold no database.
std::optional<Identity> FindDatabase(Host& host, const std::vector<FileEntry>& files);

struct Keyring {
  Identity identity;
  Key key;
};

// Create or Recover comes first. Any thread may call the rest, but those that give a snapshot, and
// VerifyLog, take turns. Of these, only Stage may overlap with an Append, or with records that wait
// for one.
class Store {
 public:
  Store(Host& host, const std::vector<FileEntry>& files, const Keyring& keyring);

  std::shared_ptr<const Keyring> keyring() const;
  // Whether a failed ChangeKey may have left files that want the other key. A checkpoint ends that.
  bool key_in_doubt() const { return key_in_doubt_; }
  // Whether a failed write has left the log's end in doubt. A checkpoint ends that too.
  bool log_in_doubt() const { return log_in_doubt_; }

  Snapshot Create(Context& context);
  Snapshot Recover(Context& context);
  // For once what was recovered has been accepted. Until then the others may be the right ones.
  void RemoveOtherGenerations();

  // Whether the changes can go in the log. Otherwise they need a checkpoint.
  bool CanLog(const ChangeSet& changes) const;

  struct Staged {
    Snapshot snapshot;
    std::vector<uint8_t> record;
  };
  // The next snapshot, and the record that will make it durable. It writes nothing.
  // Leaks: which tables changed, and the slots and widths of their records.
  Staged Stage(Context& context, const Snapshot& newest, const ChangeSet& changes);
  // Writes staged records, in their order, and syncs once. After a failure a restart may find any
  // number of them, until a checkpoint succeeds.
  void Append(const std::vector<uint8_t>& records);

  // These three are commits that write a new root. After a failure a restart may find either the
  // old or the new, until another succeeds. ChangeKey writes every segment again, so no Rebase may
  // be under way or awaiting its commit.
  // Leaks: the slots and the widths.
  Snapshot Checkpoint(Context& context, Snapshot snapshot);
  Snapshot ChangeKey(Context& context, Snapshot snapshot, const Keyring& next);
  Snapshot ChangeIdentity(Context& context, Snapshot snapshot, const Identity& next);

  // Reads the root and the log again, which must lead to the head. Gives the segments that they
  // name, which are as yet unread.
  std::vector<std::shared_ptr<const Segment>> VerifyLog(const Head& head) const;

  // Writes rows, which are in key order, as the table's new base in place of its base and deltas.
  // Leaks: the slots and the widths.
  void Rebase(Context& context, Table& table, const Part& base);
  // Folds the deltas into a new base if they have outgrown the old one. If it throws, the table
  // is left without its rows.
  bool RebaseIfDue(Context& context, Table& table);

  // Removes the segments that no root and no reader needs. A failure is left for the next time.
  void RemoveUnusedSegments() { segments_.RemoveUnused(); }

 private:
  Snapshot Checkpoint(Context& context, Snapshot snapshot, const Keyring& keyring);
  void SaveDeltas(Context& context, Snapshot& snapshot, const Key& key);
  void WriteRoot(const Identity& identity, const std::vector<uint8_t>& record);
  void CreateLog();
  // Gives the root's digest.
  Digest ReadRoot(const std::vector<FileEntry>& files, const Log::Apply& apply) const;
  void KeepSegmentsOf(const Snapshot& snapshot);
  void TryToRemove(FileId file);

  Host& host_;
  const std::vector<FileEntry> files_at_start_;
  Segments segments_;

  mutable std::mutex keyring_mutex_;
  std::shared_ptr<const Keyring> keyring_;

  std::atomic<bool> key_in_doubt_{false};
  std::atomic<bool> log_in_doubt_{false};

  EpochId epoch_ = NewEpochId();
  uint64_t generation_ = 0;
  std::optional<Log> log_;
  // The log's length once all that is staged has been appended.
  uint64_t staged_bytes_ = 0;
  // Those of every root that a restart might choose.
  std::vector<std::shared_ptr<const Segment>> rooted_;
};

}  // namespace tacit
