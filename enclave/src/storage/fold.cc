#include "storage/fold.h"

#include <algorithm>
#include <utility>

#include "operators/compact.h"
#include "operators/groups.h"
#include "operators/keys.h"
#include "operators/sort.h"
#include "operators/union.h"
#include "passes/masks.h"
#include "platform/error.h"
#include "storage/dictionary.h"

namespace tacit {
namespace {

Relation MergeWithBase(Context& context, Relation base, Relation records,
                       const std::vector<size_t>& columns) {
  base.order = Ascending(columns);
  records = Sort(context, records, base.order);
  return base.slots() == 0 ? records : MergeUnion(context, base, records, base.order);
}

std::vector<Relation> Records(const Table& table, const std::vector<size_t>& columns) {
  std::vector<Relation> pieces;
  for (const Delta* delta : {&table.delta, &table.pending}) {
    for (const auto& part : delta->parts) pieces.push_back(SelectColumns(part->rows, columns));
  }
  return pieces;
}

// What one scan needs of a table. It holds no planes but those.
class Fold {
 public:
  Fold(Context& context, const Table& table, const std::vector<size_t>& columns)
      : slots_(table.slots()),
        dense_(table.dense()),
        overwritten_(table.overwritten()),
        inserts_ascend_(table.has_row_id) {
    for (const size_t column : columns) {
      RequireWellFormed(column < table.columns.size(), "a scan names a missing column");
      layouts_.push_back(table.columns[column]);
    }
    std::vector<size_t> carried;
    key_ = Carry(table.key, carried);
    outputs_ = Carry(columns, carried);
    base_ = ColumnsOf(context, table.base, carried);
    base_.order = Ascending(key_);
    if (overwritten_) carried.push_back(table.columns.size());  // The tombstones.
    records_ = Records(table, carried);
  }

  Relation Run(Context& context) && {
    Relation rows = records_.empty() ? base_
                    : overwritten_
                        ? ApplyRecords(context, std::move(base_), key_, std::move(records_))
                        : AddInserted(context);
    if (rows.slots() > slots_) rows = CompactTo(context, rows, slots_);
    rows.dense = dense_;
    rows.order = Ascending(key_);
    rows = SelectColumns(rows, outputs_);
    for (size_t i = 0; i < layouts_.size(); ++i) {
      Column& column = rows.columns[i];
      if (column.words.size() != layouts_[i].words) {
        column = WithTextWidth(context, column, layouts_[i].words);
      }
    }
    return rows;
  }

 private:
  // No key repeats, so every record stands.
  Relation AddInserted(Context& context) {
    if (!inserts_ascend_) {
      return MergeWithBase(context, std::move(base_), Concatenate(context, std::move(records_)),
                           key_);
    }
    if (base_.slots() > 0) records_.insert(records_.begin(), base_);
    return Concatenate(context, std::move(records_));
  }

  const size_t slots_;
  const bool dense_;
  const bool overwritten_;
  const bool inserts_ascend_;
  std::vector<ColumnLayout> layouts_;
  std::vector<size_t> key_;      // Positions among the carried columns.
  std::vector<size_t> outputs_;  // Likewise.
  Relation base_;
  std::vector<Relation> records_;
};

}  // namespace

std::vector<size_t> Carry(const std::vector<size_t>& columns, std::vector<size_t>& carried) {
  std::vector<size_t> positions;
  positions.reserve(columns.size());
  for (const size_t column : columns) {
    const auto found = std::find(carried.begin(), carried.end(), column);
    positions.push_back(static_cast<size_t>(found - carried.begin()));
    if (found == carried.end()) carried.push_back(column);
  }
  return positions;
}

Relation ApplyRecords(Context& context, Relation rows, const std::vector<size_t>& key,
                      std::vector<Relation> records) {
  const size_t tombstone = rows.columns.size();
  const Column zeros = IntegerColumn(Plane::Filled(context.pool(), rows.slots(), 0));
  rows.columns.insert(rows.columns.end(), 2, zeros);
  Relation numbered = Concatenate(context, std::move(records));
  numbered.columns.push_back(IntegerColumn(RowNumbers(context, numbered.slots(), 1)));

  std::vector<size_t> key_then_sequence = key;
  key_then_sequence.push_back(tombstone + 1);
  rows = MergeWithBase(context, std::move(rows), std::move(numbered), key_then_sequence);
  rows.live =
      AndNot(context, LastOfEachGroup(context, rows, key), rows.columns[tombstone].words.front());
  rows.dense = false;
  return SelectColumns(rows, ColumnRange(0, tombstone));
}

Relation ScanTable(Context& context, const Table& table, const std::vector<size_t>& columns) {
  return Fold(context, table, columns).Run(context);
}

Relation ScanAndRelease(Context& context, Table table) {
  Fold fold(context, table, ColumnRange(0, table.columns.size()));
  table = {};
  return std::move(fold).Run(context);
}

}  // namespace tacit
