// The methods of Transaction that change the schema.

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "operators/compact.h"
#include "operators/keys.h"
#include "storage/dictionary.h"
#include "storage/fold.h"
#include "transaction/transaction.h"

namespace tacit {

void Transaction::CreateTable(Table table) {
  if (TableIds().size() >= kMaxTables) {
    throw Error(sqlstate::kLimitExceeded,
                "A database can have at most " + std::to_string(kMaxTables) + " tables");
  }
  const TableId id = table.id = next_id();
  changes_.written[id] = std::move(table);
  ++NewSchema().next_table_id;
}

void Transaction::Redefine(Table table) {
  const TableId id = table.id;
  changes_.written[id] = std::move(table);
  NewSchema();
}

void Transaction::SetCapacity(Context& context, TableId id, size_t capacity) {
  Table resized = table(id);
  RequireCapacityFits(resized.columns, capacity);
  Relation rows = ScanTable(context, resized, ColumnRange(0, resized.columns.size()));
  resized.live_rows = CountLive(context, rows);
  if (capacity < rows.slots()) {
    context.faults().RaiseIfPast(resized.live_rows, capacity, Fault::kCapacity, id);
    if (context.Reveal(context.faults().any(), Reason::kWriteFailed)) return;
  }
  rows.dense = false;
  resized.options.capacity = capacity;
  Rebase(context, std::move(resized), {CompactTo(context, rows, capacity)});
  NewSchema();
}

void Transaction::GatherRows(Context& context, TableId id) {
  const Table& old = table(id);
  const Relation rows = ScanTable(context, old, ColumnRange(0, old.columns.size()));
  Rebase(context, old, {rows.dense ? rows : CompactTo(context, rows, rows.slots())});
}

void Transaction::BuildDictionaries(Context& context, TableId id) {
  const Table& old = table(id);
  if (old.base.rows.slots() == 0 || old.base.dictionaries.size() == EncodingsOf(old).size()) return;
  const Relation rows = ScanTable(context, old, ColumnRange(0, old.columns.size()));
  Rebase(context, old, Encoded(context, old.columns, rows));
}

void Transaction::ReplaceRows(Context& context, Table table, const Relation& rows) {
  // No history leads across this gap, so no index answers on the wrong side of it.
  ++table.folded_records;
  ++table.version;
  changes_.replaced.insert(table.id);
  Rebase(context, std::move(table), {rows});
}

void Transaction::DropTables(Context& context, const std::vector<TableId>& ids) {
  CheckBulkLoads(context);
  const auto remaining = std::make_shared<Roster>(roster());
  for (const TableId id : ids) remaining->grants.erase(table(id).id);
  NewSchema().roster = remaining;
  DropNotes(ids);
  for (const TableId id : ids) {
    changes_.written.erase(id);
    changes_.dropped.insert(id);
  }
  std::vector<TableId> owned;
  for (const auto& [id, sequence] : sequences()) {
    if (changes_.dropped.count(sequence->owner) != 0) owned.push_back(id);
  }
  if (!owned.empty()) DropSequences(owned);
}

void Transaction::CreateSequence(const std::shared_ptr<Sequence>& sequence) {
  if (sequences().size() >= kMaxSequences) {
    throw Error(sqlstate::kLimitExceeded,
                "A database can have at most " + std::to_string(kMaxSequences) + " sequences");
  }
  if (sequence->owner != 0) table(sequence->owner);
  const auto more = std::make_shared<Sequences>(sequences());
  more->emplace(next_id(), sequence);
  Schema& next = NewSchema();
  next.sequences = more;
  ++next.next_table_id;
}

void Transaction::RedefineSequence(TableId id, const std::shared_ptr<Sequence>& successor) {
  if (successor->owner != 0) table(successor->owner);
  const auto next = std::make_shared<Sequences>(sequences());
  RequireWellFormed(next->count(id) != 0, "no such sequence");
  next->at(id) = successor;
  NewSchema().sequences = next;
}

void Transaction::DropSequences(const std::vector<TableId>& ids) {
  const auto fewer = std::make_shared<Sequences>(sequences());
  const auto remaining = std::make_shared<Roster>(roster());
  for (const TableId id : ids) {
    RequireWellFormed(fewer->erase(id) != 0, "no such sequence");
    remaining->grants.erase(id);
  }
  Schema& next = NewSchema();
  next.sequences = fewer;
  next.roster = remaining;
  DropNotes(ids);
}

void Transaction::SetNotes(const Notes& changed) {
  const auto next = std::make_shared<Notes>(notes());
  std::optional<Roster> remaining;
  for (const auto& [id, note] : changed) {
    const bool is_view =
        id != kSchemaNote && FindTable(id) == nullptr && sequences().count(id) == 0;
    if (is_view && next->count(id) == 0) {
      RequireWellFormed(id == next_id(), "a note is about nothing");
      ++NewSchema().next_table_id;
    }
    (*next)[id] = note;
    if (!note->empty()) continue;
    next->erase(id);
    if (is_view && roster().grants.count(id) != 0) {
      if (!remaining) remaining = roster();
      remaining->grants.erase(id);
    }
  }
  size_t bytes = 0;
  for (const auto& [id, note] : *next) bytes += note->size() * sizeof(Word);
  if (bytes > kMaxNotesBytes) {
    throw Error(sqlstate::kLimitExceeded,
                "A database's views, comments and checks can take at most " +
                    std::to_string(kMaxNotesBytes >> 20) + " MiB");
  }
  NewSchema().notes = next;
  if (remaining) SetRoster(std::move(*remaining));
}

void Transaction::SetRoster(Roster roster) {
  Schema next = schema();
  next.roster = std::make_shared<const Roster>(std::move(roster));
  own_schema_ = next;
}

void Transaction::DropNotes(const std::vector<TableId>& ids) {
  const auto fewer = std::make_shared<Notes>(notes());
  for (const TableId id : ids) fewer->erase(id);
  NewSchema().notes = fewer;
}

}  // namespace tacit
