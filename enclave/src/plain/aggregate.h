// Hash grouping.
#pragma once

#include "operators/aggregate.h"

namespace tacit::plain {

// As tacit::Aggregate, which it calls where one pass will do: with no keys, or rows in their order.
// Leaks: which rows share a group, which repeat a value under DISTINCT, and the groups' order.
// Cost: O(n + groups log groups).
Relation Aggregate(Context& context, const Relation& rows, const AggregateSpec& spec);

}  // namespace tacit::plain
