// Numbers that are packed by bit: plane b holds bit b of 32 numbers in each word.
// Leaks: the numbers of rows and planes. Cost: O(n).
#pragma once

#include <cstddef>

#include "kernels/tile.h"

namespace tacit {

constexpr size_t kSliceRows = 32;

// The numbers from `first` up to `end`. If the mask `wraps` is set, it goes on from the greatest
// number to zero, and equal ends then stand for all numbers.
struct NumberRun {
  Word first;
  Word end;
  Word wraps;
};

struct SliceKernels {
  // Of kSliceRows planes. In each row, bit b of plane p trades places with bit p of plane b.
  void (*transpose)(Tile tile);
  // Sets the bits of `found` whose numbers are in the run.
  void (*mark_run)(ConstTile slices, NumberRun run, Word* found);
};

}  // namespace tacit
