#include "cluster/balance.h"

#include "cluster/sort.h"
#include "operators/keys.h"
#include "passes/masks.h"

namespace tacit::cluster {
namespace {

Relation LeftsCounted(Context& context, const Relation& lefts, const Relation& rights,
                      const PairFilter& passes) {
  return WithColumns(lefts, {IntegerColumn(CountPartners(context, lefts, rights, passes))});
}

Relation RightsCounted(Context& context, const Relation& lefts, const Relation& rights,
                       const PairFilter& passes) {
  std::vector<size_t> left_first = ColumnRange(rights.columns.size(), lefts.columns.size());
  for (size_t i = 0; i < rights.columns.size(); ++i) left_first.push_back(i);
  const PairFilter turned = [&](const Relation& pairs) {
    return passes(SelectColumns(pairs, left_first));
  };
  return LeftsCounted(context, rights, lefts, turned);
}

// One copy of each right slice, with its counts from all its tiles added up.
Shards Totalled(Job& job, const Shards& counted, size_t slices) {
  if (slices == counted.cut.parts) return counted;
  const size_t each = counted.cut.slots_each;
  const auto add = [](const Task& task, const Portions& copies) {
    Relation rows = copies.front();
    Plane& sums = rows.columns.back().words.front();
    for (size_t i = 1; i < copies.size(); ++i) {
      sums = Apply(task.context, WordOp::kAdd, sums, copies[i].columns.back().words.front());
    }
    return rows;
  };
  return Exchange(job, counted, {0, counted.shape, slices * each, {slices, each}},
                  {[=](size_t from, size_t to) { return from % slices == to; },
                   [](const Task&, const Relation& own) { return Portions{own}; }, add});
}

// Partition p's slots are of pack p % packs. Gives the packs end to end, each in the order of the
// counts, which are dropped. Dead slots are sorted too, so that each pack keeps its length.
Shards Packs(Job& job, const Shards& counted, size_t packs) {
  const size_t count = counted.shape.columns.size() - 1;
  const RowWork label = [=](const Task& task, const std::vector<Relation>& own) {
    PagePool& pool = task.context.pool();
    const size_t slots = own[0].slots();
    Relation rows = DenseRelation(pool, slots, own[0].columns);
    Plane& counts = rows.columns[count].words.front();
    counts = And(task.context, counts, own[0].live);
    const Plane pack = Plane::Filled(pool, slots, static_cast<Word>(task.part % packs));
    return WithColumns(rows, {IntegerColumn(pack)});
  };
  const Shards labelled = Map(job, {counted}, label, Effort::kLight);
  const Shards all{0, labelled.shape, labelled.slots, CutFor(job, labelled.shape, labelled.slots)};
  const RowWork restore = [=](const Task& task, const std::vector<Relation>& own) {
    return WithLive(SelectColumns(own[0], ColumnRange(0, count)),
                    Nonzero(task.context, own[0].columns[count].words.front()));
  };
  const Shards sorted = Sort(job, Recut(job, {labelled}, all), Ascending({count + 1, count}));
  return Map(job, {sorted}, restore, Effort::kLight);
}

}  // namespace

Tiles Balanced(Job& job, Tiles tiles) {
  job.NoteMethod("balanced tiles");
  const Grid grid = tiles.grid;
  if (grid.right_slices > 1) {
    const size_t each = tiles.right.cut.slots_each;
    const Shards counted = OnEachTile(job, tiles, each, RightsCounted);
    const auto first = [=](size_t tile) { return tile % grid.right_slices; };
    tiles.right = Copies(job, Packs(job, Totalled(job, counted, grid.right_slices), 1),
                         {grid.tiles(), each}, first, grid.right_slices);
  }
  if (grid.left_slices > 1) {
    const size_t each = tiles.left.cut.slots_each;
    const Shards counted = OnEachTile(job, tiles, each, LeftsCounted);
    const auto first = [=](size_t tile) {
      return tile % grid.right_slices * grid.left_slices * each + tile / grid.right_slices;
    };
    tiles.left = Copies(job, Packs(job, counted, grid.right_slices), {grid.tiles(), each}, first,
                        grid.left_slices);
  }
  return tiles;
}

size_t MostOnceBalanced(const Tiles& tiles, size_t pairs) {
  return DivideUp(pairs, tiles.grid.tiles()) + tiles.left.cut.slots_each +
         tiles.right.cut.slots_each;
}

}  // namespace tacit::cluster
