#include "passes/least_rows.h"

#include <algorithm>
#include <array>
#include <vector>

#include "kernels/bitonic.h"
#include "passes/chunks.h"
#include "passes/masks.h"
#include "passes/splice.h"

namespace tacit {
namespace {

// A shorter run would cost more in calls than it saves in stages.
constexpr size_t kLeastRunRows = 256;

// The least `run_rows` of some rows, in order. Each run in turn is sorted downwards beside those so
// far, and the lesser of each pair are then bitonic.
Planes LeastOf(Context& context, const Planes& keys, const KeyFlips& flips, size_t first,
               size_t end, size_t run_rows) {
  const auto& kernels = context.kernels<BitonicKernels>();
  const auto flip = [&](Word* words, size_t plane) {
    context.kernels<WordKernels>().apply_constant(WordOp::kXor, words, flips[plane], words,
                                                  run_rows);
  };
  Planes least = AllocatePlanes(context.pool(), keys.size(), run_rows);
  const Planes next = AllocatePlanes(context.pool(), keys.size(), run_rows);
  const WritePins least_pins(least, 0);
  const WritePins next_pins(next, 0);
  const std::array runs{AsTile(least_pins, run_rows), AsTile(next_pins, run_rows)};
  for (size_t row = first; row < end; row += run_rows) {
    context.RequireNotCanceled();
    const Tile run = runs[row == first ? 0 : 1];
    const size_t rows = std::min(run_rows, end - row);
    for (size_t plane = 0; plane < keys.size(); ++plane) {
      keys[plane].Read(row, rows, run.planes[plane]);
      flip(run.planes[plane], plane);
      std::fill(run.planes[plane] + rows, run.planes[plane] + run_rows, ~kTopBit);
    }
    kernels.sort(run, keys.size(), row != first);
    if (row == first) continue;
    kernels.merge_across(runs.data(), runs.size(), keys.size(), false);
    kernels.merge(runs[0], keys.size(), false);
  }
  for (size_t plane = 0; plane < keys.size(); ++plane) flip(least_pins[plane], plane);
  return least;
}

}  // namespace

Planes LeastRows(Context& context, const Planes& keys, const KeyFlips& flips, size_t count) {
  const size_t rows = keys[0].rows();
  const size_t run_rows = PowerOfTwoUp(std::max(count, kLeastRunRows));
  const size_t stretch = RoundUp(DivideUp(rows, 2 * context.threads()), kChunkRows);
  std::vector<Planes> parts(DivideUp(rows, stretch));
  context.ParallelFor(parts.size(), [&](size_t part) {
    parts[part] = LeastOf(context, keys, flips, part * stretch,
                          std::min(rows, (part + 1) * stretch), run_rows);
  });
  Planes least(keys.size());
  for (size_t plane = 0; plane < keys.size(); ++plane) {
    Pieces pieces;
    for (const Planes& part : parts) pieces.push_back(Piece::All(part[plane]));
    least[plane] = Splice(context, pieces);
  }
  if (parts.size() > 1) least = LeastOf(context, least, flips, 0, least[0].rows(), run_rows);
  for (Plane& plane : least) plane = plane.Prefix(count);
  return least;
}

}  // namespace tacit
