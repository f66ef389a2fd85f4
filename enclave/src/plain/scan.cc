#include "plain/scan.h"

#include <algorithm>
#include <utility>

#include "operators/compact.h"
#include "operators/union.h"
#include "plain/gather.h"
#include "plain/sort.h"
#include "platform/error.h"
#include "storage/dictionary.h"
#include "storage/fold.h"

namespace tacit::plain {
namespace {

// The carried columns of every part, end to end, and then a mask of the tombstones.
Relation AllRecords(Context& context, const Table& table, std::vector<size_t> carried) {
  Relation base = ColumnsOf(context, table.base, carried);
  base.columns.push_back(IntegerColumn(Plane::Filled(context.pool(), base.slots(), 0)));
  std::vector<Relation> pieces{std::move(base)};
  carried.push_back(table.columns.size());
  for (const Part* part : PartsOf(table)) {
    if (part != &table.base) pieces.push_back(SelectColumns(part->rows, carried));
  }
  return Concatenate(context, std::move(pieces));
}

// The slot of the last row with each key, in key order. The first `in_order` rows are so already.
Slots LatestOfEachKey(Context& context, const ExposedKeys& keys, size_t in_order) {
  const Slots later = SortedRows(context, keys, in_order);
  Slots latest(context.pool());
  latest.reserve(keys.size());
  size_t next = 0;
  for (size_t i = 0; i < later.size(); ++i) {
    const Word* key = keys[later[i]];
    if (i + 1 < later.size() && keys.Compare(later[i + 1], key) == 0) continue;
    while (next < in_order && keys.Compare(next, key) < 0) latest.push_back(keys.slot(next++));
    if (next < in_order && keys.Compare(next, key) == 0) ++next;
    latest.push_back(keys.slot(later[i]));
  }
  while (next < in_order) latest.push_back(keys.slot(next++));
  return latest;
}

void DropTombstones(Context& context, const Plane& tombstones, Slots& slots) {
  Leased<Word> buried(tombstones.rows(), context.pool());
  ExposeWords(tombstones, 0, buried.size(), buried.data());
  slots.erase(std::remove_if(slots.begin(), slots.end(), [&](Word at) { return buried[at] != 0; }),
              slots.end());
}

}  // namespace

std::vector<const Part*> PartsOf(const Table& table) {
  std::vector<const Part*> parts{&table.base};
  for (const Delta* delta : {&table.delta, &table.pending}) {
    for (const auto& part : delta->parts) parts.push_back(part.get());
  }
  return parts;
}

Projection::Projection(const Table& table, const std::vector<size_t>& columns)
    : table_(table), carried_(table.key), outputs_(Carry(columns, carried_)) {
  RequireWellFormed(*std::max_element(carried_.begin(), carried_.end()) < table.columns.size(),
                    "a scan names a missing column");
}

std::vector<SortKey> Projection::key() const {
  return Ascending(ColumnRange(0, table_.key.size()));
}

Relation Projection::Finish(Context& context, Relation rows) const {
  rows.order = key();
  for (size_t i = 0; i < carried_.size(); ++i) {
    rows.columns[i] = WithTextWidth(context, rows.columns[i], table_.columns[carried_[i]].words);
  }
  return SelectColumns(rows, outputs_);
}

Relation Scan(Context& context, const Table& table, const std::vector<size_t>& columns) {
  const bool only_appends = table.has_row_id && !table.overwritten();
  if (only_appends || PartsOf(table).size() == 1) return ScanTable(context, table, columns);
  const Projection projection(table, columns);
  Relation records = AllRecords(context, table, projection.carried());
  Slots slots = LatestOfEachKey(context, ExposedKeys(context, records, projection.key()),
                                ExposeCount(CountLive(context, table.base.rows)));
  if (table.overwritten()) DropTombstones(context, records.columns.back().words.front(), slots);
  records.columns.pop_back();
  Relation rows = projection.Finish(context, Gather(context, records, slots));
  context.NoteMethod("plain merge");
  return rows;
}

}  // namespace tacit::plain
