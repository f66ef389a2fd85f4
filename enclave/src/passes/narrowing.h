// Cuts a long run of sorted rows down to the parts in which a few keys could lie.
// Leaks: the numbers of rows and planes, and the stride.
#pragma once

#include <cstddef>

#include "memory/plane.h"
#include "passes/sorting.h"
#include "relation/context.h"

namespace tacit {

// Both inputs begin with their keys, and are in order. Gives `stride` rows for each probe, in order
// too, among which is the last row whose key is at most that probe's. Rows to spare repeat the last
// one kept, or are zeros. `stride` is a power of two, a chunk's rows at most.
// Cost: one compaction, and a merge of the probes with one row in `stride`.
Planes NarrowTo(Context& context, const Planes& sorted, const Planes& probes, const KeyFlips& flips,
                size_t stride);

}  // namespace tacit
