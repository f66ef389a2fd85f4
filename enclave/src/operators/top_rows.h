// ORDER BY under a LIMIT.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

// As Sort, but it may leave out all but the first `count` live rows, and then their slots too. Ties
// keep the order of the input, so every count gives a start of the same list.
// Leaks: the slots, the widths and the count. Cost: O(n log² count) for a small count.
Relation TopRows(Context& context, const Relation& rows, const std::vector<SortKey>& keys,
                 uint64_t count);

}  // namespace tacit
