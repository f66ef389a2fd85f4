// Columns as the plain list of planes that a network moves. NULL masks travel as single bits.
// Leaks: the slots, the widths and which columns are nullable. Cost: O(n).
#pragma once

#include <vector>

#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

// The masks come first, the first column's in the top bit.
Planes PackColumns(Context& context, const std::vector<Column>& columns);

// The planes that it gives.
size_t CountPacked(const std::vector<Column>& columns);

// Columns shaped like those that were packed.
std::vector<Column> UnpackColumns(Context& context, const Planes& planes,
                                  std::vector<Column> shapes);

}  // namespace tacit
