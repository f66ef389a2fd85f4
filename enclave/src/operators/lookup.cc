#include "operators/lookup.h"

#include <algorithm>
#include <array>
#include <utility>

#include "kernels/searching.h"
#include "operators/keys.h"
#include "operators/lookup_methods.h"
#include "operators/packing.h"
#include "operators/union.h"
#include "passes/chunks.h"
#include "passes/masks.h"
#include "platform/error.h"
#include "relation/costs.h"

namespace tacit {
namespace {

// One side's key columns. A NULL that equals nothing kills its row.
Relation KeyColumns(Context& context, const Relation& rows, const std::vector<JoinKey>& keys,
                    size_t JoinKey::*side) {
  std::vector<size_t> columns;
  columns.reserve(keys.size());
  for (const JoinKey& key : keys) columns.push_back(key.*side);
  Relation result = SelectColumns(rows, columns);
  for (size_t i = 0; i < keys.size(); ++i) {
    if (keys[i].nulls_equal || !result.columns[i].nullable()) continue;
    result.live = AndNot(context, result.live, result.columns[i].nulls);
    result.dense = false;
    result.columns[i].nulls = {};
  }
  return result;
}

LookupInput Prepare(Context& context, const Relation& left, const Relation& right,
                    const LookupSpec& spec, const std::vector<Column>& carried) {
  const std::vector<Relation> sides = ComparableKeys(context, left, right, spec.keys);
  return {sides[0], sides[1], PackColumns(context, carried), spec.check_unique};
}

enum class Algorithm { kAllPairs, kSearch, kMerge };

// A search is a way of comparing all pairs, so it is on offer wherever that is.
Algorithm Cheapest(const Context& context, const LookupInput& input, const SortKeys& order,
                   LookupMethod method) {
  if (method == LookupMethod::kMerge) return Algorithm::kMerge;
  const size_t left = input.probe.slots();
  const size_t right = input.build.slots();
  const size_t keys = CountPacked(input.probe.columns);
  const size_t carried = input.payload.size();
  const double ordering = IsInOrder(input.build, order) ? 0 : costs::Sort(right, keys, carried);
  std::pair best{costs::AllPairs(left, right, keys, carried), Algorithm::kAllPairs};
  if (costs::CanSearch(right, keys, carried)) {
    const double search =
        costs::Search(left, right, keys, carried, context.kernels<SearchingKernels>().lanes);
    best = std::min(best, {ordering + search, Algorithm::kSearch});
  }
  if (method == LookupMethod::kCheapest) {
    const double merge = IsInOrder(input.probe, order)
                             ? costs::MergeInOrder(left, right, keys, carried)
                             : costs::MergeByBlocks(left, right, keys, carried);
    best = std::min(best, {ordering + merge, Algorithm::kMerge});
  }
  return best.second;
}

Planes Answers(Context& context, const LookupInput& input, LookupMethod method) {
  constexpr std::array kNames{"all pairs", "search", "merge"};
  const std::vector<size_t> keys = ColumnRange(0, input.probe.columns.size());
  if (keys.empty()) return LookupOnlyRow(context, input);
  const SortKeys order = OrderOn(input.probe, keys).value_or(GroupingOrder(input.build, keys));
  const Algorithm algorithm = Cheapest(context, input, order, method);
  if (method == LookupMethod::kCheapest) {
    context.NoteMethod(kNames.at(static_cast<size_t>(algorithm)));
  }
  if (algorithm == Algorithm::kAllPairs) return LookupByAllPairs(context, input);
  return algorithm == Algorithm::kSearch ? LookupBySearching(context, input, order)
                                         : LookupByMerging(context, input, order);
}

}  // namespace

std::vector<Relation> ComparableKeys(Context& context, const Relation& left, const Relation& right,
                                     const std::vector<JoinKey>& keys) {
  std::vector<Relation> sides = {KeyColumns(context, left, keys, &JoinKey::left),
                                 KeyColumns(context, right, keys, &JoinKey::right)};
  for (size_t i = 0; i < keys.size(); ++i) {
    Column& a = sides[0].columns[i];
    Column& b = sides[1].columns[i];
    if (!a.type.is_exact() || !b.type.is_exact() || a.type.scale != b.type.scale) continue;
    a.words = SignExtended(context, a.words, b.words.size());
    b.words = SignExtended(context, b.words, a.words.size());
    b.type = a.type;
  }
  Conform(context, sides);
  return sides;
}

Matches Lookup(Context& context, const Relation& left, const Relation& right,
               const LookupSpec& spec) {
  const std::vector<Column> carried = SelectColumns(right, spec.carry).columns;
  const LookupInput input = Prepare(context, left, right, spec, carried);
  const Planes answers = Answers(context, input, spec.method);
  return {input.probe.dense ? answers[0] : And(context, answers[0], input.probe.live),
          UnpackColumns(context, From(answers, 1), carried)};
}

}  // namespace tacit
