// Passes that go through a relation slot by slot, across partitions. Each partition first hands the
// server the slot that it would pass on, and then begins with those of all before it.
// Leaks: the slots and the widths. Cost: one stage, and O(r) in a partition.
#pragma once

#include <functional>

#include "cluster/shards.h"

namespace tacit::cluster {

// Planes travel as the INTEGER columns of rows that are all live.
Relation RowsOfPlanes(PagePool& pool, const Planes& planes);
Planes PlanesOfRows(const Relation& rows);

enum class Way { kForward, kBackward };

// It gives as many planes and slots as it gets.
using Pass = std::function<Planes(Context&, const Planes&)>;

// For a pass that takes the last slot that it has given for some rows as if it were those rows.
Shards Sweep(Job& job, const Shards& rows, Way way, const Pass& pass);

// Each slot gets the words of the one before it on the way. The first gets zeros.
Shards Shift(Job& job, const Shards& rows, Way way);

}  // namespace tacit::cluster
