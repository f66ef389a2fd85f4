// ORDER BY.
#pragma once

#include <vector>

#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

// Keeps the number of slots, and does nothing if the rows are known to be in this order. Ties fall
// in an order that depends on the input alone.
// Leaks: the slots and the widths. Cost: O(n log² n).
Relation Sort(Context& context, const Relation& rows, const std::vector<SortKey>& keys);

}  // namespace tacit
