#include "cluster/product.h"

#include <algorithm>

#include "cluster/compact.h"
#include "cluster/moves.h"
#include "cluster/sort.h"
#include "cluster/tally.h"
#include "operators/keys.h"
#include "operators/pairs.h"

namespace tacit::cluster {
namespace {

// Tile t has the left side's slice t / right_slices, and the right side's slice t % right_slices.
// Both sides end with their slots' numbers.
struct Tiles {
  Shards left;
  Shards right;
  size_t count;
  size_t right_slices;
};

// One side at least is spread. Tiles that give all their pairs are cut until those fit a task.
Tiles TilesOf(Job& job, const Shards& left, const Shards& right, bool give_all = false) {
  job.NoteMethod("tiles");
  const auto slices_of = [&](const Shards& side, bool may_be_whole) -> size_t {
    if (may_be_whole && FitsOneTask(job, side.shape, side.slots)) return 1;
    return side.is_held() ? CutFor(job, side.shape, side.slots).parts : side.cut.parts;
  };
  size_t left_slices = slices_of(left, left.is_held());
  size_t right_slices = slices_of(right, left_slices > 1);
  while (left_slices * right_slices > kMaxPartitions) {
    (left_slices > right_slices ? left_slices : right_slices) /= 2;
  }
  const Relation pair = WithColumns(left.shape, right.shape.columns);
  while (give_all && left_slices * right_slices < kMaxPartitions) {
    const size_t lefts = DivideUp(left.slots, left_slices);
    if (FitsOneTask(job, pair, lefts * DivideUp(right.slots, right_slices))) break;
    (lefts > 1 ? left_slices : right_slices) *= 2;
  }
  const size_t count = left_slices * right_slices;
  const auto sliced = [&](const Shards& side, size_t slices, size_t tiles_in_a_row) {
    if (slices == 1) return Numbered(job, Gather(job, side));
    if (slices == count && side.cut.parts == count) return Numbered(job, side);
    const size_t each = DivideUp(side.slots, slices);
    return Copies(job, Numbered(job, side), {count, each},
                  [=](size_t tile) { return tile / tiles_in_a_row % slices * each; });
  };
  return {sliced(left, left_slices, right_slices), sliced(right, right_slices, 1), count,
          right_slices};
}

// Among the columns of a tile's pairs.
std::vector<size_t> AllButNumbers(const Shards& left, const Shards& right) {
  std::vector<size_t> columns = ColumnRange(0, left.shape.columns.size());
  const size_t start = columns.size() + 1;
  for (size_t i = 0; i < right.shape.columns.size(); ++i) columns.push_back(start + i);
  return columns;
}

// It runs on a task's two slices, with the filter as one engine takes it.
using TileWork =
    std::function<Relation(Context&, const Relation&, const Relation&, const PairFilter&)>;

Shards OnEachTile(Job& job, const Tiles& tiles, const std::vector<size_t>& seen,
                  const TileFilter& filter, size_t slots_each, const TileWork& work) {
  const RowWork padded = [=](const Task& task, const std::vector<Relation>& own) {
    const PairFilter passes = [&](const Relation& pairs) {
      return filter ? filter(task, SelectColumns(pairs, seen)) : pairs.live;
    };
    return PaddedTo(task.context, work(task.context, own[0], own[1], passes), slots_each);
  };
  Shards rows = MapTo(job, {tiles.left, tiles.right}, tiles.count * slots_each,
                      {tiles.count, slots_each}, padded);
  rows.shape.order.clear();
  return rows;
}

}  // namespace

Shards Product(Job& job, const Shards& left, const Shards& right, const TileFilter& filter) {
  const std::vector<size_t> own = AllButNumbers(left, right);
  const auto is_small = [&](Server& server) {
    return IsSmallProduct(server.context(), Outline(job, left), Outline(job, right)) ? 1 : 0;
  };
  const bool whole = !filter || job.DecideOne(is_small) != 0;
  size_t slots = left.slots * right.slots;
  if (whole) RequireSlotsFit(slots);
  const Tiles tiles = TilesOf(job, left, right, whole);
  if (!whole) {
    const TileWork count = [](Context& context, const Relation& lefts, const Relation& rights,
                              const PairFilter& passes) {
      return TallyRow(context.pool(), CountPairs(context, lefts, rights, passes));
    };
    const Shards tally = Gather(job, OnEachTile(job, tiles, own, filter, 1, count));
    slots = job.DecideOne([&](Server& server) {
      const size_t bound = SlotsForPairs(server.context(), SumOfAll(server.Held(tally.node)),
                                         Outline(job, left), Outline(job, right));
      RequireSlotsFit(bound);
      return bound;
    });
  }
  const size_t most = std::min(slots, tiles.left.cut.slots_each * tiles.right.cut.slots_each);
  const TileWork list = [=](Context& context, const Relation& lefts, const Relation& rights,
                            const PairFilter& passes) {
    return FirstPairs(context, lefts, rights, passes, most);
  };
  Shards pairs = CompactTo(job, OnEachTile(job, tiles, own, filter, most, list), slots);
  if (tiles.right_slices > 1) {
    pairs = SortUnique(job, pairs, {{left.shape.columns.size()}, {pairs.shape.columns.size() - 1}});
  }
  pairs = ColumnsOf(job, pairs, own);
  pairs.shape.order = left.shape.order;
  return pairs;
}

Shards WithPartners(Job& job, const Shards& left, const Shards& right, const TileFilter& filter) {
  const Tiles tiles = TilesOf(job, left, right);
  const TileWork test = [](Context& context, const Relation& lefts, const Relation& rights,
                           const PairFilter& passes) {
    return Relation{{lefts.columns.back()}, HasPartner(context, lefts, rights, passes), false, {}};
  };
  return OnEachTile(job, tiles, AllButNumbers(left, right), filter, tiles.left.cut.slots_each,
                    test);
}

}  // namespace tacit::cluster
