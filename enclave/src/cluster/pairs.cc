#include "cluster/pairs.h"

#include "cluster/aggregate.h"
#include "cluster/lookup.h"
#include "cluster/product.h"
#include "cluster/shape.h"
#include "cluster/sort.h"
#include "cluster/tally.h"
#include "operators/pairs.h"
#include "passes/masks.h"

namespace tacit::cluster {
namespace {

// The right side's keys and carried columns in key order, then each live row's rank.
Shards Ranked(Job& job, const Shards& right, const std::vector<JoinKey>& keys,
              const std::vector<size_t>& carry) {
  const Shards needed = ColumnsOf(job, right, KeysThenCarried(keys, carry));
  const SortKeys order = GroupingOrder(Outline(job, needed), ColumnRange(0, keys.size()));
  const Shards sorted = Keep(job, Sort(job, needed, order));
  return WithSumsBefore(job, sorted, Tally(job, sorted));
}

// The left rows, then how many partners each has and the rank of the first.
Shards WithRuns(Job& job, const Shards& left, const Shards& ranked, std::vector<JoinKey> keys) {
  const Shards runs =
      Aggregate(job, ranked, RunsOfKeys(keys.size(), ranked.shape.columns.size() - 1));
  for (size_t i = 0; i < keys.size(); ++i) keys[i].right = i;
  const Answered found = Lookup(job, left, runs, {keys, ColumnRange(keys.size(), 2)});
  return Map(job, {found.left, found.answers},
             [](const Task& task, const std::vector<Relation>& own) {
               const Plane counts = And(task.context, own[1].columns[0].words.back(), own[1].live);
               return WithColumns(
                   own[0], {IntegerColumn(counts), IntegerColumn(own[1].columns[1].words[0])});
             });
}

// For each left row that has partners: its first slot among the pairs, its columns, and what to add
// to a slot's number for the rank of that slot's partner.
Relation Starts(Context& context, const Relation& rows) {
  const size_t columns = rows.columns.size() - 3;
  const Plane& counts = rows.columns[columns].words[0];
  const Plane& ranks = rows.columns[columns + 1].words[0];
  const Plane& starts = rows.columns[columns + 2].words[0];
  const Relation own = WithColumns({{IntegerColumn(starts)}, Nonzero(context, counts), false, {}},
                                   SelectColumns(rows, ColumnRange(0, columns)).columns);
  return WithColumns(own, {IntegerColumn(Apply(context, WordOp::kSubtract, ranks, starts))});
}

// So many numbered slots, of which as many are live as the tally says. Pairs that pass the bound
// have no places, so then there are none.
Shards SlotNumbers(Job& job, const Shards& tally, const Relation& wide, size_t slots) {
  const Plane none = Plane::Filled(job.pool(), 0, 0);
  const Shards numbers{
      0, {{IntegerColumn(none)}, none, false, {}}, slots, CutFor(job, wide, slots)};
  const RowWork count = [=](const Task& task, const std::vector<Relation>& own) {
    const SecretCount total = SumOfAll(own[0]);
    const Word live = total.secret_word() & (total < SecretCount(slots + 1)).word_mask();
    const Plane each = RowNumbers(task.context, numbers.SlotsIn(task.part),
                                  static_cast<Word>(numbers.FirstIn(task.part)));
    return Relation{
        {IntegerColumn(each)}, Apply(task.context, WordOp::kSignedLess, each, live), false, {}};
  };
  return Compute(job, {tally}, numbers, count, Effort::kLight);
}

}  // namespace

Shards PairsByKey(Job& job, const Shards& left, const Shards& right,
                  const std::vector<JoinKey>& keys, const std::vector<size_t>& carry) {
  const size_t columns = left.shape.columns.size();
  Shards ranked = Ranked(job, right, keys, carry);
  const Shards runs = Keep(job, WithRuns(job, left, ranked, keys));
  const Weights counts = [=](Context&, const Relation& rows) {
    return rows.columns[columns].words[0];
  };
  const Shards tally = Tally(job, runs, counts);
  const size_t slots = job.DecideOne([&](Server& server) {
    const size_t bound = SlotsForListedPairs(server.context(), SumOfAll(server.Held(tally.node)),
                                             Outline(job, left), Outline(job, right), keys);
    RequireSlotsFit(bound);
    return bound;
  });
  if (keys.empty() && slots == left.slots * right.slots) {
    return Product(job, left, ColumnsOf(job, right, carry), nullptr);
  }

  const Shards starts = Map(
      job, {WithSumsBefore(job, runs, tally, counts)},
      [](const Task& task, const std::vector<Relation>& own) {
        return Starts(task.context, own[0]);
      },
      Effort::kLight);
  const Relation wide = WithColumns(left.shape, ranked.shape.columns);
  const Answered copies = LookupFloor(job, SlotNumbers(job, tally, wide, slots), starts);
  Shards pairs = Map(job, {copies.left, copies.answers},
                     [](const Task& task, const std::vector<Relation>& own) {
                       Relation rows = own[1];
                       Plane& rank = rows.columns.back().words[0];
                       rank = Apply(task.context, WordOp::kAdd, rank, own[0].columns[0].words[0]);
                       return rows;
                     });
  pairs.shape.order = left.shape.order;
  if (carry.empty()) return ColumnsOf(job, pairs, ColumnRange(0, columns));

  const size_t rank = ranked.shape.columns.size() - 1;
  ranked.shape.order = {{rank}};
  const Answered partners =
      Lookup(job, pairs, ranked, {{{columns, rank}}, ColumnRange(keys.size(), carry.size())});
  return Map(job, {partners.left, partners.answers},
             [=](const Task&, const std::vector<Relation>& own) {
               return WithColumns(SelectColumns(own[0], ColumnRange(0, columns)), own[1].columns);
             });
}

}  // namespace tacit::cluster
