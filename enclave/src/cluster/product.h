// Joins with no equality, across partitions. Each task has a tile of the product: a slice of the
// left side and one of the right. A side that fits one task is not sliced.
#pragma once

#include <functional>

#include "cluster/shards.h"

namespace tacit::cluster {

// Gives the mask of the live pairs to keep.
using TileFilter = std::function<Plane(const Task&, const Relation& pairs)>;

// As Product and FilteredProduct in operators/pairs.h, with the same slots. The filter may be
// empty. Any tile may have all the pairs, so each gives as many slots as the result has, or all its
// own. Leaks: what those do: one number for all the tiles. Cost: O(n m log pairs) in all, a
// compaction and, if the right side is sliced, a sort.
Shards Product(Job& job, const Shards& left, const Shards& right, const TileFilter& filter);

// The numbers of the left slots that are in a pair that passes the filter. They may repeat.
// Leaks: the slots and the widths. Cost: O(n m) in all.
Shards WithPartners(Job& job, const Shards& left, const Shards& right, const TileFilter& filter);

}  // namespace tacit::cluster
