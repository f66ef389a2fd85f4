// The algorithms behind Aggregate. Each gives the keys, then the calls, none of which is DISTINCT.
#pragma once

#include <optional>

#include "operators/accumulators.h"
#include "operators/aggregate.h"

namespace tacit {

// The one row that some shares add up to. They have a row for each chunk.
// Leaks: the chunks and the widths. Cost: O(chunks).
Relation TotalOfChunks(Context& context, const Accumulators& accumulators,
                       const std::vector<Foldable>& shares, size_t chunks);

// For no keys.
// Leaks: the slots and the widths. Cost: O(n).
Relation AggregateAll(Context& context, const Relation& rows, const AggregateSpec& spec);

// A sort, unless the rows are in order, and a segmented scan. Keeps the number of slots.
// Leaks: the slots and the widths. Cost: O(n), and that of the sort.
Relation AggregateBySorting(Context& context, const Relation& rows, const AggregateSpec& spec);

// Each chunk fills kFewGroups slots, and those are combined. Gives nothing if there are more
// groups. Leaks: whether there are, the slots and the widths. Cost: O(n kFewGroups).
std::optional<Relation> AggregateFewGroups(Context& context, const Relation& rows,
                                           const AggregateSpec& spec);

}  // namespace tacit
