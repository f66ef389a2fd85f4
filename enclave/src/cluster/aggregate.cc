#include "cluster/aggregate.h"

#include <algorithm>
#include <map>
#include <optional>

#include "cluster/moves.h"
#include "cluster/shape.h"
#include "cluster/sort.h"
#include "kernels/matching.h"
#include "operators/compact.h"
#include "operators/grouping.h"
#include "operators/groups.h"
#include "operators/scrub.h"
#include "operators/sort.h"
#include "operators/union.h"
#include "passes/masks.h"

namespace tacit::cluster {
namespace {

// Makes the same accumulators in every task. They are for all the slots, not one partition's.
struct Folds {
  Accumulators operator()(const Task& task) const {
    return {task.context, DeadRows(task.context.pool(), shape, slots), spec.calls,
            spec.keys.empty()};
  }

  Relation shape;
  size_t slots;
  AggregateSpec spec;
};

Relation InOrder(Relation rows, const SortKeys& order) {
  rows.order = order;
  return rows;
}

// Adds a copy of a column in which each value is NULL after its first time in a group.
Shards WithoutRepeats(Job& job, const Shards& rows, std::vector<size_t> keys, size_t column) {
  SortKeys order = GroupingOrder(Outline(job, rows), keys);
  if (std::count(keys.begin(), keys.end(), column) == 0) keys.push_back(column);
  order.push_back({column});
  const Shards sorted = Keep(job, Sort(job, rows, order));
  const Shards lasts =
      Summarize(job, {sorted}, 1, [=](const Task& task, const std::vector<Relation>& own) {
        return LastLive(task.context, SelectColumns(own[0], keys));
      });
  return Map(job, {sorted, lasts}, [=](const Task& task, const std::vector<Relation>& own) {
    Context& context = task.context;
    const Relation values = SelectColumns(own[0], keys);
    const Relation all =
        InOrder(Union(context, {SlotsFrom(context, own[1], 0, task.part), values}), values.order);
    const Relation firsts{
        {}, FirstOfEachGroup(context, all, ColumnRange(0, keys.size())), false, {}};
    const Plane kept = SlotsFrom(context, firsts, task.part, values.slots()).live;
    return WithColumns(own[0], {NullUnless(context, own[0].columns[column], kept)});
  });
}

Shards AggregateAll(Job& job, const Shards& rows, const Folds& folds) {
  job.NoteMethod("partial aggregation");
  const Shards shares = Summarize(job, {rows}, Chunking{rows.cut.slots_each}.chunks(),
                                  [=](const Task& task, const std::vector<Relation>& own) {
                                    return SharesOfChunks(task.context, own[0], folds(task));
                                  });
  return Summarize(job, {shares}, 1, [=](const Task& task, const std::vector<Relation>& own) {
    const Accumulators accumulators = folds(task);
    return TotalOfChunks(task.context, accumulators, FoldsOf(own[0], accumulators), own[0].slots());
  });
}

// Nothing if there are too many. Whether one partition has is not told apart.
std::optional<Shards> AggregateFewGroups(Job& job, const Shards& rows, const Folds& folds) {
  const std::vector<size_t> keys = ColumnRange(0, folds.spec.keys.size());
  const SortKeys order = GroupingOrder(SelectColumns(Outline(job, rows), folds.spec.keys), keys);
  const Shards partial =
      Summarize(job, {rows}, kFewGroups, [=](const Task& task, const std::vector<Relation>& own) {
        Context& context = task.context;
        const FewGroups few =
            SharesOfFewGroups(context, PaddedTo(context, own[0], 2), folds.spec.keys, folds(task));
        const Plane too_many = Plane::Filled(context.pool(), kFewGroups, few.too_many.word_mask());
        return WithColumns(Scrub(context, few.totals), {IntegerColumn(too_many)});
      });
  Shards totals = Map(job, {partial}, [=](const Task& task, const std::vector<Relation>& own) {
    const Relation shares = SelectColumns(own[0], ColumnRange(0, own[0].columns.size() - 1));
    return FoldGroups(task.context, tacit::Sort(task.context, shares, order), folds(task));
  });
  totals.shape.order = order;
  const uint64_t many = job.DecideOne([&](Server& server) {
    Context& context = server.context();
    const SecretBool too_many =
        AnyNonzero(context, server.Held(partial.node).columns.back().words.front()) |
        (SecretCount(kFewGroups) < CountLive(context, server.Held(totals.node)));
    return context.Reveal(too_many, Reason::kManyGroups) ? 1 : 0;
  });
  if (many != 0) return std::nullopt;
  job.NoteMethod("partial aggregation");
  Shards result =
      Summarize(job, {totals}, kFewGroups, [=](const Task& task, const std::vector<Relation>& own) {
        const Relation some = PaddedTo(task.context, own[0], kFewGroups);
        return FinishGroups(tacit::CompactTo(task.context, some, kFewGroups), folds(task));
      });
  result.shape.order = order;
  return result;
}

// A group's totals land in its last row, in whichever partition that is.
Shards AggregateBySorting(Job& job, const Shards& rows, const Folds& folds) {
  const std::vector<size_t> keys = folds.spec.keys;
  const Shards sorted = Keep(job, Sort(job, rows, GroupingOrder(Outline(job, rows), keys)));
  job.NoteMethod("boundary processing");
  // Each partition's first row, and the totals of its last group.
  const Shards ends =
      Summarize(job, {sorted}, 2, [=](const Task& task, const std::vector<Relation>& own) {
        Context& context = task.context;
        const Relation shares = SharesOfRows(PaddedTo(context, own[0], 1), keys, folds(task));
        const Relation totals = FoldGroups(context, shares, folds(task));
        return Scrub(context, Union(context, {tacit::CompactTo(context, shares, 1),
                                              SlotsFrom(context, totals, totals.slots() - 1, 1)}));
      });
  const SortKeys order = SelectColumns(sorted.shape, keys).order;
  const size_t parts = rows.cut.parts;
  Shards result = Map(job, {sorted, ends}, [=](const Task& task, const std::vector<Relation>& own) {
    Context& context = task.context;
    const Accumulators accumulators = folds(task);
    const Portions sides = Deal(context, PaddedTo(context, own[1], 2 * parts), 2);
    const Relation shares = InOrder(
        Union(context,
              {SlotsFrom(context, sides[1], 0, task.part), SharesOfRows(own[0], keys, accumulators),
               SlotsFrom(context, sides[0], task.part + 1, parts - task.part - 1)}),
        order);
    const Relation totals = WithLive(FoldGroups(context, shares, accumulators),
                                     LastOfEachGroup(context, shares, ColumnRange(0, keys.size())));
    return FinishGroups(SlotsFrom(context, totals, task.part, own[0].slots()), accumulators);
  });
  result.shape.order = order;
  return result;
}

}  // namespace

Shards Aggregate(Job& job, const Shards& input, const AggregateSpec& given) {
  AggregateSpec spec = given;
  Shards rows = ColumnsOf(job, input, Narrow(spec));
  std::map<size_t, size_t> once;
  for (AggregateCall& call : spec.calls) {
    if (!SkipsRepeats(call)) continue;
    if (once.emplace(call.column, rows.shape.columns.size()).second) {
      rows = WithoutRepeats(job, rows, spec.keys, call.column);
    }
    call.column = once[call.column];
  }
  const Folds folds{rows.shape, rows.slots, spec};
  if (spec.keys.empty()) return AggregateAll(job, rows, folds);
  const auto tries_few = [&](Server& server) { return server.context().padding() ? 0 : 1; };
  if (spec.grouping == Grouping::kFew && rows.slots > kFewGroups && job.DecideOne(tries_few) != 0) {
    rows = Keep(job, rows);
    if (std::optional<Shards> few = AggregateFewGroups(job, rows, folds)) return *few;
  }
  return AggregateBySorting(job, rows, folds);
}

}  // namespace tacit::cluster
