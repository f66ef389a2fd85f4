// Segmented scans and reductions. A tile's planes together hold one value, the top word first.
// Leaks: the numbers of rows, planes and groups.
#pragma once

#include <cstddef>

#include "kernels/tile.h"

namespace tacit {

// How two values combine. But for kFirst, zero is the identity.
enum class Fold {
  kFirst,     // The earlier one.
  kSum,       // As integers, wrapping.
  kMax,       // As unsigned integers.
  kFloatSum,  // As REAL (one plane) or DOUBLE PRECISION (two).
  kOr,        // Bit by bit.
  kMoments,   // Four doubles: a count, the means of x and y, and their co-moment.
};

struct FoldingKernels {
  // Gives each row the fold of the rows from the last of `heads` at or before it, up to itself.
  // Rows before any head begin from `carry`. Cost: O(n).
  void (*scan)(Fold fold, ConstTile in, const Word* heads, const Word* carry, Tile out);
  // Folds the rows whose word in `groups` is g into row g of `out`, for each row of `out`. Only the
  // exact rows of `in` count. kSum takes signed values and gives one plane more. Cost: O(n g).
  void (*reduce)(Fold fold, ConstTile in, const Word* groups, Tile out);

  // Folds each row of `first` with the same row of `second`. Cost: O(n).
  void (*combine)(Fold fold, ConstTile first, ConstTile second, Tile out);
};

}  // namespace tacit
