#include "operators/surroundings.h"

#include "operators/sort.h"
#include "operators/span_folds.h"
#include "operators/union.h"
#include "passes/masks.h"
#include "passes/sorting.h"
#include "passes/splice.h"

namespace tacit {

WholeSurroundings::WholeSurroundings(Context& context, size_t slots)
    : context_(context), numbers_(RowNumbers(context, slots)) {}

Span WholeSurroundings::RunsOf(const Planes& keys) {
  const Plane heads = HeadsOfRuns(context_, keys);
  const Plane tails = Next(context_, heads, kAllOnes);
  return {{FillForward(context_, heads, {numbers_}).front(), Places::Route::kLastMark, heads},
          {FillBackward(context_, tails, {numbers_}).front(), Places::Route::kNextMark, tails}};
}

Planes WholeSurroundings::Fetch(const Places& places, const Planes& planes) {
  return tacit::Fetch(context_, places, planes);
}

std::vector<Planes> WholeSurroundings::Scan(const Plane& heads,
                                            const std::vector<Foldable>& values) {
  return tacit::Scan(context_, heads, values);
}

std::vector<Planes> WholeSurroundings::Slide(const Span& span,
                                             const std::vector<Foldable>& values) {
  return FoldSliding(context_, span, values);
}

Plane WholeSurroundings::CountKeys(const Relation& rows, SortKey direction, Side side) {
  const Relation both = Sort(context_, KeysAndSought(context_, rows, numbers_, all_slots(), side),
                             OrderOfSearch(direction));
  const Plane& tags = both.columns.back().words.front();
  const Plane before =
      SumsBefore(context_, Apply(context_, WordOp::kAnd, AreKeys(context_, tags, all_slots()), 1));
  return SortPlanes(context_, {tags, before}, {kUnsignedOrder})[1].Prefix(all_slots());
}

Plane HeadsOfRuns(Context& context, const Planes& keys) {
  const Plane first = Apply(context, WordOp::kEqual, RowNumbers(context, keys.front().rows()), 0);
  return Or(context, Changes(context, keys), first);
}

Relation KeysAndSought(Context& context, const Relation& rows, const Plane& numbers,
                       size_t all_slots, Side side) {
  const auto tagged = [&](size_t value, const Plane& tags) {
    return DenseRelation(context.pool(), rows.slots(),
                         {rows.columns[0], rows.columns[value], IntegerColumn(tags)});
  };
  const WordOp move = side == Side::kBefore ? WordOp::kAdd : WordOp::kSubtract;
  return Union(context, {tagged(1, Apply(context, move, numbers, static_cast<Word>(all_slots))),
                         tagged(2, numbers)});
}

std::vector<SortKey> OrderOfSearch(SortKey direction) {
  direction.column = 1;
  return {{0}, direction, {2}};
}

Plane AreKeys(Context& context, const Plane& tags, size_t all_slots) {
  const Plane low = Apply(context, WordOp::kSignedLess, tags, static_cast<Word>(all_slots));
  return Or(context, Negative(context, tags), PlaceMath{context}.Not(low));
}

}  // namespace tacit
