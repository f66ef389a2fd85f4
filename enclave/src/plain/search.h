// Finds an encrypted table's rows by the dictionary of an encoded column.
#pragma once

#include <cstddef>
#include <vector>

#include "index/request.h"
#include "storage/table.h"

namespace tacit::plain {

// Step.Sought in the protocol module describes each.
enum class Sought { kAnyOf, kRange, kPattern };

struct SearchShape {
  size_t column = 0;
  Sought sought = Sought::kAnyOf;
  RangeEnd lower = RangeEnd::kOpen;
  RangeEnd upper = RangeEnd::kOpen;
};

// The rows of the base that match and all that the delta holds, in key order. `values` is one row.
// Leaks: which entries and which rows of the base match; what RowsAt does of those; what Scan does
// of the delta; whether a pattern starts with a wildcard.
// Cost: O(n bits / 32) for each value, and O(n + entries) if the dictionary is unsorted.
Relation Search(Context& context, const Table& table, const SearchShape& shape,
                const Relation& values, const std::vector<size_t>& columns);

}  // namespace tacit::plain
