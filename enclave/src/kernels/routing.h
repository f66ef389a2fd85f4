// Moves rows to given places through a butterfly network, in place. A tile has a power of two of
// rows, kBlockRows at least. Its first plane holds each row's route: kTopBit plus its destination,
// or zero for a row that may end up anywhere. No two rows meet as long as their order is kept.
// Leaks: the numbers of rows and planes.
#pragma once

#include <cstddef>

#include "kernels/tile.h"

namespace tacit {

enum class Routing {
  kGather,   // From any places to consecutive ones, wrapping at the tile's end.
  kScatter,  // The inverse.
};

struct RoutingKernels {
  // Cost: O(n log n).
  void (*route)(Routing routing, Tile tile);
  // One stage across two tiles or two across four, for the bits from `low_bit` of each destination
  // less `origin`. Cost: O(n).
  void (*route_across)(Routing routing, const Tile* legs, size_t leg_count, size_t low_bit,
                       Word origin);
};

}  // namespace tacit
