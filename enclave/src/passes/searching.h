// Looks many keys up among a chunk of sorted rows at most.
// Leaks: the numbers of rows and planes. Cost: O(n m / lanes).
#pragma once

#include "memory/plane.h"
#include "passes/sorting.h"
#include "relation/context.h"

namespace tacit {

// `sorted` is the keys, a mask and then the payload, in order, with the masked rows after the
// others. For each probe it gives a mask of whether a masked row has its key, and then the payload
// of the last that does.
Planes SearchPlanes(Context& context, const Planes& probes, const KeyFlips& flips,
                    const Planes& sorted);

}  // namespace tacit
