// The algorithms behind Aggregate. Each gives the keys, then the calls, none of which is DISTINCT.
#pragma once

#include <optional>

#include "operators/aggregate.h"

namespace tacit {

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
