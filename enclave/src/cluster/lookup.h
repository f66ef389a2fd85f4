// Finds each left row's key on the right, across partitions. The answers are slot for slot with the
// left side: the carried columns, live where there is a partner.
// Leaks: the slots and the widths.
#pragma once

#include <cstddef>
#include <vector>

#include "cluster/shards.h"
#include "operators/lookup.h"

namespace tacit::cluster {

struct Answered {
  Shards left;  // The same rows, which may have been spread or kept.
  Shards answers;
};

// A side that fits one task goes to each partition of the other. Otherwise it is Opaque's
// sort-merge join, on the keys alone: the two sides are sorted together, each right row fills the
// slots after it, and the answers are sorted back.
// Cost: one stage at most, or else two sorts.
Answered Lookup(Job& job, const Shards& left, const Shards& right, const LookupSpec& given);

// The same, but each row's partner is that with the greatest key up to its own. Each side's key is
// its first column, and the right side's other columns are carried.
Answered LookupFloor(Job& job, const Shards& left, const Shards& right);

}  // namespace tacit::cluster
