#include "transaction/transaction.h"

#include <algorithm>
#include <new>
#include <string>
#include <utility>

#include "operators/compact.h"
#include "operators/keys.h"
#include "storage/dictionary.h"
#include "storage/fold.h"
#include "transaction/aborted.h"
#include "transaction/deferred_violation.h"
#include "transaction/writes.h"

namespace tacit {

Transaction::Transaction(Database& database, const std::atomic<bool>& canceled, Span span)
    : database_(database),
      canceled_(canceled),
      span_(span),
      snapshot_(database.latest()),
      counters_(database) {}

Transaction::~Transaction() { KeepOnlyLocks({}); }

std::vector<TableId> Transaction::TableIds() const {
  std::vector<TableId> ids;
  ForEachTable([&](const Table& table) { ids.push_back(table.id); });
  return ids;
}

// A new table has a higher id than any that is committed, so this is in the order of the ids.
void Transaction::ForEachTable(const std::function<void(const Table&)>& visit) const {
  for (const auto& [id, committed] : snapshot_->tables) {
    if (changes_.dropped.count(id) != 0) continue;
    const auto own = changes_.written.find(id);
    visit(own != changes_.written.end() ? own->second : *committed);
  }
  for (const auto& [id, own] : changes_.written) {
    if (snapshot_->tables.count(id) == 0) visit(own);
  }
}

const Table* Transaction::FindTable(TableId id) const {
  if (const auto own = changes_.written.find(id); own != changes_.written.end())
    return &own->second;
  const auto committed = snapshot_->tables.find(id);
  const bool exists = committed != snapshot_->tables.end() && changes_.dropped.count(id) == 0;
  return exists ? committed->second.get() : nullptr;
}

const Table& Transaction::table(TableId id) const {
  const Table* found = FindTable(id);
  RequireWellFormed(found != nullptr, "no such table");
  return *found;
}

bool Transaction::RequiresPadded(TableId id) const {
  return table(id).options.requires_padded || LatestVersion(id)->options.requires_padded;
}

bool Transaction::IsEncrypted(TableId id) const {
  const Table& own = table(id);
  if (!own.options.encrypted()) return false;
  const std::shared_ptr<const Table> latest = LatestVersion(id);
  if (latest->options.encrypted() && EncodingsOf(*latest) == EncodingsOf(own)) return true;
  throw TransactionAborted(sqlstate::kSerializationFailure,
                           "A table has become oblivious, or changed an encoding, since this "
                           "transaction began. It was rolled back, and can be retried.");
}

const std::shared_ptr<Sequence>& Transaction::sequence(TableId id) const {
  RequireWellFormed(sequences().count(id) != 0, "no such sequence");
  return sequences().at(id);
}

void Transaction::RequireExists(TableId id) const {
  if (sequences().count(id) == 0 && (id == kSchemaNote || notes().count(id) == 0)) table(id);
}

void Transaction::Lock(TableId id) {
  if (locked_.count(id) != 0) return;
  database_.locks().Acquire(this, id, canceled_, lock_timeout_millis_);
  locked_.insert(id);
  std::shared_ptr<const Snapshot> newest = database_.newest();
  database_.RequireKept(*snapshot_);
  if (span_ == Span::kOpen) database_.AwaitDurable(*newest);
  RequireReadsUnchanged(*newest);
  snapshot_ = std::move(newest);
}

void Transaction::RollBackTo(Savepoint savepoint) {
  own_schema_ = std::move(savepoint.own_schema);
  changes_ = std::move(savepoint.changes);
  unchecked_ = std::move(savepoint.unchecked);
  for (const TableId id : relied_on_) {
    if (savepoint.locked.count(id) == 0 && snapshot_->tables.count(id) != 0) read_.insert(id);
  }
  KeepOnlyLocks(savepoint.locked);
}

Relation Transaction::Read(Context& context, TableId id, const std::vector<size_t>& columns) {
  return ScanTable(context, ToRead(context, id), columns);
}

Relation Transaction::Find(Context& context, TableId id, const KeyProbe& probe,
                           const std::vector<size_t>& columns) {
  return database_.indexes().Find(context, ToRead(context, id), probe, columns);
}

Relation Transaction::FindRange(Context& context, TableId id, const KeyRange& range,
                                const std::vector<size_t>& columns) {
  return database_.indexes().Find(context, ToRead(context, id), range, columns);
}

void Transaction::Insert(Context& context, TableId id, const Relation& rows, bool more_may_follow,
                         const Moment& moment) {
  const Table& target = table(id);
  Draft draft = NewDraft(context, moment);
  if (!more_may_follow || !IsBulk(target, rows.slots())) {
    CheckBulkLoad(context, id);
    return Append(context, PrepareInsert(draft, target, rows, KeyCheck::kAgainstTables));
  }
  std::optional<Writes> writes = PrepareInsert(draft, target, rows, KeyCheck::kWithinRows);
  if (!writes) return;
  UncheckedRows first{target, {}};
  Relation keys = SelectColumns(writes->at(id).records.parts.front()->rows, KeyedColumns(target));
  Append(context, std::move(writes));
  unchecked_.try_emplace(id, std::move(first)).first->second.pieces.push_back(std::move(keys));
}

void Transaction::Update(Context& context, TableId id, const Relation& rows,
                         const std::vector<size_t>& assigned, const Moment& moment,
                         const Relation* known) {
  CheckBulkLoads(context);
  Draft draft = NewDraft(context, moment);
  Append(context, PrepareUpdate(draft, table(id), rows, assigned, known));
}

void Transaction::Delete(Context& context, TableId id, const Relation& keys, const Moment& moment) {
  CheckBulkLoads(context);
  Draft draft = NewDraft(context, moment);
  Append(context, PrepareDelete(draft, table(id), keys));
}

void Transaction::CheckBulkLoads(Context& context) {
  while (!unchecked_.empty()) CheckBulkLoad(context, unchecked_.begin()->first);
}

Draft Transaction::NewDraft(Context& context, const Moment& moment) const {
  return {context, database_.indexes(), *this, moment};
}

void Transaction::DrawFrom(Context& context, TableId sequence_id, size_t draws,
                           Counters::Shown shown, const Counters::Move& move) {
  counters_.Draw(context, *snapshot_, sequence_id, sequence(sequence_id), draws, shown, move);
}

void Transaction::SetSequence(Context& context, TableId sequence_id, const Counters::Move& move) {
  counters_.Set(context, *snapshot_, sequence_id, sequence(sequence_id), move);
}

void Transaction::Vacuum(Context& context, TableId id) {
  const Table& old = table(id);
  const bool shrinks = old.options.capacity == 0;
  if (shrinks && context.padding()) {
    throw Error(sqlstate::kNotInPrerequisiteState,
                "In padded mode, VACUUM takes only tables that have a capacity");
  }
  if (shrinks && RequiresPadded(id)) {
    throw Error(sqlstate::kInsufficientPrivilege,
                "A table that requires padded mode needs a capacity for VACUUM");
  }
  size_t slots = old.slots();
  Relation rows = ScanTable(context, old, ColumnRange(0, old.columns.size()));
  if (shrinks && !rows.dense) {
    slots = context.RevealSize(CountLive(context, rows), slots, Reason::kVacuumedRows);
  }
  if (slots < rows.slots()) {
    rows = CompactTo(context, rows, slots);
  } else if (old.delta.empty() && old.pending.empty() && old.base.dictionaries.empty()) {
    return;
  }
  Rebase(context, old, Encoded(context, old.columns, rows));
}

void Transaction::Commit(Context& context) {
  if (changes_.written.empty() && !own_schema_ && !counters_.has_marks()) {
    KeepOnlyLocks({});
    return database_.AwaitDurable(*snapshot_);
  }
  CheckBulkLoads(context);
  const Indexes::Commit indexed = database_.indexes().BeforeCommit(changes_);
  // This is the slow part, and the tables' locks are enough for it.
  for (auto& [id, table] : changes_.written) {
    changes_.rebased |= database_.store().RebaseIfDue(context, table);
  }
  const bool folded = changes_.rebased;
  const auto prepare = [&](const Snapshot& newest, ChangeSet& changes) {
    RequireReadsUnchanged(newest);
    changes.schema = own_schema_.value_or(newest.schema);
    counters_.AddMarks(newest, changes);
  };
  // After a fold only this commit has the records that the indexes lack, so it keeps its locks.
  database_.Commit(context, *snapshot_, std::move(changes_), prepare, [&] {
    if (!folded) KeepOnlyLocks({});
  });
  try {
    database_.indexes().AfterCommit(context, indexed, folded);
  } catch (const std::bad_alloc&) {
    // The commit stands. Trees that have missed it catch up later, or do not answer.
  }
}

const Table& Transaction::ToRead(Context& context, TableId id) {
  CheckBulkLoads(context);
  if (snapshot_->tables.count(id) != 0) read_.insert(id);
  return table(id);
}

std::shared_ptr<const Table> Transaction::LatestVersion(TableId id) const {
  const std::shared_ptr<const Snapshot> latest = database_.latest();
  const auto now = latest->tables.find(id);
  const bool is_own = changes_.written.count(id) != 0 || now == latest->tables.end();
  return is_own ? std::shared_ptr<const Table>(snapshot_, &table(id)) : now->second;
}

void Transaction::KeepOnlyLocks(const std::set<TableId>& kept) {
  for (auto id = locked_.begin(); id != locked_.end();) {
    if (kept.count(*id) != 0) {
      ++id;
    } else {
      database_.locks().Release(this, *id);
      id = locked_.erase(id);
    }
  }
}

Schema& Transaction::NewSchema() {
  Schema next = schema();
  next.version = NewSchemaVersion();
  return own_schema_.emplace(std::move(next));
}

void Transaction::Rebase(Context& context, Table table, const Part& base) {
  database_.store().Rebase(context, table, base);
  const TableId id = table.id;
  changes_.written[id] = std::move(table);
  changes_.rebased = true;
}

bool Transaction::IsBulk(const Table& target, size_t slots) const {
  if (slots < kBulkBatchSlots && (slots < 2 || target.pending.inserted < kBulkLoadSlots)) {
    return false;
  }
  const auto is_large = [](const Table& table) { return table.slots() > kBulkTableSlots; };
  const std::vector<ForeignKey>& keys = target.rules->foreign_keys;
  const bool has_key =
      !target.has_row_id || std::any_of(target.indexes.begin(), target.indexes.end(),
                                        [](const IndexDefinition& index) { return index.unique; });
  return (has_key && is_large(target)) ||
         std::any_of(keys.begin(), keys.end(),
                     [&](const ForeignKey& key) { return is_large(table(key.parent)); });
}

// All that can fail comes before the first table changes.
void Transaction::Append(Context& context, std::optional<Writes> writes) {
  if (!writes) return;
  std::map<TableId, Table> written;
  for (auto& [id, write] : *writes) {
    if (write.records.slots() == 0) continue;
    Table& own = written.emplace(id, table(id)).first->second;
    own.pending = tacit::Append(context, std::move(own.pending), write.records);
    own.columns = std::move(write.columns);
    own.next_row_id = write.next_row_id;
    own.live_rows = write.live_rows;
    ++own.version;
  }
  written.merge(changes_.written);
  changes_.written.swap(written);
}

void Transaction::CheckBulkLoad(Context& context, TableId id) {
  const auto load = unchecked_.find(id);
  if (load == unchecked_.end()) return;
  Faults faults;
  EnforceLate(NewDraft(context), load->second, faults);
  if (context.Reveal(faults.any(), Reason::kWriteFailed)) {
    const bool only_keys = table(id).rules->foreign_keys.empty();
    throw DeferredViolation(only_keys ? sqlstate::kUniqueViolation : sqlstate::kAnyConstraint,
                            faults);
  }
  unchecked_.erase(load);
}

void Transaction::RequireReadsUnchanged(const Snapshot& latest) const {
  for (const TableId id : read_) {
    const auto now = latest.tables.find(id);
    if (now == latest.tables.end() || now->second->version != snapshot_->tables.at(id)->version) {
      throw TransactionAborted(sqlstate::kSerializationFailure,
                               "Another transaction has changed a table that this one read. It "
                               "was rolled back, and can be retried.");
    }
  }
}

}  // namespace tacit
