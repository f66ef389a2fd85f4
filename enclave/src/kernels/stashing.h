// Searches the headers of an ORAM's stash.
// Leaks: the sizes and the pointers. Cost: O(count).
#pragma once

#include <cstddef>

#include "platform/limits.h"

namespace tacit {

// Words are below 2^31, unless they are ids, and `count` is a multiple of kBlockRows.
struct StashingKernels {
  // The least XOR of `leaf` with one of the leaves.
  Word (*least_distance)(const Word* leaves, size_t count, Word leaf);
  // Sets the mask of one word that equals `sought`, if the mask `wanted` is set, and clears all the
  // others. Gives a mask for whether it set one.
  Word (*mark_one)(const Word* words, size_t count, Word sought, Word wanted, Word* masks);
  // Puts a word in each place whose mask is set.
  void (*fill_marked)(Word* words, size_t count, Word word, const Word* masks);
};

}  // namespace tacit
