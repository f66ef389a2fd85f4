// Leighton's column sort, as in Opaque. After the first sort each partition only merges, and the
// last shuffle trades just the rows near each boundary.
// Leaks: the slots and the widths. Cost: three shuffles, or one for two partitions, and O(r log² r)
// in a partition of r slots.
#pragma once

#include "cluster/shards.h"
#include "operators/keys.h"

namespace tacit::cluster {

// Ties keep their order. Does nothing if the rows are known to be in this order.
Shards Sort(Job& job, const Shards& rows, const SortKeys& keys);

// For keys in which no two live rows agree. The dead rows come last.
Shards SortUnique(Job& job, const Shards& rows, const SortKeys& keys);

// Adds an INTEGER: each slot's number, counting from `first`.
Shards Numbered(Job& job, const Shards& rows, size_t first = 0);

}  // namespace tacit::cluster
