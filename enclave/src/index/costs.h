// The prices, in nanoseconds, that decide between an index and a pass over a table. They are made
// of those in relation/costs.h, and follow from public facts.
#pragma once

#include <cstddef>

#include "index/table_trees.h"
#include "oram/tree_shape.h"
#include "relation/costs.h"
#include "storage/table.h"

namespace tacit {

// Of a tree that was built from the table as it is.
class TreeCosts {
 public:
  TreeCosts(const Table& table, const TreeKey& key, size_t budget_bytes);

  double Seek() const { return Run(1); }
  double Run(size_t rows) const;
  double Change() const;
  double Build() const;

 private:
  void AddAccesses(const LevelShape& level, size_t count, costs::TreeReads& reads) const;

  const size_t slots_;
  const bool primary_;
  const TreeShape shape_;
  const bool spills_;
};

// Of the ways to some columns, the table's key among them, that pass over all of its slots.
class PassCosts {
 public:
  PassCosts(const Table& table, const ColumnList& columns, size_t threads);

  // Folding the deltas in.
  double Fold() const;
  // Picking some keys' rows.
  double Pick(size_t keys) const;
  // A fold, and the filter and the compaction that are then left to do to get so many rows.
  double Scan(size_t rows) const;
  // Sorting every slot.
  double Sort() const;
  // A fold, and the join that is then left to do.
  double Join(size_t keys) const;
  // Finding a range in the base, and then taking so many slots from it and folding.
  double Locate() const;
  double Continuous(size_t slots) const;

 private:
  double FoldInto(size_t slots) const;

  const size_t slots_;
  const size_t base_slots_;
  const size_t records_;
  const size_t key_planes_;
  const size_t planes_;
  const double speedup_;
};

size_t WordsOf(const Table& table, const ColumnList& columns);

}  // namespace tacit
