// ObliDB's naive select, as a baseline: one ORAM write, real or not, for each row.
#pragma once

#include <cstddef>

#include "passes/compaction.h"

namespace tacit {

// As CompactPlanes, for at least one slot. It falls back on that if a stash overflows.
// Leaks: the numbers of rows, slots and planes, random leaves, and whether a stash overflowed.
// Cost: O(n log slots), with an ORAM's constants.
Routed NaiveSelect(Context& context, const Plane& keep, const Planes& planes, size_t slots);

}  // namespace tacit
