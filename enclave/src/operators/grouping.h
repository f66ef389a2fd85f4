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

// Shares are rows of keys, and then a column of no particular type for each of the accumulators'
// folds. Those of a dead row are zero.
// Leaks: the slots and the widths. Cost: O(n), but for SharesOfFewGroups.
Relation SharesOfChunks(Context& context, const Relation& rows, const Accumulators& accumulators);
Relation SharesOfRows(const Relation& rows, const std::vector<size_t>& keys,
                      const Accumulators& accumulators);
std::vector<Foldable> FoldsOf(const Relation& shares, const Accumulators& accumulators);
// Of shares in key order. Each slot gets its group's keys and running totals. The live one is that
// before the next group's first row.
Relation FoldGroups(Context& context, const Relation& shares, const Accumulators& accumulators);
// The keys, then the calls.
Relation FinishGroups(Relation totals, const Accumulators& accumulators);

struct FewGroups {
  Relation totals;  // kFewGroups slots.
  SecretBool too_many;
};
FewGroups SharesOfFewGroups(Context& context, const Relation& rows, const std::vector<size_t>& keys,
                            const Accumulators& accumulators);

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
