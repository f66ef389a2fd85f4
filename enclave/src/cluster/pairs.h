// The many-to-many join of operators/pairs.h, across partitions.
#pragma once

#include <cstddef>
#include <vector>

#include "cluster/shards.h"
#include "operators/join.h"

namespace tacit::cluster {

// The pairs are laid evenly over the partitions, even if one key has them all.
// Leaks: the widths, and what SlotsForPairs does: one number for all the partitions.
// Cost: a sort and three lookups.
Shards PairsByKey(Job& job, const Shards& left, const Shards& right,
                  const std::vector<JoinKey>& keys, const std::vector<size_t>& carry);

}  // namespace tacit::cluster
