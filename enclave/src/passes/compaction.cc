#include "passes/compaction.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "kernels/routing.h"
#include "passes/chunks.h"
#include "passes/masks.h"
#include "passes/network.h"
#include "passes/splice.h"

namespace tacit {
namespace {

// Routes over the first `count` tiles. Gathering is the ORCompact of Sasy, Johnson and Goldberg:
// the last power of two of tiles is gathered as a ring, the rest recursively, and one more stage
// hands rows from the ring to the rest. Scattering is the same backwards.
void Route(Context& context, const Network& network, Routing routing, size_t count,
           const Network::TileKernel& within) {
  const size_t ring = PowerOfTwoUp(count + 1) / 2;
  const size_t rest = count - ring;
  const auto origin = static_cast<Word>(rest * kChunkRows);
  const auto& kernels = context.kernels<RoutingKernels>();
  const auto hand_over = [&] {
    // Less the origin, a destination among the rest is negative. This looks at the sign, inverted.
    constexpr size_t kSignBit = Log2Up(kMaxSlots);
    network.PairUp(0, rest, ring, [&](const Tile* legs, size_t leg_count, size_t /*stride*/) {
      kernels.route_across(routing, legs, leg_count, kSignBit, origin + (Word{1} << kSignBit));
    });
  };
  const auto across = [&](const Tile* legs, size_t leg_count, size_t stride) {
    kernels.route_across(routing, legs, leg_count, Log2Up(stride * kChunkRows), origin);
  };
  if (routing == Routing::kScatter) hand_over();
  context.ParallelFor(rest == 0 ? 1 : 2, [&](size_t second) {
    if (second == 1) return Route(context, network, routing, rest, within);
    return network.Butterfly(rest, ring, routing == Routing::kScatter, across, within);
  });
  if (routing == Routing::kGather) hand_over();
}

// Copies a chunk of the planes to all of a tile's planes but the first.
void FillPayload(const Planes& planes, size_t chunk, Tile tile) {
  for (size_t plane = 0; plane < planes.size(); ++plane) {
    ReadPieces({Piece::All(planes[plane])}, chunk * kChunkRows, tile.rows, tile.planes[plane + 1]);
  }
}

// A small result is gathered from each block of the input in turn, and the blocks are overlaid.
// That costs O(n log slots), and stays in the cache.
class Compactor {
 public:
  Compactor(Context& context, const Plane& keep, size_t slots, size_t skip)
      : context_(context),
        kernels_(context.kernels<RoutingKernels>()),
        keep_(keep),
        slots_(slots),
        first_places_(FirstPlaces(context, keep, skip)) {
    const size_t block_rows = PowerOfTwoUp(std::max(slots, kChunkRows));
    block_rows_ = 2 * block_rows <= keep.rows() ? block_rows : std::max(keep.rows(), slots);
  }

  // The routes, then the planes.
  Planes Run(const Planes& planes) const {
    constexpr size_t kBlocksPerTask = 4;
    constexpr size_t kMostTasks = 16;
    const size_t blocks = std::max<size_t>(1, DivideUp(keep_.rows(), block_rows_));
    const size_t tasks = std::min(DivideUp(blocks, kBlocksPerTask), kMostTasks);
    std::vector<std::optional<Network>> results(tasks);
    context_.ParallelFor(tasks, [&](size_t task) {
      const Network& result = results[task].emplace(context_, planes.size() + 1, block_rows_);
      Gather(planes, task, result);
      if (task + tasks >= blocks) return;
      const Network next(context_, planes.size() + 1, block_rows_);
      for (size_t block = task + tasks; block < blocks; block += tasks) {
        Gather(planes, block, next);
        Overlay(next, result);
      }
    });
    for (size_t task = 1; task < tasks; ++task) Overlay(*results[task], *results[0]);
    return results[0]->Prefix(slots_);
  }

 private:
  void Gather(const Planes& planes, size_t block, const Network& network) const {
    Route(context_, network, Routing::kGather, network.tiles(), [&](Tile tile, size_t index) {
      const size_t chunk = block * network.tiles() + index;
      if (chunk >= first_places_.size()) {
        std::fill_n(tile.planes[0], tile.rows, 0);
        return;
      }
      const ReadPins keep(keep_, chunk);
      kernels_.number(keep[0], keep_.chunking().RowsIn(chunk), first_places_[chunk],
                      static_cast<Word>(slots_), tile.planes[0], tile.rows);
      FillPayload(planes, chunk, tile);
      kernels_.route(Routing::kGather, tile);
    });
  }

  void Overlay(const Network& from, const Network& onto) const {
    context_.ParallelFor(Chunking{slots_}.chunks(), [&](size_t index) {
      from.OnTile(index, [&](Tile source, size_t /*index*/) {
        const ConstTile rows{source.planes, source.count, Chunking{slots_}.RowsIn(index)};
        onto.OnTile(index, [&](Tile target, size_t /*index*/) { kernels_.overlay(rows, target); });
      });
    });
  }

  Context& context_;
  const RoutingKernels& kernels_;
  const Plane& keep_;
  const size_t slots_;
  const std::vector<Word> first_places_;
  size_t block_rows_;
};

Routed NoRows(Context& context, size_t planes) {
  return FromRoutes(context, AllocatePlanes(context.pool(), planes + 1, 0));
}

}  // namespace

Routed FromRoutes(Context& context, const Planes& routed) {
  return {Negative(context, routed[0]), From(routed, 1)};
}

std::vector<Word> FirstPlaces(Context& context, const Plane& keep, size_t skip) {
  std::vector<Word> places;
  auto place = static_cast<Word>(0 - std::min(skip, keep.rows()));
  for (const SecretCount count : CountNonzeroByChunk(context, keep)) {
    places.push_back(place);
    place += count.secret_word();
  }
  return places;
}

Routed CompactPlanes(Context& context, const Plane& keep, const Planes& planes, size_t slots,
                     size_t skip) {
  if (slots == 0) return NoRows(context, planes.size());
  const Compactor compactor(context, keep, slots, skip);
  return FromRoutes(context, InShares(context, 1, planes.size(), [&](size_t first, size_t count) {
                      return compactor.Run(Slice(planes, first, count));
                    }));
}

Routed ExpandPlanes(Context& context, const Plane& keep, const Plane& places, const Planes& planes,
                    size_t slots) {
  if (slots == 0) return NoRows(context, planes.size());
  const Routed front =
      CompactPlanes(context, keep, Joined({places}, planes), std::min(slots, keep.rows()));
  const Pieces routes = {Piece::All(
      And(context, Apply(context, WordOp::kOr, front.planes[0], kTopBit), front.occupied))};
  const auto scatter = [&](size_t first, size_t count) {
    const Planes share = Slice(front.planes, 1 + first, count);
    const Network network(context, 1 + count, slots);
    network.OnEachTile([&](Tile tile, size_t index) {
      Word* words = tile.planes[0];
      std::fill(words + ReadPieces(routes, index * kChunkRows, tile.rows, words), words + tile.rows,
                0);
      FillPayload(share, index, tile);
    });
    Route(context, network, Routing::kScatter, network.tiles(), [&](Tile tile, size_t /*index*/) {
      context.kernels<RoutingKernels>().route(Routing::kScatter, tile);
    });
    return network.Prefix(slots);
  };
  return FromRoutes(context, InShares(context, 1, planes.size(), scatter));
}

}  // namespace tacit
