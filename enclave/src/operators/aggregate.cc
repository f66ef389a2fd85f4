#include "operators/aggregate.h"

#include <algorithm>
#include <map>

#include "kernels/matching.h"
#include "operators/compact.h"
#include "operators/grouping.h"
#include "operators/groups.h"
#include "operators/keys.h"
#include "operators/sort.h"
#include "passes/masks.h"

namespace tacit {
namespace {

// Adds a copy of a column in which each value is NULL after its first time in a group.
Relation WithoutRepeats(Context& context, const Relation& rows, std::vector<size_t> keys,
                        size_t column) {
  SortKeys order = GroupingOrder(rows, keys);
  keys.push_back(column);
  order.push_back({column});
  const Relation sorted = Sort(context, rows, order);
  return WithColumns(sorted, {NullUnless(context, sorted.columns[column],
                                         FirstOfEachGroup(context, sorted, keys))});
}

// For calls that skip the repeats of one column at most.
Relation AggregateOnce(Context& context, const Relation& input, AggregateSpec spec) {
  // So that no other column goes through a sort.
  Relation rows = SelectColumns(input, Narrow(spec));
  const auto distinct = std::find_if(spec.calls.begin(), spec.calls.end(), SkipsRepeats);
  if (distinct != spec.calls.end()) {
    rows = WithoutRepeats(context, rows, spec.keys, distinct->column);
    for (AggregateCall& call : spec.calls) {
      if (SkipsRepeats(call)) call.column = rows.columns.size() - 1;
    }
  }
  if (spec.keys.empty()) return AggregateAll(context, rows, spec);
  if (spec.grouping == Grouping::kFew && !context.padding() && rows.slots() > kFewGroups) {
    if (std::optional<Relation> few = AggregateFewGroups(context, rows, spec)) {
      context.NoteMethod("one pass");
      return *few;
    }
    context.NoteMethod("sort and scan");
  }
  return AggregateBySorting(context, rows, spec);
}

}  // namespace

bool SkipsRepeats(const AggregateCall& call) {
  return call.distinct &&
         (call.function == AggregateFunction::kCount || call.function == AggregateFunction::kSum);
}

Column NullUnless(Context& context, Column column, const Plane& kept) {
  const Plane others = Apply(context, WordOp::kXor, kept, kAllOnes);
  column.nulls = column.nullable() ? Or(context, column.nulls, others) : others;
  return column;
}

std::vector<size_t> Narrow(AggregateSpec& spec) {
  std::vector<size_t> needed;
  const auto renumber = [&](size_t& column) {
    const auto at =
        static_cast<size_t>(std::find(needed.begin(), needed.end(), column) - needed.begin());
    if (at == needed.size()) needed.push_back(column);
    column = at;
  };
  std::for_each(spec.keys.begin(), spec.keys.end(), renumber);
  for (AggregateCall& call : spec.calls) {
    if (call.function != AggregateFunction::kCountRows) renumber(call.column);
    if (call.function == AggregateFunction::kCoMoment) renumber(call.second);
  }
  return needed;
}

Relation Aggregate(Context& context, const Relation& rows, const AggregateSpec& spec) {
  // Each DISTINCT column needs a sort of its own. The other calls go with the first.
  std::map<size_t, std::vector<size_t>> batches;
  for (size_t i = 0; i < spec.calls.size(); ++i) {
    if (SkipsRepeats(spec.calls[i])) batches[spec.calls[i].column].push_back(i);
  }
  if (batches.size() <= 1) return AggregateOnce(context, rows, spec);
  for (size_t i = 0; i < spec.calls.size(); ++i) {
    if (!SkipsRepeats(spec.calls[i])) batches.begin()->second.push_back(i);
  }

  // All batches have the same groups in the same order, so once compacted they line up.
  Relation result;
  std::vector<Column> values(spec.calls.size());
  for (const auto& [column, calls] : batches) {
    AggregateSpec batch{spec.keys, {}, spec.grouping};
    for (const size_t call : calls) batch.calls.push_back(spec.calls[call]);
    result = AggregateOnce(context, rows, batch);
    result = CompactTo(context, result, result.slots());
    for (size_t i = 0; i < calls.size(); ++i)
      values[calls[i]] = result.columns[spec.keys.size() + i];
  }
  result.columns.resize(spec.keys.size());
  result.columns.insert(result.columns.end(), values.begin(), values.end());
  return result;
}

}  // namespace tacit
