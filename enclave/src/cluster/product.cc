#include "cluster/product.h"

#include <algorithm>

#include "cluster/balance.h"
#include "cluster/compact.h"
#include "cluster/sort.h"
#include "cluster/tally.h"

namespace tacit::cluster {
namespace {

size_t RevealSlots(Job& job, const Tiles& tiles, const Shards& left, const Shards& right) {
  const TileWork count = [](Context& context, const Relation& lefts, const Relation& rights,
                            const PairFilter& passes) {
    return TallyRow(context.pool(), CountPairs(context, lefts, rights, passes));
  };
  const Shards tally = Gather(job, OnEachTile(job, tiles, 1, count));
  return job.DecideOne([&](Server& server) {
    const size_t slots = SlotsForPairs(server.context(), SumOfAll(server.Held(tally.node)),
                                       Outline(job, left), Outline(job, right));
    RequireSlotsFit(slots);
    return slots;
  });
}

// The host must not learn which tile has the pairs, so each gives the most that any can have. That
// is all the result's slots, unless the tiles are balanced first.
Shards ListPairs(Job& job, Tiles tiles, size_t slots) {
  size_t most = std::min(slots, tiles.left.cut.slots_each * tiles.right.cut.slots_each);
  const Relation pair = WithColumns(tiles.left.shape, tiles.right.shape.columns);
  const bool balances = 2 * MostOnceBalanced(tiles, slots) < most &&
                        !FitsOneTask(job, pair, tiles.grid.tiles() * most);
  if (balances) {
    most = MostOnceBalanced(tiles, slots);
    tiles = Balanced(job, tiles);
  }
  const TileWork list = [=](Context& context, const Relation& lefts, const Relation& rights,
                            const PairFilter& passes) {
    return FirstPairs(context, lefts, rights, passes, most);
  };
  Shards pairs = CompactTo(job, OnEachTile(job, tiles, most, list), slots);
  if (balances || tiles.grid.right_slices > 1) {
    const size_t left_number = tiles.left.shape.columns.size() - 1;
    pairs = SortUnique(job, pairs, {{left_number}, {pair.columns.size() - 1}});
  }
  return ColumnsOf(job, pairs, AllButNumbers(tiles));
}

Shards WholeProduct(Job& job, const Shards& left, const Shards& right, const TileFilter& filter) {
  const size_t slots = left.slots * right.slots;
  RequireSlotsFit(slots);
  return ListPairs(job, TilesOf(job, left, right, GridFor(job, left, right, slots), filter), slots);
}

Shards CountedProduct(Job& job, const Shards& left, const Shards& right, const TileFilter& filter) {
  const Tiles tiles = TilesOf(job, left, right, GridFor(job, left, right), filter);
  const size_t slots = RevealSlots(job, tiles, left, right);
  const Grid finer = GridFor(job, left, right, slots);
  return ListPairs(
      job, finer.tiles() == tiles.grid.tiles() ? tiles : TilesOf(job, left, right, finer, filter),
      slots);
}

}  // namespace

Shards Product(Job& job, const Shards& left, const Shards& right, const TileFilter& filter) {
  const auto is_small = [&](Server& server) {
    return IsSmallProduct(server.context(), Outline(job, left), Outline(job, right)) ? 1 : 0;
  };
  Shards pairs = !filter || job.DecideOne(is_small) != 0
                     ? WholeProduct(job, left, right, filter)
                     : CountedProduct(job, Keep(job, left), Keep(job, right), filter);
  pairs.shape.order = left.shape.order;
  return pairs;
}

Shards WithPartners(Job& job, const Shards& left, const Shards& right, const TileFilter& filter) {
  const Tiles tiles = TilesOf(job, left, right, GridFor(job, left, right), filter);
  const TileWork test = [](Context& context, const Relation& lefts, const Relation& rights,
                           const PairFilter& passes) {
    return Relation{{lefts.columns.back()}, HasPartner(context, lefts, rights, passes), false, {}};
  };
  return OnEachTile(job, tiles, tiles.left.cut.slots_each, test);
}

}  // namespace tacit::cluster
