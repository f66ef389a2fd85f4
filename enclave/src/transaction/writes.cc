#include "transaction/writes.h"

#include <algorithm>
#include <string>
#include <utility>

#include "operators/compact.h"
#include "operators/keys.h"
#include "passes/masks.h"
#include "platform/error.h"
#include "transaction/cascade.h"
#include "transaction/conform.h"
#include "transaction/constraints.h"

namespace tacit {
namespace {

Column TakeRowIds(Context& context, size_t count, uint64_t& next_row_id) {
  // One statement's ids share their high word.
  constexpr uint64_t kLowWordValues = uint64_t{1} << 32;
  uint64_t first = next_row_id;
  if (first % kLowWordValues + count > kLowWordValues) first = RoundUp(first, kLowWordValues);
  next_row_id = first + count;
  return {Type{TypeKind::kBigint},
          {Plane::Filled(context.pool(), count, static_cast<Word>(first / kLowWordValues)),
           RowNumbers(context, count, static_cast<Word>(first))},
          {}};
}

// Makes whole rows of the declared columns.
Relation WithRowIds(Context& context, const Table& table, Relation rows, uint64_t& next_row_id) {
  if (table.slots() + rows.slots() > kMaxSlots) {
    throw Error(sqlstate::kLimitExceeded,
                "A table can have at most " + std::to_string(kMaxSlots) +
                    " rows, counting those deleted since its last VACUUM");
  }
  if (!table.has_row_id) return rows;
  // Gaps between the ids would tell a reader where the source had rows that a filter dropped.
  if (!rows.dense) rows = CompactTo(context, rows, rows.slots());
  rows.columns.push_back(TakeRowIds(context, rows.slots(), next_row_id));
  return rows;
}

std::optional<Writes> NoteInserted(std::optional<Writes> writes, const Table& table,
                                   const Relation& rows, uint64_t next_row_id) {
  if (!writes) return std::nullopt;
  Write& write = writes->at(table.id);
  write.next_row_id = next_row_id;
  write.records.inserted = rows.slots();
  write.records.sparse = !rows.dense;
  return writes;
}

// Of whole rows, of which these columns are made to fit the table. No other is looked at.
Relation Conformed(Context& context, const Table& table, Relation rows, const Ordinals& columns) {
  const Relation conformed = ConformToTable(context, table, SelectColumns(rows, columns), columns);
  for (size_t i = 0; i < columns.size(); ++i) rows.columns[columns[i]] = conformed.columns[i];
  return rows;
}

// The columns that are not `unchecked` are known to fit the table.
Relation NewRows(Context& context, const Table& table, const Relation& rows,
                 const Ordinals& assigned, const Ordinals& unchecked) {
  Relation updated = SelectColumns(rows, NewRow(table, assigned));
  updated.order.clear();
  return Conformed(context, table, std::move(updated), unchecked);
}

// The table's bound on its rows holds only if an UPDATE replaces rows that exist, one for one. And
// a key that it does not assign goes unchecked, so the plan must not be believed about that either.
SecretBool AnyInvented(const Draft& draft, const Table& table, const Relation& old_rows,
                       const Ordinals& keyed) {
  Context& context = draft.context();
  const Relation stored =
      draft.Find(table, {table.key, SelectColumns(old_rows, table.key), Wanted::kAny}, keyed);
  LookupSpec same_row;
  for (size_t i = 0; i < keyed.size(); ++i) {
    same_row.keys.push_back({keyed[i], i, table.columns[keyed[i]].nullable});
  }
  const Plane real = Lookup(context, old_rows, stored, same_row).found;
  return AnyNonzero(context, AndNot(context, old_rows.live, real));
}

// Whether the rows begin with the very columns that were read from the table.
bool BeginWith(const Relation& rows, const Relation& known) {
  if (rows.slots() != known.slots() || rows.chunking().chunks() != 1) return false;
  const auto same_plane = [](const Plane& a, const Plane& b) { return &a.page(0) == &b.page(0); };
  const auto same = [&](const Column& a, const Column& b) {
    return a.type == b.type && a.nullable() == b.nullable() &&
           (!a.nullable() || same_plane(a.nulls, b.nulls)) &&
           std::equal(a.words.begin(), a.words.end(), b.words.begin(), b.words.end(), same_plane);
  };
  return std::equal(known.columns.begin(), known.columns.end(), rows.columns.begin(), same);
}

// The columns of the rows that have these keys, in no more slots than the keys have.
Relation Fetch(const Draft& draft, const Table& table, const Relation& keys,
               const Ordinals& columns) {
  Context& context = draft.context();
  const Relation stored = draft.Find(table, {table.key, keys, Wanted::kAny}, columns);
  const Relation rows =
      OnlyWhere(stored, MatchKeys(context, Pick(stored, columns, table.key), keys).found);
  return rows.slots() > keys.slots() ? CompactTo(context, rows, keys.slots()) : rows;
}

std::optional<Writes> Settle(const Draft& draft, Cascade& cascade) {
  cascade.Settle();
  std::optional<Writes> writes = draft.Finish();
  if (!writes) return std::nullopt;
  for (const TableId id : cascade.deleted_from()) writes->at(id).records.sparse = true;
  return writes;
}

}  // namespace

Ordinals NewRow(const Table& table, const Ordinals& assigned) {
  std::vector<size_t> positions = ColumnRange(0, table.columns.size());
  for (size_t i = 0; i < assigned.size(); ++i) {
    const size_t column = assigned[i];
    RequireWellFormed(column < table.declared_columns() && positions[column] == column,
                      "an update assigns a missing column, or one twice");
    positions[column] = table.columns.size() + i;
  }
  return positions;
}

std::optional<Writes> PrepareInsert(Draft& draft, const Table& table, const Relation& rows,
                                    KeyCheck check) {
  Context& context = draft.context();
  const Ordinals declared = ColumnRange(0, table.declared_columns());
  uint64_t next_row_id = table.next_row_id;
  const Relation added =
      WithRowIds(context, table, ConformToTable(context, table, rows, declared), next_row_id);
  EnforceChecks(draft, table, added);
  if (check == KeyCheck::kAgainstTables) {
    EnforceUnique(draft, table, added, declared);
  } else {
    EnforceUniqueWithin(context, table, added);
  }
  draft.Add(table, added, declared);
  if (check == KeyCheck::kAgainstTables) EnforceParents(draft);
  return NoteInserted(draft.Finish(), table, rows, next_row_id);
}

std::optional<Writes> PrepareUpsert(Draft& draft, const Table& table, const UpsertRows& rows) {
  Context& context = draft.context();
  Cascade cascade(draft);
  if (!rows.assigned.empty()) {
    cascade.Update(
        table, SelectColumns(rows.updated, ColumnRange(0, table.columns.size())),
        NewRows(context, table, rows.updated, rows.assigned, ColumnRange(0, table.columns.size())),
        rows.assigned);
  }
  uint64_t next_row_id = table.next_row_id;
  const Relation added = WithRowIds(context, table, rows.inserted, next_row_id);
  Ordinals unsettled;
  for (const Ordinals& key : UniqueKeys(table)) {
    if (std::count(rows.settled.begin(), rows.settled.end(), key) == 0) {
      unsettled = Merged(std::move(unsettled), key);
    }
  }
  EnforceUnique(draft, table, added, unsettled);
  draft.Add(table, added, ColumnRange(0, table.declared_columns()));
  return NoteInserted(Settle(draft, cascade), table, rows.inserted, next_row_id);
}

std::optional<Writes> PrepareUpdate(Draft& draft, const Table& table, const Relation& rows,
                                    const Ordinals& assigned, const Relation* known) {
  Context& context = draft.context();
  RequireWellFormed(rows.columns.size() == table.columns.size() + assigned.size(),
                    "an update has the wrong columns");
  const Ordinals all = ColumnRange(0, table.columns.size());
  const Ordinals keyed = KeyedColumns(table);
  const bool as_read = known != nullptr && BeginWith(rows, *known);
  const Relation updated = NewRows(context, table, rows, assigned, as_read ? assigned : all);
  Relation old_rows = SelectColumns(rows, all);
  if (!as_read) old_rows = Conformed(context, table, std::move(old_rows), keyed);
  context.faults().Raise(as_read ? AnyNonzero(context, AndNot(context, rows.live, known->live))
                                 : AnyInvented(draft, table, old_rows, keyed),
                         Fault::kFalseKey);
  if (Overlap(assigned, keyed)) {
    context.faults().Raise(Repeats(context, SelectColumns(old_rows, table.key)), Fault::kFalseKey);
  }
  Cascade cascade(draft);
  cascade.Update(table, old_rows, updated, assigned);
  return Settle(draft, cascade);
}

std::optional<Writes> PrepareDelete(Draft& draft, const Table& table, const Relation& keys) {
  const Relation conformed = ConformToTable(draft.context(), table, keys, table.key);
  Cascade cascade(draft);
  const Ordinals needed = cascade.NeededToDelete(table);
  // Keys that repeat, or that no row has, must not make room under a capacity.
  const bool keys_suffice = needed == table.key && table.options.capacity == 0;
  cascade.Delete(table, keys_suffice ? conformed : Fetch(draft, table, conformed, needed));
  return Settle(draft, cascade);
}

}  // namespace tacit
