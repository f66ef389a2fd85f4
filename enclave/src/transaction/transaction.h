// One session's view of the database: a snapshot, and its own changes on top. Destroying it rolls
// it back. It is serializable, by table; docs/reference/transactions.md says how.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "relation/context.h"
#include "storage/table.h"
#include "transaction/constraints.h"
#include "transaction/counters.h"
#include "transaction/database.h"
#include "transaction/draft.h"

namespace tacit {

// A call that fails changes nothing, unless it throws TransactionAborted. After that, or after
// Commit, the transaction is fit only to be destroyed.
class Transaction {
  using BulkLoads = std::map<TableId, UncheckedRows>;

 public:
  struct Savepoint {
    std::set<TableId> locked;
    std::optional<Schema> own_schema;
    ChangeSet changes;
    BulkLoads unchecked;
  };

  // One of a single statement may build on commits that are not durable yet, since it shows its
  // client nothing before its own Commit.
  enum class Span { kOpen, kSingleStatement };

  // Setting `canceled`, and waking the database's locks, ends a wait for a lock.
  Transaction(Database& database, const std::atomic<bool>& canceled, Span span = Span::kOpen);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  const Snapshot& snapshot() const { return *snapshot_; }
  uint64_t schema_version() const { return schema().version; }
  const Roster& roster() const { return *schema().roster; }
  std::vector<TableId> TableIds() const;
  void ForEachTable(const std::function<void(const Table&)>& visit) const;
  // Null if there is none.
  const Table* FindTable(TableId id) const;
  const Table& table(TableId id) const;
  // By this transaction's own word if it has changed the table, and else by any commit since its
  // snapshot too, so that the owner's demand holds at once.
  bool RequiresPadded(TableId id) const;
  // Likewise, but a table that has become oblivious since the snapshot aborts the transaction, as
  // does one with other encodings.
  bool IsEncrypted(TableId id) const;
  const Sequences& sequences() const { return *schema().sequences; }
  const std::shared_ptr<Sequence>& sequence(TableId id) const;
  const Notes& notes() const { return *schema().notes; }
  TableId next_id() const { return schema().next_table_id; }
  // Throws unless the id is of something that has privileges.
  void RequireExists(TableId id) const;

  // Waits for a table, or for kSchemaLock, and moves to the latest snapshot. That may change the
  // schema, so a caller locks what it will write before it compares versions or reads.
  void Lock(TableId id);
  // A constraint's verdict will tell of these tables. Once its lock is let go, each counts as read.
  void RelyOnLocks(const std::vector<TableId>& ids) { relied_on_.insert(ids.begin(), ids.end()); }
  void set_lock_timeout(uint64_t millis) { lock_timeout_millis_ = millis; }

  Savepoint Save() const { return {locked_, own_schema_, changes_, unchecked_}; }
  // Also lets go of the locks taken since. What has been read since still counts as read.
  void RollBackTo(Savepoint savepoint);

  // The table, which from now on counts as read.
  const Table& ToRead(Context& context, TableId id);
  Relation Read(Context& context, TableId id, const std::vector<size_t>& columns);
  // As Read, but these may leave out rows that the probe or the range does not ask for. See
  // index/request.h.
  Relation Find(Context& context, TableId id, const KeyProbe& probe,
                const std::vector<size_t>& columns);
  Relation FindRange(Context& context, TableId id, const KeyRange& range,
                     const std::vector<size_t>& columns);

  // These three raise faults, and then write nothing. The caller has locked all that they reach;
  // see references.h. With `more_may_follow`, a large batch is checked against the keys of large
  // tables only when something else happens, and a breach then aborts the transaction. Otherwise a
  // load would take quadratic time.
  void Insert(Context& context, TableId id, const Relation& rows, bool more_may_follow,
              const Moment& moment = {});
  // `known` is whole rows that the statement has read from the table. Old rows that are just those
  // need no second search.
  void Update(Context& context, TableId id, const Relation& rows,
              const std::vector<size_t>& assigned, const Moment& moment = {},
              const Relation* known = nullptr);
  void Delete(Context& context, TableId id, const Relation& keys, const Moment& moment = {});
  // Does now what those inserts have put off.
  void CheckBulkLoads(Context& context);
  Draft NewDraft(Context& context, const Moment& moment = {}) const;
  // Takes in what a draft has made.
  void Append(Context& context, std::optional<Writes> writes);

  // Folds the delta in, and drops the slots of dead rows unless the table has a capacity.
  // Dictionaries are built afresh even if there is no delta.
  // Leaks: the rounded number of rows, unless the table is dense or has a capacity.
  void Vacuum(Context& context, TableId id);

  // Builds the trees of a table as it is committed.
  void Reindex(Context& context, TableId id) { database_.indexes().Rebuild(context, table(id).id); }

  // See Counters.
  void DrawFrom(Context& context, TableId sequence_id, size_t draws, Counters::Shown shown,
                const Counters::Move& move);
  void SetSequence(Context& context, TableId sequence_id, const Counters::Move& move);

  // Gives one of its tables other rows, which are in the order of its key, and perhaps other
  // columns.
  void ReplaceRows(Context& context, Table table, const Relation& rows);

  // These need kSchemaLock. ChangeSchema is what keeps constraints whole across them.
  void CreateTable(Table table);
  // One of its tables, with other indexes or rules.
  void Redefine(Table table);
  // Gives a table a base of so many slots. If its rows are more, it raises a fault instead.
  // Leaks: whether the statement has met any fault, if the table has more slots than that.
  void SetCapacity(Context& context, TableId id, size_t capacity);
  // Gives a table a base with its rows at the front, and no delta. Leaks: the slots.
  void GatherRows(Context& context, TableId id);
  // ReplaceRows, SetCapacity and GatherRows leave a base without its dictionaries, whose sizes only
  // a change that succeeds may show. Leaks: the entries of each that it lacks.
  void BuildDictionaries(Context& context, TableId id);
  // With the sequences that they own.
  void DropTables(Context& context, const std::vector<TableId>& ids);
  void CreateSequence(const std::shared_ptr<Sequence>& sequence);
  void RedefineSequence(TableId id, const std::shared_ptr<Sequence>& successor);
  void DropSequences(const std::vector<TableId>& ids);
  // An empty note removes one. One with the next id makes a view.
  void SetNotes(const Notes& changed);
  void SetRoster(Roster roster);

  void Commit(Context& context);

 private:
  // The transaction's own, if it has changed the table. That lasts until its next change.
  std::shared_ptr<const Table> LatestVersion(TableId id) const;
  void KeepOnlyLocks(const std::set<TableId>& kept);
  const Schema& schema() const { return own_schema_ ? *own_schema_ : snapshot_->schema; }
  Schema& NewSchema();
  void DropNotes(const std::vector<TableId>& ids);
  void Rebase(Context& context, Table table, const Part& base);
  bool IsBulk(const Table& target, size_t slots) const;
  void CheckBulkLoad(Context& context, TableId id);
  void RequireReadsUnchanged(const Snapshot& latest) const;

  Database& database_;
  const std::atomic<bool>& canceled_;
  const Span span_;
  uint64_t lock_timeout_millis_ = 0;
  std::shared_ptr<const Snapshot> snapshot_;
  std::set<TableId> locked_;
  std::set<TableId> read_;
  std::set<TableId> relied_on_;
  std::optional<Schema> own_schema_;
  ChangeSet changes_;
  BulkLoads unchecked_;
  Counters counters_;
};

}  // namespace tacit
