// Key columns as planes that compare word by word, and what is known of a relation's order.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "passes/sorting.h"
#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

using SortKeys = std::vector<SortKey>;

struct KeyPlanes {
  Planes planes;
  KeyFlips flips;
};

// For each key its NULL mask, if it has one, and then its words, which are zero for a NULL.
// Leaks: the slots and the widths. Cost: O(n).
KeyPlanes KeyPlanesOf(Context& context, const Relation& rows, const SortKeys& keys);

// The inverse: replaces the key columns with the first of these planes.
void RestoreKeys(const Planes& planes, const SortKeys& keys, std::vector<Column>& columns);

// Turns each dead row into a copy of the live row before it, or gives it the least key if there is
// none. Rows that were in order are then in order over all their slots. Returns the keys, a mask
// of the rows that are live or copies, and the `others`.
// Leaks: the slots and the widths. Cost: O(n).
Planes SpreadOverDead(Context& context, const Relation& rows, const KeyPlanes& keys,
                      const Planes& others = {});

// By these columns, with NULLs last.
SortKeys Ascending(const std::vector<size_t>& columns);

// Without the keys that repeat an earlier column. Throws if one names no column.
SortKeys DistinctKeys(const Relation& rows, const SortKeys& keys);

bool IsInOrder(const Relation& rows, const SortKeys& keys);

// The start of the rows' order, if that is made of just these columns.
std::optional<SortKeys> OrderOn(const Relation& rows, const std::vector<size_t>& columns);

// That, or else ascending with NULLs last.
SortKeys GroupingOrder(const Relation& rows, const std::vector<size_t>& columns);

// first, first + 1 and so on.
std::vector<size_t> ColumnRange(size_t first, size_t count);

}  // namespace tacit
