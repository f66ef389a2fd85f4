// The algorithms behind Lookup.
#pragma once

#include "operators/keys.h"
#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

// Both relations hold only their keys, with the same widths and nullability.
struct LookupInput {
  Relation probe;
  Relation build;
  Planes payload;  // Slot for slot with the build side.
  bool check_unique;
};

// Each gives, slot for slot with the probe side, a mask of the rows found and then their payload.
// The mask is unspecified for dead rows.
// Leaks: the slots and the widths.

// For no keys at all. Cost: O(m log m).
Planes LookupOnlyRow(Context& context, const LookupInput& input);
// Cost: O(n m).
Planes LookupByAllPairs(Context& context, const LookupInput& input);
// For a build side of one chunk. Cost: O(n m / lanes), and a sort of that side if it is out of
// order.
Planes LookupBySearching(Context& context, const LookupInput& input, const SortKeys& order);
// Union, merge and propagate, as in Opaque. Cost: O(n log n) in order. A build side out of order is
// sorted, and probes out of order cost O(n log² m).
Planes LookupByMerging(Context& context, const LookupInput& input, const SortKeys& order);

}  // namespace tacit
