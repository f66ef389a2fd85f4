// Order-preserving compaction.
// Leaks: the numbers of rows and planes. Cost: O(n log slots).
#pragma once

#include <cstddef>
#include <vector>

#include "memory/plane.h"
#include "passes/course.h"
#include "relation/context.h"

namespace tacit {

struct Routed {
  Plane occupied;  // A mask. The other rows' words are unspecified.
  Planes planes;
};

// Of planes whose first holds routes, as in kernels/routing.h.
Routed FromRoutes(Context& context, const Planes& routed);

// Gives `slots` rows of any plane: those of the mask `keep` in their order, but for the first
// `skip`.
class Compactor {
 public:
  Compactor(Context& context, const Plane& keep, size_t slots, size_t skip = 0,
            size_t least_ring_rows = kBlockRows);

  Plane Occupied() const;
  Planes Run(const Planes& planes) const;

 private:
  Plane Gather(const Plane& plane, size_t first_block, size_t end_block) const;
  // Copies some rows of a ring to those of a result's chunk that are at `place` or after it.
  void Overlay(const Word* from, size_t rows, Word place, const Plane& result, size_t chunk) const;

  const Course course_;
  const size_t slots_;
  const size_t ring_rows_;
  const std::vector<Course::Block> blocks_;
};

// By rings of a chunk or more.
Routed CompactPlanes(Context& context, const Plane& keep, const Planes& planes, size_t slots,
                     size_t skip = 0);

}  // namespace tacit
