#include "cluster/tiles.h"

#include <algorithm>

#include "cluster/moves.h"
#include "cluster/sort.h"
#include "operators/keys.h"

namespace tacit::cluster {

Grid GridFor(const Job& job, const Shards& left, const Shards& right, size_t pairs) {
  const auto slices_of = [&](const Shards& side, bool may_be_whole) -> size_t {
    if (may_be_whole && FitsOneTask(job, side.shape, side.slots)) return 1;
    return side.is_held() ? CutFor(job, side.shape, side.slots).parts : side.cut.parts;
  };
  Grid grid{slices_of(left, left.is_held()), 1};
  grid.right_slices = slices_of(right, grid.left_slices > 1);
  while (grid.tiles() > kMaxPartitions) {
    (grid.left_slices > grid.right_slices ? grid.left_slices : grid.right_slices) /= 2;
  }
  const Relation pair = WithColumns(left.shape, right.shape.columns);
  while (pairs > 0 && grid.tiles() < kMaxPartitions) {
    const size_t lefts = DivideUp(left.slots, grid.left_slices);
    const size_t area = lefts * DivideUp(right.slots, grid.right_slices);
    const size_t one_pair_in = std::max<size_t>(1, left.slots * right.slots / pairs);
    if (FitsOneTask(job, pair, area / one_pair_in)) break;
    (lefts > 1 ? grid.left_slices : grid.right_slices) *= 2;
  }
  return grid;
}

Tiles TilesOf(Job& job, const Shards& left, const Shards& right, Grid grid,
              const TileFilter& filter) {
  job.NoteMethod("tiles");
  const auto sliced = [&](const Shards& side, size_t slices, size_t tiles_in_a_row) {
    if (slices == 1) return Numbered(job, Gather(job, side));
    if (slices == grid.tiles() && side.cut.parts == slices) return Numbered(job, side);
    const size_t each = DivideUp(side.slots, slices);
    return Copies(job, Numbered(job, side), {grid.tiles(), each},
                  [=](size_t tile) { return tile / tiles_in_a_row % slices * each; });
  };
  return {grid, sliced(left, grid.left_slices, grid.right_slices),
          sliced(right, grid.right_slices, 1), filter};
}

std::vector<size_t> AllButNumbers(const Tiles& tiles) {
  const size_t lefts = tiles.left.shape.columns.size();
  std::vector<size_t> columns = ColumnRange(0, lefts - 1);
  for (size_t i = 0; i + 1 < tiles.right.shape.columns.size(); ++i) columns.push_back(lefts + i);
  return columns;
}

Shards OnEachTile(Job& job, const Tiles& tiles, size_t slots_each, const TileWork& work) {
  const RowWork padded = [=, filter = tiles.filter, seen = AllButNumbers(tiles)](
                             const Task& task, const std::vector<Relation>& own) {
    const PairFilter passes = [&](const Relation& pairs) {
      return filter ? filter(task, SelectColumns(pairs, seen)) : pairs.live;
    };
    return PaddedTo(task.context, work(task.context, own[0], own[1], passes), slots_each);
  };
  const size_t count = tiles.grid.tiles();
  Shards rows =
      MapTo(job, {tiles.left, tiles.right}, count * slots_each, {count, slots_each}, padded);
  rows.shape.order.clear();
  return rows;
}

}  // namespace tacit::cluster
