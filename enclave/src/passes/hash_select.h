// ObliDB's hash select, as a baseline: each row is offered to the slots of two buckets that its
// number names. A bucket takes a block of rows at once, so that vectors can do the work.
#pragma once

#include <cstddef>

#include "passes/compaction.h"

namespace tacit {

// As CompactPlanes, for at least one slot. If more rows are kept, any of them may be lost.
// Whether a row found no room depends on which are kept, so nobody asks: all such rows are routed
// beside the table, and a sort of both restores the order.
// Leaks: the numbers of rows, slots and planes. Cost: O(n log slots + slots log² slots).
Routed HashSelect(Context& context, const Plane& keep, const Planes& planes, size_t slots);

}  // namespace tacit
