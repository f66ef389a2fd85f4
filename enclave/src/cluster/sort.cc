#include "cluster/sort.h"

#include <algorithm>
#include <utility>

#include "cluster/moves.h"
#include "operators/compact.h"
#include "operators/sort.h"
#include "operators/union.h"
#include "passes/masks.h"

namespace tacit::cluster {
namespace {

// A dead row must have a place in the order too. So all become live, with a last column that says
// which were not.
Relation Revived(Context& context, const Relation& rows) {
  const Plane dead = Apply(context, WordOp::kEqual, rows.live, 0);
  return DenseRelation(context.pool(), rows.slots(),
                       WithColumns(rows, {IntegerColumn(dead)}).columns);
}

Relation Buried(Context& context, Relation rows) {
  const Plane dead = rows.columns.back().words.front();
  rows.columns.pop_back();
  return WithLive(rows, Apply(context, WordOp::kEqual, dead, 0));
}

Relation MergeAll(Context& context, Portions runs, const SortKeys& order) {
  for (size_t next = 0; next + 1 < runs.size(); next += 2) {
    Relation merged = MergeUnion(context, std::exchange(runs[next], {}),
                                 std::exchange(runs[next + 1], {}), order);
    runs.push_back(std::move(merged));
  }
  return runs.back();
}

// Two sorted partitions need only meet once.
Shuffle MergeAndSplit(const Shards& result, const SortKeys& order) {
  const auto send = [](const Task&, const Relation& own) { return Portions{own, own}; };
  const auto receive = [=](const Task& task, const Portions& both) {
    return Buried(task.context, SlotsFrom(task.context, MergeAll(task.context, both, order),
                                          result.FirstIn(task.part), result.SlotsIn(task.part)));
  };
  return {EveryRoute, send, receive};
}

// By now no row is further than the square of the partitions from its place.
Shuffle MendBoundaries(const Shards& result, const SortKeys& order) {
  const size_t parts = result.cut.parts;
  const size_t margin = parts * parts;
  const size_t tail = result.cut.slots_each - margin;
  const auto send = [=](const Task& task, const Relation& own) {
    Portions portions;
    if (task.part > 0) portions.push_back(SlotsFrom(task.context, own, 0, margin));
    portions.push_back(own);
    if (task.part + 1 < parts) portions.push_back(SlotsFrom(task.context, own, tail, margin));
    return portions;
  };
  const auto receive = [=](const Task& task, const Portions& sent) {
    Context& context = task.context;
    const Relation& own = sent[task.part > 0 ? 1 : 0];
    Portions mended{SlotsFrom(context, own, 0, margin),
                    SlotsFrom(context, own, margin, tail - margin),
                    SlotsFrom(context, own, tail, margin)};
    if (task.part > 0) {
      mended[0] =
          SlotsFrom(context, MergeUnion(context, sent.front(), mended[0], order), margin, margin);
    }
    if (task.part + 1 < parts) {
      mended[2] = SlotsFrom(context, MergeUnion(context, mended[2], sent.back(), order), 0, margin);
    }
    return SlotsFrom(context, Buried(context, Union(context, mended)), 0,
                     result.SlotsIn(task.part));
  };
  return {[](size_t from, size_t to) { return from <= to + 1 && to <= from + 1; }, send, receive};
}

}  // namespace

Shards SortUnique(Job& job, const Shards& rows, const SortKeys& keys) {
  Shards result = rows;
  result.shape.order = DistinctKeys(rows.shape, keys);
  if (rows.is_held()) {
    return Compute(job, {rows}, result, [=](const Task& task, const std::vector<Relation>& own) {
      return CompactTo(task.context, tacit::Sort(task.context, own[0], keys), own[0].slots());
    });
  }
  job.NoteMethod("column sort");
  const Partitioning cut = rows.cut;
  SortKeys order = result.shape.order;
  order.insert(order.begin(), {rows.shape.columns.size(), true});
  Shards columns{0, Revived(job.Rehearsal().context, rows.shape), cut.parts * cut.slots_each, cut};
  columns.shape.order = order;

  columns = Compute(job, {rows}, columns, [=](const Task& task, const std::vector<Relation>& own) {
    Context& context = task.context;
    return tacit::Sort(context, Revived(context, PaddedTo(context, own[0], cut.slots_each)), order);
  });
  const auto merge = [=](const Task& task, const Portions& runs) {
    return MergeAll(task.context, runs, order);
  };
  if (cut.parts == 2) return Exchange(job, columns, result, MergeAndSplit(result, order));
  for (const auto divide : {Deal, Cut}) {
    const auto send = [=](const Task& task, const Relation& own) {
      return divide(task.context, own, cut.parts);
    };
    columns = Exchange(job, columns, columns, {EveryRoute, send, merge});
  }
  return Exchange(job, columns, result, MendBoundaries(result, order));
}

Shards Sort(Job& job, const Shards& rows, const SortKeys& keys) {
  SortKeys order = DistinctKeys(rows.shape, keys);
  if (IsInOrder(Outline(job, rows), order)) return rows;
  const size_t columns = rows.shape.columns.size();
  order.push_back({columns});
  return ColumnsOf(job, SortUnique(job, Numbered(job, rows), order), ColumnRange(0, columns));
}

Shards Numbered(Job& job, const Shards& rows, size_t first) {
  const RowWork number = [=](const Task& task, const std::vector<Relation>& own) {
    const auto start = static_cast<Word>(first + rows.FirstIn(task.part));
    return WithColumns(own[0], {IntegerColumn(RowNumbers(task.context, own[0].slots(), start))});
  };
  return Map(job, {rows}, number, Effort::kLight);
}

}  // namespace tacit::cluster
