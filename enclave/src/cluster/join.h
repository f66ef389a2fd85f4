// Joins and unions across partitions.
#pragma once

#include <vector>

#include "cluster/shards.h"
#include "operators/join.h"

namespace tacit::cluster {

// Gives the slots and the order that Join in operators/join.h does, and leaks what that does.
Shards Join(Job& job, const Shards& left, const Shards& right, const JoinSpec& spec);

// The slots of each input in turn. Leaks: the slots and the widths. Cost: one shuffle.
Shards Union(Job& job, const std::vector<Shards>& inputs);

}  // namespace tacit::cluster
