// A range of the primary key, read from a table's sorted base by the continuous select.
#pragma once

#include <cstddef>

#include "index/candidates.h"
#include "index/request.h"
#include "passes/continuous_select.h"
#include "storage/table.h"

namespace tacit {

class BaseRange {
 public:
  // Finds the range's first and last live rows. The columns start with the table's key.
  // Leaks: the base's slots and widths. Cost: O(n).
  BaseRange(Context& context, const Table& table, const KeyRange& range, const ColumnList& columns);

  // Leaks: the rounded number of slots from the first to the last, dead ones included.
  size_t RevealSlots() const;

  // Each of these comes with all of the table's records.
  // Leaks: its argument, the slots and the widths. Cost: O(n + slots log slots).

  // Every slot in the range, of which there are at most so many.
  Candidates All(size_t slots) const;
  // So many of its live rows, from the start or from the end.
  Candidates End(size_t rows, bool last) const;

 private:
  Relation Slots(RowRun run, size_t slots) const;
  Relation LiveEnd(size_t rows, bool last) const;

  Context& context_;
  Candidates whole_;
  RowRun run_;
};

}  // namespace tacit
