#include "transaction/draft.h"

#include <algorithm>
#include <utility>

#include "operators/compact.h"
#include "operators/union.h"
#include "passes/chunks.h"
#include "storage/fold.h"
#include "transaction/conform.h"
#include "transaction/transaction.h"

namespace tacit {
namespace {

// The columns in the order of an index that begins with them, if there is one.
Ordinals InIndexOrder(const Table& table, const Ordinals& columns) {
  const auto start_of = [&](Ordinals key) {
    key.resize(std::min(key.size(), columns.size()));
    return key;
  };
  if (Covers(start_of(table.key), columns)) return start_of(table.key);
  for (const IndexDefinition& index : table.indexes) {
    if (index.columns == columns) return columns;
  }
  for (const IndexDefinition& index : table.indexes) {
    if (Covers(start_of(index.columns), columns)) return start_of(index.columns);
  }
  return columns;
}

// A value that does not fit is cut. It may then find a row, which the caller's own match drops.
Column AsStored(Context& context, Column key, const ColumnLayout& stored) {
  if (stored.type.is_text()) {
    key = WithTextWidth(context, key, stored.words);
  } else if (key.words.size() != stored.words) {
    key.words = SignExtended(context, key.words, stored.words);
    key.words = From(key.words, key.words.size() - stored.words);
  }
  key.type = stored.type;
  return key;
}

bool IsUnique(const Table& table, const Ordinals& columns) {
  return Covers(columns, table.key) ||
         std::any_of(table.indexes.begin(), table.indexes.end(), [&](const auto& index) {
           return index.unique && Covers(columns, index.columns);
         });
}

Part AsRecords(Context& context, Relation rows, Word tombstone_mask) {
  const Plane tombstones = Plane::Filled(context.pool(), rows.slots(), tombstone_mask);
  rows.columns.push_back(IntegerColumn(tombstones));
  return {std::move(rows)};
}

Part Tombstones(Context& context, const Table& table, const Relation& keys) {
  Relation rows{ZeroColumns(context.pool(), {keys.slots(), table.columns}), keys.live, false, {}};
  for (size_t i = 0; i < table.key.size(); ++i) rows.columns[table.key[i]] = keys.columns[i];
  return AsRecords(context, std::move(rows), kAllOnes);
}

}  // namespace

Relation Probe(Context& context, Indexes& indexes, const Table& table, const KeyProbe& probe,
               const Ordinals& columns) {
  KeyProbe fitted{InIndexOrder(table, probe.key), {}, probe.wanted};
  fitted.keys = Pick(probe.keys, probe.key, fitted.key);
  fitted.keys.order.clear();
  for (size_t i = 0; i < fitted.key.size(); ++i) {
    Column& column = fitted.keys.columns[i];
    column = AsStored(context, std::move(column), table.columns[fitted.key[i]]);
  }
  return indexes.Find(context, table, fitted, columns);
}

Draft::Draft(Context& context, Indexes& indexes, const Transaction& transaction, Moment moment)
    : context_(context), indexes_(indexes), transaction_(transaction), moment_(std::move(moment)) {}

Relation Draft::Read(const Table& table, const Ordinals& columns) const {
  return Overlay(table, ScanTable(context_, table, ToOverlay(table, columns)), columns);
}

Relation Draft::Find(const Table& table, KeyProbe probe, const Ordinals& columns) const {
  // The one row that came back could be one that is gone.
  if (taken_out_.count(table.id) != 0 && !IsUnique(table, probe.key)) probe.wanted = Wanted::kAll;
  return Overlay(table, Probe(context_, indexes_, table, probe, ToOverlay(table, columns)),
                 columns);
}

void Draft::TakeOut(const Table& table, const Relation& keys) {
  Recount(table, keys, false);
  const auto [gone, is_first] = taken_out_.try_emplace(table.id, keys);
  if (!is_first) gone->second = Union(context_, {gone->second, keys});
  if (const auto own = added_.find(table.id); own != added_.end()) {
    Relation& rows = own->second.rows;
    rows = OnlyWhere(rows, Unmatched(context_, SelectColumns(rows, table.key), keys));
  }
}

void Draft::Bury(const Table& table, const Relation& keys) {
  records_.push_back({table.id, keys, true});
}

void Draft::Add(const Table& table, const Relation& rows, const Ordinals& changed) {
  Recount(table, rows, true);
  records_.push_back({table.id, rows, false});
  const auto [own, is_first] = added_.try_emplace(table.id, Added{rows, changed});
  if (is_first) return;
  own->second = {Union(context_, {own->second.rows, rows}), Merged(own->second.changed, changed)};
}

void Draft::AddSuccessors(const Table& table, const Relation& rows, const Ordinals& changed) {
  Add(table, rows, changed);
  successors_[table.id] += rows.slots();
}

void Draft::MakeRoom(const Table& table, const Relation& rows,
                     const std::vector<size_t>& least_words) {
  std::vector<ColumnLayout> columns = table.columns;
  for (size_t i = 0; i < least_words.size(); ++i) {
    if (least_words[i] > columns[i].words) {
      columns[i].words = StoredWidth(columns[i].type, least_words[i]);
    }
  }
  room_ = {table.id, std::move(columns), rows};
}

std::optional<Writes> Draft::Finish() const {
  for (const auto& [id, count] : live_rows_) {
    context_.faults().RaiseIfPast(count, transaction_.table(id).options.capacity, Fault::kCapacity,
                                  id);
  }
  if (context_.Reveal(context_.faults().any(), Reason::kWriteFailed)) return std::nullopt;
  Writes writes;
  if (room_) {
    Write& write = writes[room_->table];
    write = {room_->columns, transaction_.table(room_->table).next_row_id, {}, {}};
    FitText(context_, write.columns, room_->rows);
  }
  for (const auto& [id, rows, tombstones] : records_) {
    const Table& table = transaction_.table(id);
    Write& write =
        writes.try_emplace(id, Write{table.columns, table.next_row_id, {}, {}}).first->second;
    write.records.overwrites = taken_out_.count(id) != 0;
    write.records.Add(tombstones ? Tombstones(context_, table, rows)
                                 : AsRecords(context_, FitText(context_, write.columns, rows), 0));
  }
  for (const auto& [id, slots] : successors_) writes.at(id).records.updated = slots;
  for (const auto& [id, count] : live_rows_) writes.at(id).live_rows = count;
  return writes;
}

void Draft::Recount(const Table& table, const Relation& rows, bool gained) {
  if (table.options.capacity == 0) return;
  SecretCount& count = live_rows_.try_emplace(table.id, table.live_rows).first->second;
  const SecretCount change = CountLive(context_, rows);
  count = gained ? count + change : count - change;
}

Ordinals Draft::ToOverlay(const Table& table, const Ordinals& columns) const {
  return taken_out_.count(table.id) != 0 ? Merged(columns, table.key) : columns;
}

Relation Draft::Overlay(const Table& table, Relation stored, const Ordinals& columns) const {
  if (const auto gone = taken_out_.find(table.id); gone != taken_out_.end()) {
    const Ordinals held = ToOverlay(table, columns);
    const Plane kept = Unmatched(context_, Pick(stored, held, table.key), gone->second);
    stored = OnlyWhere(Pick(stored, held, columns), kept);
  }
  const auto own = added_.find(table.id);
  if (own == added_.end()) return stored;
  return Union(context_, {stored, SelectColumns(own->second.rows, columns)});
}

}  // namespace tacit
