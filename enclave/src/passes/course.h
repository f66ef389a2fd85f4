// The course of kernels/rings.h for a whole mask, which any number of planes then follow.
// Leaks: the numbers of rows.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "kernels/rings.h"
#include "memory/plane.h"
#include "relation/context.h"

namespace tacit {

class Course {
 public:
  // A power of two of tiles, which make one ring.
  struct Block {
    size_t first;
    size_t tiles;
  };

  // Keeps one tile's course in memory.
  class OfTile {
   public:
    OfTile(const Course& course, size_t tile);
    const Word* words() const { return pins_[0] + offset_; }

   private:
    const ReadPins pins_;
    const size_t offset_;
  };

  // Called with a tile's words, and its position in its ring.
  using TileWork = std::function<void(Word* words, size_t tile)>;

  // In gathering, the first `skip` marked rows are dropped, and all past the next `end`.
  Course(Context& context, Flow flow, const Plane& marks, size_t skip = 0, size_t end = 0);

  Context& context() const { return context_; }
  const RingKernels& kernels() const { return kernels_; }
  size_t rows() const { return chunking_.rows; }
  size_t tile_rows() const { return chunking_.page_words(); }
  // Secret: the place at which a tile begins. In gathering, the tile after the last has one too.
  Word PlaceOf(size_t tile) const { return places_[tile]; }

  // All the tiles in order, in rings of up to so many rows. The short ones come first, since a
  // block can hold no place past its own last row.
  std::vector<Block> Blocks(size_t ring_rows) const;

  // The stages between a block's tiles, which are in `ring` from its chunk `first_chunk` on.
  // `within` does each tile's own stages, and `whole` has each tile while the ring is one.
  void Run(Block block, const Plane& ring, size_t first_chunk, const TileWork& within,
           const TileWork& whole) const;

 private:
  struct Job;

  void Run(const Job& job, size_t first, size_t tiles) const;

  Context& context_;
  const RingKernels& kernels_;
  const Flow flow_;
  const Chunking chunking_;
  const Plane words_;
  std::vector<Word> places_;
};

}  // namespace tacit
