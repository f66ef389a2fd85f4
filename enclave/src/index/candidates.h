// Rows from an index or a base, and the records that bring them to a transaction's view.
// Their columns start with the table's key, and a record has its tombstone mask after them.
#pragma once

#include <cstddef>
#include <vector>

#include "index/row_format.h"
#include "relation/context.h"
#include "storage/table.h"

namespace tacit {

struct Candidates {
  Relation rows;  // No key repeats, and they are in key order.
  std::vector<Relation> records;
};

size_t SlotsOf(const std::vector<Relation>& pieces);

// The records of a delta but its first `skip`, with these columns and the tombstones.
std::vector<Relation> RecordsOf(Context& context, const Delta& delta, size_t skip,
                                ColumnList columns);

Candidates WholeTable(Context& context, const Table& table, const ColumnList& columns);

// Sorts rows by their first columns, and keeps one of each key.
// Leaks: the slots and the widths. Cost: O(n log² n).
Relation InKeyOrder(Context& context, Relation rows, size_t key_columns);

// For each slot of `keys`, the last row or record whose columns at `positions` equal it, unless
// that is a tombstone. With records, those columns must be the table's key. Leaks: the slots and
// the widths. Cost: O(n) for each slot.
Relation Pick(Context& context, Candidates candidates, const ColumnList& positions,
              const Relation& keys);

}  // namespace tacit
