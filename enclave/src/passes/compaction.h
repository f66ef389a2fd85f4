// Order-preserving compaction, and its inverse.
// Leaks: the numbers of rows and planes. Cost: O(n log n).
#pragma once

#include <cstddef>
#include <vector>

#include "memory/plane.h"
#include "relation/context.h"

namespace tacit {

struct Routed {
  Plane occupied;  // A mask. The other rows' words are unspecified.
  Planes planes;
};

// Of planes whose first holds routes, as in kernels/routing.h.
Routed FromRoutes(Context& context, const Planes& routed);

// Secret: for each chunk, the rows of the mask `keep` before it, less `skip`.
std::vector<Word> FirstPlaces(Context& context, const Plane& keep, size_t skip);

// `slots` rows: those of the mask `keep` in their order, but for the first `skip`.
Routed CompactPlanes(Context& context, const Plane& keep, const Planes& planes, size_t slots,
                     size_t skip = 0);

// `slots` rows, with each row of the mask `keep` at its word of `places`. Those rise from one such
// row to the next, and are below `slots`.
Routed ExpandPlanes(Context& context, const Plane& keep, const Plane& places, const Planes& planes,
                    size_t slots);

}  // namespace tacit
