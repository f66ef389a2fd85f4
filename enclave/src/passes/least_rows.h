// The first few rows of a sort, without the rest.
// Leaks: the numbers of rows and planes, and the count.
#pragma once

#include <cstddef>

#include "passes/sorting.h"

namespace tacit {

constexpr size_t kMostLeastRows = kChunkRows / 2;

// The `count` least rows, in order, where that is from 1 to kMostLeastRows and no more than there
// are. All the planes are the key. Cost: O(n log² count).
Planes LeastRows(Context& context, const Planes& keys, const KeyFlips& flips, size_t count);

}  // namespace tacit
