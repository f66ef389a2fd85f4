#include "kernels/routing.h"

#include "kernels/butterfly.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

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

void Route(Routing routing, Tile tile) {
  const Span all{0, tile.rows};
  if (routing == Routing::kGather) {
    return Sweep(Steer<Routing::kGather>{0}, tile, all, Log2Up(tile.rows));
  }
  return Sweep(Steer<Routing::kScatter>{0}, tile, all, Log2Up(tile.rows));
}

void RouteAcross(Routing routing, const Tile* legs, size_t leg_count, size_t low_bit, Word origin) {
  if (routing == Routing::kGather) {
    return Across(Steer<Routing::kGather>{origin}, legs, leg_count, low_bit);
  }
  return Across(Steer<Routing::kScatter>{origin}, legs, leg_count, low_bit);
}

constexpr RoutingKernels kKernels{Route, RouteAcross};

}  // namespace
}  // namespace TACIT_ISA

template <>
const RoutingKernels& BuiltFor<RoutingKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
