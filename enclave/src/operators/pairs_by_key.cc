#include <algorithm>

#include "operators/aggregate.h"
#include "operators/keys.h"
#include "operators/lookup.h"
#include "operators/packing.h"
#include "operators/pairs.h"
#include "operators/sort.h"
#include "passes/chunks.h"
#include "passes/expansion.h"
#include "passes/masks.h"
#include "passes/scans.h"

namespace tacit {
namespace {

constexpr Type kInteger{TypeKind::kInteger};
constexpr Type kBigint{TypeKind::kBigint};
// With fewer slots than this for each pair, a whole product costs less than listing the pairs.
constexpr size_t kSparse = 8;
constexpr size_t kWholeSlots = size_t{1} << 14;

// The right side's keys and carried columns in key order, then each live row's rank.
Relation Ranked(Context& context, const Relation& right, const std::vector<JoinKey>& keys,
                const std::vector<size_t>& carry) {
  const Relation needed = SelectColumns(right, KeysThenCarried(keys, carry));
  Relation ranked = Sort(context, needed, GroupingOrder(needed, ColumnRange(0, keys.size())));
  ranked.columns.push_back(
      IntegerColumn(SumsBefore(context, Apply(context, WordOp::kAnd, ranked.live, 1))));
  return ranked;
}

// For each left row, how many partners it has and the rank of the first.
Matches FindRuns(Context& context, const Relation& left, const Relation& ranked,
                 std::vector<JoinKey> keys, LookupMethod method) {
  Relation runs = Aggregate(context, ranked, RunsOfKeys(keys.size(), ranked.columns.size() - 1));
  Column& count = runs.columns[keys.size()];
  count = IntegerColumn(count.words.back());
  for (size_t i = 0; i < keys.size(); ++i) keys[i].right = i;
  return Lookup(context, left, runs, {keys, ColumnRange(keys.size(), 2), false, method});
}

}  // namespace

AggregateSpec RunsOfKeys(size_t keys, size_t rank) {
  return {ColumnRange(0, keys),
          {{AggregateFunction::kCountRows, 0, false, kBigint},
           {AggregateFunction::kMin, rank, false, kInteger}}};
}

size_t SlotsForPairs(Context& context, SecretCount pairs, const Relation& left,
                     const Relation& right) {
  if (!context.padding()) {
    return context.RevealSize(pairs, left.slots() * right.slots(), Reason::kJoinPairs);
  }
  const size_t slots = context.padding()->JoinSlots(left.slots(), right.slots());
  context.faults().RaiseIfPast(pairs, slots, Fault::kJoinBound);
  return slots;
}

size_t SlotsForListedPairs(Context& context, SecretCount pairs, const Relation& left,
                           const Relation& right, const std::vector<JoinKey>& keys) {
  const size_t slots = SlotsForPairs(context, pairs, left, right);
  const size_t all = left.slots() * right.slots();
  return keys.empty() && !context.padding() && kSparse * slots > all ? all : slots;
}

bool IsListedProduct(Context& context, const Relation& left, const Relation& right) {
  if (context.padding()) return !IsSmallProduct(context, left, right);
  return left.slots() * right.slots() > kWholeSlots && !(left.dense && right.dense) &&
         std::min(left.slots(), right.slots()) > 1;
}

Relation PairsByKey(Context& context, const Relation& left, const Relation& right,
                    const std::vector<JoinKey>& keys, const std::vector<size_t>& carry,
                    LookupMethod method) {
  Relation ranked = Ranked(context, right, keys, carry);
  const Matches runs = FindRuns(context, left, ranked, keys, method);
  const Plane counts = And(context, runs.carried[0].words[0], runs.found);
  const SecretCount total = SumOf(context, counts);
  const size_t slots = SlotsForListedPairs(context, total, left, right, keys);
  if (keys.empty() && slots == left.slots() * right.slots()) {
    return Product(context, left, SelectColumns(right, carry));
  }
  // Pairs that pass the bound have no places, so then there are none.
  const Word fits = (total < SecretCount(slots + 1)).word_mask();
  const Plane numbers = RowNumbers(context, slots);

  // Each left row is repeated once for each partner. Its copy in slot s meets rank s + shift.
  const Plane starts = SumsBefore(context, counts);
  const Plane shifts = Apply(context, WordOp::kSubtract, runs.carried[1].words[0], starts);
  const Planes copies =
      ExpandPlanes(context, Nonzero(context, Apply(context, WordOp::kAnd, counts, fits)), starts,
                   Joined({shifts}, PackColumns(context, left.columns)), slots);
  const Plane live = Apply(context, WordOp::kSignedLess, numbers, total.secret_word() & fits);
  Relation pairs{UnpackColumns(context, From(copies, 1), left.columns), live, false, left.order};
  if (carry.empty()) return pairs;

  const size_t rank = ranked.columns.size() - 1;
  ranked.order = {{rank}};
  const Relation wanted{
      {IntegerColumn(Apply(context, WordOp::kAdd, copies[0], numbers))}, live, false, {}};
  const Matches partners =
      Lookup(context, wanted, ranked,
             {{{0, rank}}, ColumnRange(keys.size(), carry.size()), false, method});
  pairs.columns.insert(pairs.columns.end(), partners.carried.begin(), partners.carried.end());
  return pairs;
}

}  // namespace tacit
