// Secret sums over the partitions, by way of the server.
// Leaks: the slots. Cost: one stage.
#pragma once

#include <cstddef>
#include <functional>

#include "cluster/shards.h"

namespace tacit::cluster {

// A number below 2^31 for each slot.
using Weights = std::function<Plane(Context&, const Relation&)>;

// One for each live row.
Plane OnePerRow(Context& context, const Relation& rows);

// Held: each partition's sum.
Shards Tally(Job& job, const Shards& rows, const Weights& weights = OnePerRow);

// A partition's row of that.
Relation TallyRow(PagePool& pool, SecretCount sum);

// Of the first so many partitions, and of all.
SecretCount SumBefore(const Relation& tally, size_t part);
inline SecretCount SumOfAll(const Relation& tally) { return SumBefore(tally, tally.slots()); }

// Adds an INTEGER: the wrapping sum of the weights before each slot.
Shards WithSumsBefore(Job& job, const Shards& rows, const Shards& tally,
                      const Weights& weights = OnePerRow);

}  // namespace tacit::cluster
