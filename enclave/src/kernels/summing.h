// Exact sums by group.
// Leaks: the numbers of rows, planes and groups.
#pragma once

#include <cstddef>

#include "kernels/tile.h"

namespace tacit {

// No exact type has more words.
constexpr size_t kMostSummedPlanes = 4;

struct SummingKernels {
  // As FoldingKernels::reduce with kSum, for up to kMinRevealedSize groups. Cost: O(n g / lanes).
  void (*sum)(ConstTile in, const Word* groups, Tile out);
};

}  // namespace tacit
