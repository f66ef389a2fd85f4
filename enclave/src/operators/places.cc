#include "operators/places.h"

#include "operators/lookup.h"
#include "passes/masks.h"
#include "passes/scans.h"
#include "passes/splice.h"

namespace tacit {
namespace {

Relation Numbers(Context& context, const Plane& numbers, bool rising) {
  Relation rows = DenseRelation(context.pool(), numbers.rows(), {IntegerColumn(numbers)});
  if (rising) rows.order = {{0}};
  return rows;
}

Matches Merge(Context& context, const Relation& left, const Relation& right,
              const std::vector<size_t>& carry) {
  return Lookup(context, left, right, {{{0, 0, false}}, carry, false, LookupMethod::kMerge});
}

}  // namespace

Planes Fetch(Context& context, const Places& places, const Planes& planes) {
  using Route = Places::Route;
  if (places.route == Route::kOwn) return planes;
  if (places.route == Route::kPrevious || places.route == Route::kNext) {
    const auto shift = places.route == Route::kPrevious ? Previous : Next;
    Planes shifted;
    for (const Plane& plane : planes) shifted.push_back(shift(context, plane, 0));
    return shifted;
  }
  if (places.route == Route::kLastMark) return FillForward(context, places.marks, planes);
  if (places.route == Route::kNextMark) return FillBackward(context, places.marks, planes);
  Relation rows = Numbers(context, RowNumbers(context, places.numbers.rows()), true);
  rows.columns.push_back({Type{}, planes, {}});
  const Relation sought = Numbers(context, places.numbers, places.route == Route::kRising);
  return Merge(context, sought, rows, {1}).carried.front().words;
}

Plane NamedRows(Context& context, const Plane& rising) {
  const Relation rows = Numbers(context, RowNumbers(context, rising.rows()), true);
  return Merge(context, rows, Numbers(context, rising, true), {}).found;
}

Plane PlaceMath::Plus(const Plane& a, const Plane& b) const {
  return Apply(context, WordOp::kAdd, a, b);
}

Plane PlaceMath::Plus(const Plane& a, int b) const {
  return Apply(context, WordOp::kAdd, a, static_cast<Word>(b));
}

Plane PlaceMath::Minus(const Plane& a, const Plane& b) const {
  return Apply(context, WordOp::kSubtract, a, b);
}

Plane PlaceMath::Less(const Plane& a, const Plane& b) const {
  return Apply(context, WordOp::kSignedLess, a, b);
}

Plane PlaceMath::Not(const Plane& mask) const {
  return Apply(context, WordOp::kXor, mask, kAllOnes);
}

Plane PlaceMath::Choose(const Plane& mask, const Plane& if_set, const Plane& if_clear) const {
  return Or(context, And(context, if_set, mask), AndNot(context, if_clear, mask));
}

}  // namespace tacit
