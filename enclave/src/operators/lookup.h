// Finds each left row's key on the right, without moving the left rows. Every join is built on it.
#pragma once

#include <cstddef>
#include <vector>

#include "operators/join.h"
#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

// Slot for slot with the left side.
struct Matches {
  Plane found;                  // A mask of the live rows that have a partner.
  std::vector<Column> carried;  // The partner's columns. Unspecified where there is none.
};

struct LookupSpec {
  std::vector<JoinKey> keys;
  std::vector<size_t> carry;
  // Whether to raise a fault if a key has two partners. Carried columns are garbage if one has.
  bool check_unique = false;
  LookupMethod method = LookupMethod::kCheapest;
};

// Each side's key columns, in the same widths. A row that can have no partner is dead.
// Leaks: the slots and the widths. Cost: O(n).
std::vector<Relation> ComparableKeys(Context& context, const Relation& left, const Relation& right,
                                     const std::vector<JoinKey>& keys);

// Leaks: the slots and the widths.
// Cost: O(n m) by all pairs; by merging, O(n log n) on sides in order and else O(n log² n).
Matches Lookup(Context& context, const Relation& left, const Relation& right,
               const LookupSpec& spec);

// What a join that is a lookup asks for, and its result given the answer.
LookupSpec LookupOf(const JoinSpec& spec);
Relation JoinMatched(Context& context, const Relation& left, Matches matches,
                     const Relation& parameters, const JoinSpec& spec);

}  // namespace tacit
