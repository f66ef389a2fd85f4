// The inverse of compaction: rows are copied over longer runs, in order.
// Leaks: the numbers of rows and planes.
#pragma once

#include <cstddef>

#include "memory/plane.h"
#include "passes/course.h"
#include "relation/context.h"

namespace tacit {

// Gives a row for each of the mask `steps`: that of a plane whose number is one less than the
// steps up to there. Rows before the first step, or past the plane's last, are unspecified.
// Cost: O(n log m), from m rows to n.
class Spreader {
 public:
  Spreader(Context& context, const Plane& steps) : course_(context, Flow::kSpread, steps) {}

  Planes Run(const Planes& planes) const;

 private:
  void Spread(const Plane& plane, Course::Block block, size_t ring_rows, const Plane& result) const;

  const Course course_;
};

// `slots` rows. Each row of the mask `keep` fills them from its word of `places` up to that of the
// next such row. Those rise from one to the next, and are below `slots`. Cost: O(n log n).
Planes ExpandPlanes(Context& context, const Plane& keep, const Plane& places, const Planes& planes,
                    size_t slots);

}  // namespace tacit
