// Many-to-many joins. A pair has all the left side's columns, then all the right side's. Pairs come
// in the left side's order.
#pragma once

#include <functional>
#include <vector>

#include "operators/aggregate.h"
#include "operators/join.h"
#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

// The slots for so many pairs of these sides' rows. In padded mode that is the join's bound, and
// more pairs are a fault.
// Leaks: the slots; outside padded mode, the rounded number of pairs.
size_t SlotsForPairs(Context& context, SecretCount pairs, const Relation& left,
                     const Relation& right);

// The same for pairs that are listed by these keys. With none, a product that is nearly all live is
// kept whole.
size_t SlotsForListedPairs(Context& context, SecretCount pairs, const Relation& left,
                           const Relation& right, const std::vector<JoinKey>& keys);

// Whether a cross join's pairs are listed, as if all rows had one key. Kept whole, a few filtered
// tables would multiply their dead slots.
bool IsListedProduct(Context& context, const Relation& left, const Relation& right);

// For rows that begin with so many keys: each key's number of rows, and the least of their ranks.
AggregateSpec RunsOfKeys(size_t keys, size_t rank);

// Of the pairs with equal keys, with the right side's `carry` alone. Sort, expand and align, after
// Krastnikov, Kerschbaum and Stebila.
// Leaks: the widths, and what SlotsForPairs does. Cost: O((n + pairs) log² n).
Relation PairsByKey(Context& context, const Relation& left, const Relation& right,
                    const std::vector<JoinKey>& keys, const std::vector<size_t>& carry,
                    LookupMethod method);

// Gives the mask of the live pairs to keep.
using PairFilter = std::function<Plane(const Relation& pairs)>;

// Every pair, in n m slots.
// Leaks: the slots and the widths. Cost: O(n m).
Relation Product(Context& context, const Relation& left, const Relation& right);

// The pairs that pass the filter, in memory that grows with their number rather than with n m.
// Leaks: the slots and the widths; unless the product is small, what SlotsForPairs does.
// Cost: O(n m log pairs).
Relation FilteredProduct(Context& context, const Relation& left, const Relation& right,
                         const PairFilter& filter);

// The parts of that. A small product keeps all its slots, and FirstPairs gives no more than a
// product has.
bool IsSmallProduct(Context& context, const Relation& left, const Relation& right);
SecretCount CountPairs(Context& context, const Relation& left, const Relation& right,
                       const PairFilter& filter);
Relation FirstPairs(Context& context, const Relation& left, const Relation& right,
                    const PairFilter& filter, size_t slots);

// How many of each left row's pairs pass the filter, and the mask of the rows that have any.
// Leaks: the slots and the widths. Cost: O(n m).
Plane CountPartners(Context& context, const Relation& left, const Relation& right,
                    const PairFilter& filter);
Plane HasPartner(Context& context, const Relation& left, const Relation& right,
                 const PairFilter& filter);

}  // namespace tacit
