// ObliDB's small select, which fills a buffer in each pass over the rows. There the buffer is
// hidden memory. Here each block of rows is routed to its places, and laid over all of it.
#pragma once

#include <cstddef>

#include "passes/compaction.h"

namespace tacit {

// As CompactPlanes, for at least one slot and no more than there are rows.
// Leaks: the numbers of rows, slots and planes. Cost: O(n log slots) for each chunk of slots.
Routed SmallSelect(Context& context, const Plane& keep, const Planes& planes, size_t slots,
                   size_t skip = 0);

}  // namespace tacit
