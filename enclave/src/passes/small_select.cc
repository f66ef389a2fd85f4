#include "passes/small_select.h"

#include <algorithm>
#include <mutex>
#include <vector>

#include "kernels/routing.h"
#include "kernels/selecting.h"
#include "passes/chunks.h"
#include "passes/network.h"

namespace tacit {
namespace {

// As many rows at a time as stay in the first-level cache.
size_t StripeRows(const Planes& input, size_t buffer_rows) {
  constexpr size_t kStripeWords = 4096;
  return std::clamp(PowerOfTwoUp(kStripeWords / input.size() + 1) / 2, buffer_rows,
                    input[0].chunking().page_words());
}

// The input is the mask and then the planes. Threads take a stretch of its chunks each.
void FillBuffer(Context& context, const Planes& input, const std::vector<Word>& first_places,
                size_t filled, size_t wanted, Tile buffer) {
  constexpr size_t kLeastChunks = 4;
  const Chunking chunking = input[0].chunking();
  const size_t stretch = std::max(kLeastChunks, DivideUp(chunking.chunks(), 2 * context.threads()));
  const size_t stripe_rows = StripeRows(input, buffer.rows);
  const auto collect = [&](size_t first, Tile into) {
    const Planes scratch = AllocatePlanes(context.pool(), input.size(), stripe_rows);
    const WritePins scratch_pins(scratch, 0);
    for (size_t chunk = first; chunk < std::min(first + stretch, chunking.chunks()); ++chunk) {
      context.RequireNotCanceled();
      const ReadPins in(input, chunk);
      context.kernels<SelectingKernels>().collect(
          AsTile(in, chunking.RowsIn(chunk)), first_places[chunk] - static_cast<Word>(filled),
          static_cast<Word>(wanted), AsTile(scratch_pins, stripe_rows), into);
    }
  };
  Clear(buffer);
  if (chunking.chunks() <= stretch) return collect(0, buffer);
  std::mutex mutex;
  context.ParallelFor(DivideUp(chunking.chunks(), stretch), [&](size_t task) {
    Network(context, input.size(), buffer.rows).OnTile(0, [&](Tile own, size_t /*index*/) {
      Clear(own);
      collect(task * stretch, own);
      const std::lock_guard lock(mutex);
      context.kernels<RoutingKernels>().overlay({own.planes, own.count, own.rows}, buffer);
    });
  });
}

}  // namespace

Routed SmallSelect(Context& context, const Plane& keep, const Planes& planes, size_t slots,
                   size_t skip) {
  const std::vector<Word> first_places = FirstPlaces(context, keep, skip);
  const auto select = [&](size_t first, size_t count) {
    const Planes input = Joined({keep}, Slice(planes, first, count));
    const Network result(context, input.size(), slots);
    for (size_t pass = 0; pass < result.tiles(); ++pass) {
      result.OnTile(pass, [&](Tile buffer, size_t /*index*/) {
        FillBuffer(context, input, first_places, pass * kChunkRows, Chunking{slots}.RowsIn(pass),
                   buffer);
      });
    }
    return result.Prefix(slots);
  };
  return FromRoutes(context, InShares(context, 1, planes.size(), select));
}

}  // namespace tacit
