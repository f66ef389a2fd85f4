// Exact sums by group.
// Leaks: the numbers of rows, planes and groups.
#pragma once

#include <cstddef>

#include "kernels/tile.h"

namespace tacit {

// In all the values of one call.
constexpr size_t kMostSummedPlanes = 12;

struct SummingKernels {
  // As FoldingKernels::reduce, for each of `values` tiles with the same rows, and for up to
  // kMinRevealedSize groups. A value is signed, and its sum has one plane more.
  // Cost: O(n g / lanes).
  void (*sum)(const ConstTile* in, size_t values, const Word* groups, const Tile* out);
};

}  // namespace tacit
