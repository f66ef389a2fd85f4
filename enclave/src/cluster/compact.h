// Operators that shed slots across partitions. All keep the order of the live rows, and none shows
// which partitions have them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "cluster/shards.h"
#include "operators/compact.h"
#include "operators/keys.h"

namespace tacit::cluster {

// Moves the live rows to the front, and keeps `slots` slots. Each partition sends the row of rank k
// to partition k mod p, which is an even share for each, wherever the rows were. A second shuffle
// puts them back in order. A small result goes to the server instead.
// Leaks: both numbers of slots, and the widths. Cost: two shuffles, and O(r log r) in a partition.
Shards CompactTo(Job& job, const Shards& rows, size_t slots);

// As Select in operators/select.h, which says what it leaks: one number for all the partitions.
Shards Select(Job& job, const Shards& rows, const std::vector<SelectMethod>& methods);

// Leaks: the offset, the count, the slots and the widths. Cost: that of CompactTo.
Shards Limit(Job& job, const Shards& rows, size_t offset, size_t count);

// As TopRows in operators/top_rows.h. If they are few, each partition finds its own first rows.
// Leaks: the count, the slots and the widths.
Shards TopRows(Job& job, const Shards& rows, const SortKeys& keys, size_t count);

}  // namespace tacit::cluster
