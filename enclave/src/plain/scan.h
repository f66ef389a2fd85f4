// An encrypted table's present rows.
#pragma once

#include <cstddef>
#include <vector>

#include "storage/table.h"

namespace tacit::plain {

// The base, and then the deltas' parts from the oldest on.
std::vector<const Part*> PartsOf(const Table& table);

// Some columns of a table, and the key that puts them in order.
class Projection {
 public:
  Projection(const Table& table, const std::vector<size_t>& columns);

  // The table's key, and then whatever else is needed.
  const std::vector<size_t>& carried() const { return carried_; }
  std::vector<SortKey> key() const;
  // The columns asked for, as wide as they are stored now, of carried rows that are in key order.
  Relation Finish(Context& context, Relation rows) const;

 private:
  const Table& table_;
  std::vector<size_t> carried_;
  std::vector<size_t> outputs_;
};

// In key order.
// Leaks: which slots are live; where each record of a delta falls among the rows, which row it
// replaces, and whether it is a tombstone. Cost: nothing without a delta; else O(n + d log d).
Relation Scan(Context& context, const Table& table, const std::vector<size_t>& columns);

}  // namespace tacit::plain
