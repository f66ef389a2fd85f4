#include "passes/expansion.h"

#include <algorithm>
#include <vector>

#include "kernels/moving.h"
#include "kernels/routing.h"
#include "passes/chunks.h"
#include "passes/compaction.h"
#include "passes/masks.h"
#include "passes/network.h"
#include "passes/sharing.h"
#include "passes/splice.h"

namespace tacit {
namespace {

// Scatters routes over the first `count` tiles. One stage hands rows to the last power of two of
// tiles, which are a ring, and the rest are done recursively.
void Scatter(Context& context, const Network& network, size_t count) {
  const size_t ring = PowerOfTwoUp(count + 1) / 2;
  const size_t rest = count - ring;
  const auto origin = static_cast<Word>(rest * kChunkRows);
  const auto& kernels = context.kernels<RoutingKernels>();
  // Less the origin, a destination among the rest is negative. This looks at the sign, inverted.
  constexpr size_t kSignBit = Log2Up(kMaxSlots);
  network.PairUp(0, rest, ring, [&](const Tile* legs, size_t leg_count, size_t /*stride*/) {
    kernels.route_across(Routing::kScatter, legs, leg_count, kSignBit,
                         origin + (Word{1} << kSignBit));
  });
  const auto across = [&](const Tile* legs, size_t leg_count, size_t stride) {
    kernels.route_across(Routing::kScatter, legs, leg_count, Log2Up(stride * kChunkRows), origin);
  };
  context.ParallelFor(rest == 0 ? 1 : 2, [&](size_t second) {
    if (second == 1) return Scatter(context, network, rest);
    return network.Butterfly(rest, ring, true, across, [&](Tile tile, size_t /*index*/) {
      kernels.route(Routing::kScatter, tile);
    });
  });
}

// The mask of the slots that the occupied rows of `places` name.
Plane MarkPlaces(Context& context, const Plane& occupied, const Plane& places, size_t slots) {
  const Pieces routes = {
      Piece::All(And(context, Apply(context, WordOp::kOr, places, kTopBit), occupied))};
  const Network network(context, 1, slots);
  network.OnEachTile([&](Tile tile, size_t index) {
    Word* words = tile.planes[0];
    std::fill(words + ReadPieces(routes, index * kChunkRows, tile.rows, words), words + tile.rows,
              0);
  });
  Scatter(context, network, network.tiles());
  return Negative(context, network.Prefix(slots)[0]);
}

}  // namespace

Planes Spreader::Run(const Planes& planes) const {
  Context& context = course_.context();
  if (planes.empty() || planes[0].rows() == 0) {
    return Planes(planes.size(), Plane::Filled(context.pool(), course_.rows(), 0));
  }
  const size_t ring_rows =
      PowerOfTwoUp(std::max(kBlockRows, std::min(planes[0].rows(), course_.rows())));
  const std::vector<Course::Block> blocks = course_.Blocks(ring_rows);
  Planes results = AllocatePlanes(context.pool(), planes.size(), course_.rows());
  ShareIfLarge(context, planes.size() * blocks.size(), planes.size() * course_.rows(),
               [&](size_t task) {
                 const size_t plane = task / blocks.size();
                 Spread(planes[plane], blocks[task % blocks.size()], ring_rows, results[plane]);
               });
  return results;
}

void Spreader::Spread(const Plane& plane, Course::Block block, size_t ring_rows,
                      const Plane& result) const {
  const size_t tile_rows = course_.tile_rows();
  const size_t near_rows = std::min(ring_rows, tile_rows);
  const Word end = course_.PlaceOf(block.first) + static_cast<Word>(block.tiles * kChunkRows);
  // The plane is wound onto the ring, as far as the last place that the block might want.
  const auto whole = [&](Word* words, size_t tile) {
    const size_t reach = std::min(plane.chunking().chunks(), block.first + block.tiles);
    for (size_t chunk = tile; chunk < reach; chunk += block.tiles) {
      const ReadPins in(plane, chunk);
      if (chunk != tile) {
        course_.context().kernels<MovingKernels>().copy_between(
            in[0], words, tile_rows, 0, end - static_cast<Word>(chunk * kChunkRows));
        continue;
      }
      for (size_t row = 0; row < tile_rows; row += near_rows) {
        std::copy_n(in[0], near_rows, words + row);
      }
    }
  };
  const auto within = [&](Word* words, size_t tile) {
    course_.kernels().spread(words, Course::OfTile(course_, block.first + tile).words(), tile_rows,
                             near_rows);
  };
  course_.Run(block, result, block.first, within, whole);
}

Planes ExpandPlanes(Context& context, const Plane& keep, const Plane& places, const Planes& planes,
                    size_t slots) {
  if (slots == 0) return AllocatePlanes(context.pool(), planes.size(), 0);
  const Routed front =
      CompactPlanes(context, keep, Joined({places}, planes), std::min(slots, keep.rows()));
  return Spreader(context, MarkPlaces(context, front.occupied, front.planes[0], slots))
      .Run(From(front.planes, 1));
}

}  // namespace tacit
