// Moves words to and from secret places, by touching all the places that they might be.
// Leaks: the sizes and the pointers.
#pragma once

#include <cstddef>

#include "kernels/tile.h"

namespace tacit {

// A cache line, and the widest vector.
constexpr size_t kLineWords = 16;

struct MovingKernels {
  // Carries `hand` past each block in turn, and swaps it with those whose mask is set. `words` is
  // a multiple of kLineWords. Cost: O(count words).
  void (*swap_along)(Word* hand, Word* const* blocks, const Word* masks, size_t count,
                     size_t words);
  // The same for an empty hand and at most one mask, but it leaves the blocks as they are.
  void (*pick_up)(Word* hand, Word* const* blocks, const Word* masks, size_t count, size_t words);
  // Copies the words from `first` up to `end`, both secret, among `words`. The two arrays may
  // overlap, and have room up to a multiple of kLineWords. Cost: O(words).
  void (*copy_between)(const Word* from, Word* into, size_t words, Word first, Word end);
  // One more than the number of the last row of `live` that has this key, or zero. The rows are
  // exact. Cost: O(n).
  Word (*last_match)(ConstTile keys, const Word* live, const Word* key);
  // The words of a secret row, or zeros if it is past the slack. Cost: O(n).
  void (*read_row)(ConstTile tile, Word row, Word* into);
  // The inverse, which does nothing if the row is past the slack. Cost: O(n).
  void (*write_row)(Tile tile, Word row, const Word* from);
};

}  // namespace tacit
