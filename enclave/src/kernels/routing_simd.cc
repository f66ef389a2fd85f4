#include "kernels/routing.h"

#include "kernels/steering.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

void Number(const Word* keep, size_t rows, Word first, Word end, Word* routes, size_t capacity) {
  NumberRoutes(keep, rows, Splat(first), end, routes, capacity);
}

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

void Overlay(ConstTile from, Tile onto) {
  const Word* routes = from.planes[0];
  for (size_t plane = 0; plane < from.count; ++plane) {
    const Word* in = from.planes[plane];
    Word* out = onto.planes[plane];
    for (size_t row = 0; row < from.rows; row += kLanes) {
      Store(out + row, Select(Negative(Load(routes + row)), Load(in + row), Load(out + row)));
    }
  }
}

constexpr RoutingKernels kKernels{Number, Route, RouteAcross, Overlay};

}  // namespace
}  // namespace TACIT_ISA

template <>
const RoutingKernels& BuiltFor<RoutingKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
