// Compares every row's key with every one of a few others.
// Leaks: the numbers of rows and planes.
#pragma once

#include <cstddef>

#include "kernels/tile.h"

namespace tacit {

constexpr size_t kFewGroups = kMinRevealedSize;

struct MatchingKernels {
  // `build` has the probe's key planes, a mask of its live rows, then any payload; its rows are
  // exact. For each probe row, `answers` has the number of live build rows with its key, then
  // their payloads ORed. This adds to them. Cost: O(n m).
  void (*all_pairs)(ConstTile probe, ConstTile build, Tile answers);
  // Finds up to kFewGroups different keys among the exact rows of `live`. `found` gets their key
  // planes and then a mask of its rows that are in use. `groups` gets each row's place there, or
  // all ones if it is dead or found no room. Cost: O(n kFewGroups).
  void (*find_groups)(ConstTile keys, const Word* live, Tile found, Word* groups);
};

}  // namespace tacit
