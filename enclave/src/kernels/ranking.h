// Finds a secret place among rows that are in order, by looking at all of them.
// Leaks: the sizes and the pointers. Cost: O(n).
#pragma once

#include <cstddef>

#include "kernels/tile.h"

namespace tacit {

// `end` is secret, and rows from there on do not count. Words compare as unsigned.
struct RankingKernels {
  // The rows that come before a key, and with the mask `ties` those that equal it too.
  Word (*count_before)(ConstTile keys, Word end, const Word* key, Word ties);
  Word (*sum)(const Word* words, size_t rows, Word end);
  // The rows up to which, themselves included, the words add up to `most` or less.
  Word (*count_within)(const Word* words, size_t rows, Word end, Word most);
};

}  // namespace tacit
