// Bitonic sorting, in place. A tile has a power of two of rows, kBlockRows at least. Rows compare
// by their first `keys` planes, each as a signed integer.
// Leaks: the numbers of rows, planes and keys.
#pragma once

#include <cstddef>

#include "kernels/tile.h"

namespace tacit {

struct BitonicKernels {
  // Cost: O(n log² n).
  void (*sort)(Tile tile, size_t keys, bool descending);
  // Sorts a bitonic sequence. Cost: O(n log n).
  void (*merge)(Tile tile, size_t keys, bool descending);
  // The first stage of that across two tiles, or the first two across four. Cost: O(n).
  void (*merge_across)(const Tile* legs, size_t leg_count, size_t keys, bool descending);
};

}  // namespace tacit
