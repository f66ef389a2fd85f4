// The working copy that a sorting or routing network rearranges: a whole number of equal tiles.
// Leaks: the slots and the planes.
#pragma once

#include <cstddef>
#include <functional>

#include "kernels/tile.h"
#include "memory/plane.h"
#include "relation/context.h"

namespace tacit {

class Network {
 public:
  // Called with two or four tiles, and the number of tiles from each to the next.
  using AcrossKernel = std::function<void(const Tile* legs, size_t leg_count, size_t stride)>;
  using TileKernel = std::function<void(Tile tile, size_t index)>;

  // With room for `rows` rows.
  Network(Context& context, size_t planes, size_t rows);

  size_t tiles() const { return planes_[0].chunking().chunks(); }
  size_t tile_rows() const { return planes_[0].chunking().page_words(); }
  // The first rows of each plane.
  Planes Prefix(size_t rows) const;

  void OnTile(size_t index, const TileKernel& kernel) const;
  void OnEachTile(const TileKernel& kernel) const;
  // Pairs each of `count` tiles from `first` with the tile `stride` after it.
  void PairUp(size_t first, size_t count, size_t stride, const AcrossKernel& kernel) const;
  // All the stages of a butterfly over a power of two of tiles, depth first.
  void Butterfly(size_t first, size_t count, bool widest_first, const AcrossKernel& across,
                 const TileKernel& within) const;

 private:
  void Across(size_t first, size_t count, size_t stride, size_t leg_count,
              const AcrossKernel& kernel) const;

  Context& context_;
  Planes planes_;
};

// Fills a tile with zeros.
void Clear(Tile tile);

// A network pins four tiles a thread, so wide rows pass through it a share at a time, each time
// with the same `leaders` that decide the moves. `run` gets the first and the count of the
// followers in a share, and returns the leaders and then those. So does this, for all of them.
Planes InShares(Context& context, size_t leaders, size_t followers,
                const std::function<Planes(size_t first, size_t count)>& run);

}  // namespace tacit
