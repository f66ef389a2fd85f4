#include "passes/narrowing.h"

#include <algorithm>
#include <vector>

#include "passes/chunks.h"
#include "passes/compaction.h"
#include "passes/masks.h"
#include "passes/scans.h"
#include "passes/splice.h"
#include "platform/sizes.h"

namespace tacit {
namespace {

// The first row of each block of `stride`.
Planes Pivots(Context& context, const Planes& planes, size_t stride) {
  const Chunking chunking{planes[0].rows()};
  Planes pivots = AllocatePlanes(context.pool(), planes.size(), DivideUp(chunking.rows, stride));
  context.ParallelFor(planes.size(), [&](size_t plane) {
    std::vector<Word> some(kChunkRows / stride);
    for (size_t chunk = 0; chunk < chunking.chunks(); ++chunk) {
      const ReadPins in(planes[plane], chunk);
      const size_t count = DivideUp(chunking.RowsIn(chunk), stride);
      for (size_t i = 0; i < count; ++i) some[i] = in[0][i * stride];
      pivots[plane].Write(chunk * some.size(), count, some.data());
    }
  });
  return pivots;
}

// The mask of the pivots that a probe directly follows. A probe comes after a pivot with its key.
Plane Followed(Context& context, const Planes& pivots, const Planes& probes, KeyFlips flips) {
  const auto tagged = [&](const Planes& keys, Word tag) {
    return Joined(keys, {Plane::Filled(context.pool(), keys[0].rows(), tag)});
  };
  // This makes a probe's tag the greatest word, as a network's padding is.
  flips.push_back(kUnsignedOrder);
  const Plane is_probe =
      MergePlanes(context, tagged(pivots, 0), tagged(probes, kAllOnes), flips).back();
  const Compactor to_pivots(context, Apply(context, WordOp::kXor, is_probe, kAllOnes),
                            pivots[0].rows());
  return to_pivots.Run({Next(context, is_probe, 0)})[0];
}

Plane Stretched(Context& context, const Plane& blocks, size_t stride, size_t rows) {
  return MapChunks(context, rows, {}, [&](ConstTile in, Word* out, size_t chunk) {
    std::vector<Word> some(DivideUp(in.rows, stride));
    blocks.Read(chunk * kChunkRows / stride, some.size(), some.data());
    for (size_t i = 0; i < some.size(); ++i) {
      std::fill_n(out + i * stride, std::min(stride, in.rows - i * stride), some[i]);
    }
  });
}

}  // namespace

Planes NarrowTo(Context& context, const Planes& sorted, const Planes& probes, const KeyFlips& flips,
                size_t stride) {
  const Planes pivots = Pivots(context, Slice(sorted, 0, flips.size()), stride);
  const Plane wanted =
      Stretched(context, Followed(context, pivots, probes, flips), stride, sorted[0].rows());
  const Compactor compactor(context, wanted, stride * probes[0].rows());
  return FillForward(context, compactor.Occupied(), compactor.Run(sorted));
}

}  // namespace tacit
