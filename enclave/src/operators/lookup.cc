#include "operators/lookup.h"

#include <algorithm>
#include <cmath>

#include "operators/keys.h"
#include "operators/lookup_methods.h"
#include "operators/packing.h"
#include "operators/union.h"
#include "passes/chunks.h"
#include "passes/masks.h"
#include "platform/error.h"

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
  std::vector<Relation> sides = {KeyColumns(context, left, spec.keys, &JoinKey::left),
                                 KeyColumns(context, right, spec.keys, &JoinKey::right)};
  for (size_t i = 0; i < spec.keys.size(); ++i) {
    Column& a = sides[0].columns[i];
    Column& b = sides[1].columns[i];
    if (!a.type.is_exact() || !b.type.is_exact() || a.type.scale != b.type.scale) continue;
    a.words = SignExtended(context, a.words, b.words.size());
    b.words = SignExtended(context, b.words, a.words.size());
    b.type = a.type;
  }
  Conform(context, sides);
  return {sides[0], sides[1], PackColumns(context, carried), spec.check_unique};
}

// Costs count the words that pass through one stage of a network.
bool AllPairsIsCheaper(const LookupInput& input, const SortKeys& order) {
  const auto n = static_cast<double>(input.probe.slots());
  const auto m = static_cast<double>(input.build.slots());
  const auto payload = static_cast<double>(input.payload.size());
  double keys = 0;
  for (const Column& key : input.probe.columns) keys += static_cast<double>(key.words.size());
  const auto stages = [](double rows) { return static_cast<double>(Log2Up(std::lround(rows))); };
  const auto sort = [&](double rows, double planes) {
    return planes * rows * stages(rows) * stages(rows) / 2;
  };
  // The scans and copies around the two networks cost about as much as this many more stages.
  constexpr double kOtherStages = 24;
  double merging = (2 * keys + 2 * payload + 4) * (n + m) * (stages(n + m) + kOtherStages);
  if (!IsInOrder(input.build, order)) merging += sort(m, 2 * keys + payload + 2);
  if (!IsInOrder(input.probe, order)) merging += sort(n, 2 * keys + payload + 4);
  return std::max<double>(n, kBlockRows) * m * (keys + payload + 1) < merging;
}

Planes Answers(Context& context, const LookupInput& input, LookupMethod method) {
  const std::vector<size_t> keys = ColumnRange(0, input.probe.columns.size());
  if (keys.empty()) return LookupOnlyRow(context, input);
  const SortKeys order = OrderOn(input.probe, keys).value_or(GroupingOrder(input.build, keys));
  const bool all_pairs = method == LookupMethod::kCheapest ? AllPairsIsCheaper(input, order)
                                                           : method == LookupMethod::kAllPairs;
  return all_pairs ? LookupByAllPairs(context, input) : LookupByMerging(context, input, order);
}

}  // namespace

Matches Lookup(Context& context, const Relation& left, const Relation& right,
               const LookupSpec& spec) {
  const std::vector<Column> carried = SelectColumns(right, spec.carry).columns;
  const LookupInput input = Prepare(context, left, right, spec, carried);
  const Planes answers = Answers(context, input, spec.method);
  return {input.probe.dense ? answers[0] : And(context, answers[0], input.probe.live),
          UnpackColumns(context, From(answers, 1), carried)};
}

}  // namespace tacit
