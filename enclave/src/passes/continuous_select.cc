#include "passes/continuous_select.h"

#include <algorithm>
#include <vector>

#include "kernels/routing.h"
#include "passes/chunks.h"
#include "passes/network.h"

namespace tacit {
namespace {

// The input is the mask and then the planes. A tile of the ring takes every `tiles`-th chunk.
void WindTile(Context& context, const Planes& input, RowRun run, size_t index, size_t tiles,
              Tile tile) {
  const Chunking chunking = input[0].chunking();
  const auto wind = [&](size_t plane) {
    for (size_t chunk = index; chunk < chunking.chunks(); chunk += tiles) {
      const ReadPins in(input[plane], chunk);
      context.kernels<SelectingKernels>().wind(
          in[0], chunking.RowsIn(chunk),
          (SecretCount(chunk * kChunkRows) - run.first).secret_word(), run.count.secret_word(),
          plane == 0, tile.planes[plane], tile.rows);
    }
  };
  Clear(tile);
  // A few chunks are not worth waking a thread for.
  constexpr size_t kLeastChunks = 8;
  if (chunking.chunks() >= kLeastChunks * tiles) return context.ParallelFor(tile.count, wind);
  for (size_t plane = 0; plane < tile.count; ++plane) wind(plane);
}

}  // namespace

RowRun LocateRun(Context& context, const Plane& live, const Planes& keys, const KeyFlips& flips,
                 KeyEdge lower, KeyEdge upper) {
  const Chunking chunking = live.chunking();
  std::vector<Reach> reaches(chunking.chunks());
  context.ParallelFor(reaches.size(), [&](size_t chunk) {
    const ReadPins live_pins(live, chunk);
    const ReadPins key_pins(keys, chunk);
    reaches[chunk] = context.kernels<SelectingKernels>().locate(
        AsTile(key_pins, chunking.RowsIn(chunk)), flips.data(), live_pins[0], lower, upper);
  });
  SecretCount first(live.rows());
  SecretCount end;
  for (size_t chunk = 0; chunk < reaches.size(); ++chunk) {
    const SecretCount front(reaches[chunk].from_front);
    const SecretCount back(reaches[chunk].from_back);
    const SecretCount start = SecretCount(chunk * kChunkRows + chunking.RowsIn(chunk)) - back;
    end = SecretCount::Select(SecretCount() < front, SecretCount(chunk * kChunkRows) + front, end);
    first = SecretCount::Select((SecretCount() < back) & (start < first), start, first);
  }
  return {first, SecretCount::Select(first < end, end - first, {})};
}

Routed ContinuousSelect(Context& context, const Plane& live, const Planes& planes, RowRun run,
                        size_t slots) {
  const auto& kernels = context.kernels<RoutingKernels>();
  const auto select = [&](size_t first, size_t count) {
    const Planes input = Joined({live}, Slice(planes, first, count));
    const Network ring(context, input.size(), PowerOfTwoUp(slots));
    // Neighbouring rows go to neighbouring places, so no two meet in a gathering butterfly.
    const auto across = [&](const Tile* legs, size_t leg_count, size_t stride) {
      kernels.route_across(Routing::kGather, legs, leg_count, Log2Up(stride * kChunkRows), 0);
    };
    ring.Butterfly(0, ring.tiles(), false, across, [&](Tile tile, size_t index) {
      WindTile(context, input, run, index, ring.tiles(), tile);
      kernels.route(Routing::kGather, tile);
    });
    return ring.Prefix(slots);
  };
  return FromRoutes(context, InShares(context, 1, planes.size(), select));
}

}  // namespace tacit
