// GROUP BY across partitions.
#pragma once

#include "cluster/shards.h"
#include "operators/aggregate.h"

namespace tacit::cluster {

// With no keys or few groups, the server adds up each partition's partial sums. Otherwise it is a
// sort and a scan, with Opaque's boundary processing: each partition learns the keys and the sums
// at the ends of the others, so a group may span any number of them.
// Leaks: as Aggregate in operators/aggregate.h does, and nothing of any one partition.
// Cost: one stage, and any sort. Each DISTINCT column takes another of both.
Shards Aggregate(Job& job, const Shards& input, const AggregateSpec& given);

}  // namespace tacit::cluster
