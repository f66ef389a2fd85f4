// Gives each tile about an even share of a product's pairs, wherever they were.
//
// If rows are sorted by their numbers of partners and dealt out as cards are, no hand has more than
// an even share of the pairs and one row's. The right side is dealt so first. Then the left side
// is, once for each right slice and by its partners in that slice alone.
#pragma once

#include <cstddef>

#include "cluster/tiles.h"

namespace tacit::cluster {

// The sides lose their order, and rows that have no partner in a tile are dead there.
// Leaks: the slots and the widths. Cost: for each side that is sliced, O(n m) in all and a sort.
Tiles Balanced(Job& job, Tiles tiles);

// The most pairs that a tile then has, if all have so many: its share, and one for each of its
// rows.
size_t MostOnceBalanced(const Tiles& tiles, size_t pairs);

}  // namespace tacit::cluster
