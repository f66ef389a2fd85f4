#include "operators/top_rows.h"

#include <algorithm>

#include "operators/compact.h"
#include "operators/keys.h"
#include "operators/lookup.h"
#include "operators/sort.h"
#include "passes/least_rows.h"
#include "passes/masks.h"

namespace tacit {
namespace {

// With fewer slots than so many for each row wanted, one sort costs less.
constexpr size_t kLeastSlotsPerRow = 16;

// Only the keys compete, so the other columns move once, in a compaction. The last key numbers the
// rows.
Relation Winners(Context& context, Relation rows, const SortKeys& order, size_t count) {
  KeyPlanes key = KeyPlanesOf(context, rows, order);
  if (!rows.dense) {
    key.planes.insert(key.planes.begin(), rows.live);
    key.flips.insert(key.flips.begin(), kSignedOrder);
  }
  const Plane numbers = LeastRows(context, key.planes, key.flips, count).back();
  Relation all = SelectColumns(rows, {order.back().column});
  all.order = {{0}};
  const Relation won = DenseRelation(context.pool(), count, {IntegerColumn(numbers)});
  rows.live = Lookup(context, all, won, {{{0, 0}}, {}}).found;
  rows.dense = false;
  return CompactTo(context, rows, count);
}

}  // namespace

Relation TopRows(Context& context, const Relation& rows, const std::vector<SortKey>& keys,
                 uint64_t count) {
  SortKeys order = DistinctKeys(rows, keys);
  if (IsInOrder(rows, order)) return rows;
  Relation numbered = rows;
  order.push_back({rows.columns.size()});
  numbered.columns.push_back(IntegerColumn(RowNumbers(context, rows.slots())));
  if (count > 0 && count <= kMostLeastRows &&
      rows.slots() >= kLeastSlotsPerRow * std::max<size_t>(count, kBlockRows)) {
    context.NoteMethod("top rows");
    numbered = Winners(context, numbered, order, count);
  }
  return SelectColumns(Sort(context, numbered, order), ColumnRange(0, rows.columns.size()));
}

}  // namespace tacit
