// The routes of kernels/routing.h, and the rule by which a butterfly follows them.
// For *_simd.cc files only.
#pragma once

#include <cstddef>

#include "kernels/butterfly.h"
#include "kernels/routing.h"

namespace tacit::TACIT_ISA {

// Sends each routed row to the side that the stage's bit of its destination names.
template <Routing kRouting>
struct Steer {
  static constexpr bool kWidestFirst = kRouting == Routing::kScatter;

  TACIT_INLINE void Enter(size_t /*row*/) {}

  template <typename Held>
  TACIT_INLINE Mask Swaps(Held& held, size_t low, size_t high, size_t bit) const {
    const Vec low_route = held[0][low];
    const Vec high_route = held[0][high];
    const auto to_top = static_cast<Word>(31 - bit);
    return Negative((low_route & ((low_route - origin) << to_top)) |
                    (high_route & ~((high_route - origin) << to_top)));
  }

  Word origin;
  PlaneCount<1> keys{1};
};

// As RoutingKernels::number, with the first place in every lane of `next`. Gives the one after.
TACIT_INLINE Vec NumberRoutes(const Word* keep, size_t rows, Vec next, Word end, Word* routes,
                              size_t capacity) {
  size_t row = 0;
  for (; row < rows; row += kLanes) {
    const Mask kept = Load(keep + row) & LanesBelow(row, rows);
    const Vec after = next - PrefixSums(kept);
    const Vec place = after + kept;
    Store(routes + row, kept & UnsignedLess(place, Splat(end)) & (place | kTopBit));
    next = SplatLastLane(after);
  }
  for (; row < capacity; row += kLanes) Store(routes + row, Vec{});
  return next;
}

}  // namespace tacit::TACIT_ISA
