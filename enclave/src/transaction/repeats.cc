#include "transaction/repeats.h"

#include <algorithm>

#include "operators/keys.h"
#include "passes/masks.h"
#include "passes/scans.h"
#include "passes/sorting.h"
#include "transaction/key_sets.h"

namespace tacit {
namespace {

// Each round settles two more rows of every chain.
constexpr size_t kChainRounds = 16;

constexpr Word kReverseOrder = kAllOnes;

// For each live row, the number of the first with its key, when the rows are taken in this order.
Plane Leaders(Context& context, const Relation& keys, Word order) {
  Plane numbers = RowNumbers(context, keys.slots());
  if (keys.slots() < 2) return numbers;
  const Relation whole = WithoutNulls(context, keys);
  Planes planes =
      KeyPlanesOf(context, whole, Ascending(ColumnRange(0, whole.columns.size()))).planes;
  // A row that equals no other is set apart by its own number.
  planes.push_back(Or(context, whole.live, numbers));
  KeyFlips flips(planes.size(), kSignedOrder);
  planes.push_back(numbers);
  flips.push_back(order);

  planes = SortPlanes(context, planes, flips);
  numbers = planes.back();
  planes.back() = Plane::Filled(context.pool(), keys.slots(), kAllOnes);
  const Plane leaders = FillForward(context, Changes(context, planes), {numbers}).front();
  return SortPlanes(context, {numbers, leaders}, {kSignedOrder}).back();
}

Plane Leading(Context& context, const Relation& keys, Word order) {
  if (keys.slots() < 2) return keys.live;
  const Plane differs = Apply(context, WordOp::kXor, Leaders(context, keys, order),
                              RowNumbers(context, keys.slots()));
  return AndNot(context, keys.live, Nonzero(context, differs));
}

// A row that is first in all of its keys is sure to be kept, and so drops those that share one.
Plane DropBeaten(Context& context, const std::vector<Relation>& keys, Plane alive) {
  Plane kept = alive;
  for (const Relation& key : keys) {
    kept = And(context, kept, FirstOfEachKey(context, OnlyWhere(key, alive)));
  }
  for (const Relation& key : keys) {
    alive = Unmatched(context, OnlyWhere(key, alive), OnlyWhere(key, kept));
  }
  return Or(context, alive, kept);
}

}  // namespace

Plane FirstOfEachKey(Context& context, const Relation& keys) {
  return Leading(context, keys, kSignedOrder);
}

Plane LastOfEachKey(Context& context, const Relation& keys) {
  return Leading(context, keys, kReverseOrder);
}

Plane FirstComers(Context& context, const std::vector<Relation>& keys) {
  Plane alive = keys.front().live;
  if (keys.size() == 1 || alive.rows() < 2) return FirstOfEachKey(context, keys.front());
  std::vector<Relation> narrow;
  narrow.reserve(keys.size());
  for (const Relation& key : keys) {
    narrow.push_back({{IntegerColumn(Leaders(context, key, kSignedOrder))}, alive, false, {}});
  }
  for (size_t round = 0; round < std::min(alive.rows() / 2, kChainRounds); ++round) {
    alive = DropBeaten(context, narrow, alive);
  }
  for (const Relation& key : narrow) {
    context.faults().Raise(Repeats(context, OnlyWhere(key, alive)), Fault::kConflictChain, 0);
  }
  return alive;
}

}  // namespace tacit
