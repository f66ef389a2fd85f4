// Joins with no equality, across partitions.
#pragma once

#include "cluster/shards.h"
#include "cluster/tiles.h"

namespace tacit::cluster {

// As Product and FilteredProduct in operators/pairs.h, with the same slots. The filter may be
// empty.
// Leaks: what those do: one number for all the tiles. Cost: O(n m log pairs) in all, a compaction,
// and up to three sorts.
Shards Product(Job& job, const Shards& left, const Shards& right, const TileFilter& filter);

// The numbers of the left slots that are in a pair that passes the filter. They may repeat.
// Leaks: the slots and the widths. Cost: O(n m) in all.
Shards WithPartners(Job& job, const Shards& left, const Shards& right, const TileFilter& filter);

}  // namespace tacit::cluster
