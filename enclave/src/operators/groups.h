// Where runs of equal keys begin and end.
#pragma once

#include <cstddef>
#include <vector>

#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

// Masks of the live rows whose keys differ from those of the previous, or the next, live row. NULLs
// are equal here. The rows' order must begin with these columns, in any sequence.
// Leaks: the slots and the keys' widths. Cost: O(n).
Plane FirstOfEachGroup(Context& context, const Relation& rows, const std::vector<size_t>& keys);
Plane LastOfEachGroup(Context& context, const Relation& rows, const std::vector<size_t>& keys);

// Whether two live rows have equal keys. It sorts the keys if they are not in order.
// Leaks: the slots and the keys' widths. Cost: O(n), or that of the sort.
SecretBool HasDuplicates(Context& context, const Relation& rows, const std::vector<size_t>& keys);

}  // namespace tacit
