// Secret row numbers, one for each row, and the way to the rows that they name.
// Leaks: the slots, the widths and the kind of route.
#pragma once

#include "kernels/words.h"
#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

struct Places {
  // What is known of the numbers by construction, from the cheapest to follow.
  enum class Route {
    kOwn,       // Each row names itself.
    kPrevious,  // The row before it. O(n).
    kNext,      // The row after it. O(n).
    kLastMark,  // The last row of `marks` at or before it. O(n).
    kNextMark,  // The first at or after it. O(n).
    kRising,    // The numbers never fall. O(n log n).
    kAny,       // O(n log² n).
  };

  Plane numbers;
  Route route = Route::kRising;
  Plane marks = {};
};

// For each row, some consecutive rows of its partition. There are none if `last` is below `first`.
// Neither end ever falls.
struct Span {
  Places first;
  Places last;
  bool starts_partition = false;
};

// The words of the row that each row names. They are unspecified if there is no such row.
Planes Fetch(Context& context, const Places& places, const Planes& planes);

// The mask of the rows that some row names, for numbers that never fall. Cost: O(n log n).
Plane NamedRows(Context& context, const Plane& rising);

// Row-by-row arithmetic on signed words. Cost: O(n).
struct PlaceMath {
  Plane Constant(size_t rows, Word word) const { return Plane::Filled(context.pool(), rows, word); }
  Plane Plus(const Plane& a, const Plane& b) const;
  Plane Plus(const Plane& a, int b) const;
  Plane Minus(const Plane& a, const Plane& b) const;
  Plane Less(const Plane& a, const Plane& b) const;
  Plane Not(const Plane& mask) const;
  Plane Choose(const Plane& mask, const Plane& if_set, const Plane& if_clear) const;
  Plane Least(const Plane& a, const Plane& b) const { return Choose(Less(a, b), a, b); }
  Plane Greatest(const Plane& a, const Plane& b) const { return Choose(Less(a, b), b, a); }

  Context& context;
};

}  // namespace tacit
