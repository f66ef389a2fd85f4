#include "passes/network.h"

#include <algorithm>
#include <array>
#include <optional>

#include "passes/chunks.h"

namespace tacit {

Network::Network(Context& context, size_t planes, size_t rows)
    : context_(context),
      planes_(AllocatePlanes(context.pool(), planes, RoundUp(rows, Chunking{rows}.page_words()))) {}

Planes Network::Prefix(size_t rows) const {
  Planes prefix;
  for (const Plane& plane : planes_) prefix.push_back(plane.Prefix(rows));
  return prefix;
}

void Network::OnTile(size_t index, const TileKernel& kernel) const {
  const WritePins pins(planes_, index);
  kernel(AsTile(pins, tile_rows()), index);
}

void Network::OnEachTile(const TileKernel& kernel) const {
  context_.ParallelFor(tiles(), [&](size_t index) { OnTile(index, kernel); });
}

void Network::PairUp(size_t first, size_t count, size_t stride, const AcrossKernel& kernel) const {
  Across(first, count, stride, 2, kernel);
}

void Network::Butterfly(size_t first, size_t count, bool widest_first, const AcrossKernel& across,
                        const TileKernel& within) const {
  if (count == 1) return OnTile(first, within);
  // A stage on its own goes where the tiles are fewest, and so nearest to the cache.
  const size_t leg_count = count == 2 ? 2 : 4;
  const size_t stride = count / leg_count;
  if (widest_first) Across(first, stride, stride, leg_count, across);
  context_.ParallelFor(leg_count, [&](size_t leg) {
    Butterfly(first + leg * stride, stride, widest_first, across, within);
  });
  if (!widest_first) Across(first, stride, stride, leg_count, across);
}

void Network::Across(size_t first, size_t count, size_t stride, size_t leg_count,
                     const AcrossKernel& kernel) const {
  context_.ParallelFor(count, [&](size_t index) {
    std::array<std::optional<WritePins>, 4> pins;
    std::array<Tile, 4> legs{};
    for (size_t leg = 0; leg < leg_count; ++leg) {
      legs[leg] = AsTile(pins[leg].emplace(planes_, first + index + leg * stride), tile_rows());
    }
    kernel(legs.data(), leg_count, stride);
  });
}

void Clear(Tile tile) {
  for (size_t plane = 0; plane < tile.count; ++plane) std::fill_n(tile.planes[plane], tile.rows, 0);
}

Planes InShares(Context& context, size_t leaders, size_t followers,
                const std::function<Planes(size_t first, size_t count)>& run) {
  constexpr size_t kMostPlanes = 32;
  // A quarter of the budget, which leaves room for the leaders and for other statements.
  const size_t bytes_per_plane = 4 * context.threads() * kChunkRows * sizeof(Word);
  const size_t affordable = context.pool().budget_bytes() / 4 / bytes_per_plane;
  const size_t largest = std::max(leaders, std::min(kMostPlanes, affordable));
  const size_t share = followers == 0 ? 0 : DivideUp(followers, DivideUp(followers, largest));
  Planes result = run(0, share);
  for (size_t first = share; first < followers; first += share) {
    result =
        Joined(std::move(result), From(run(first, std::min(share, followers - first)), leaders));
  }
  return result;
}

}  // namespace tacit
