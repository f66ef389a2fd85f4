// One index: every column of a table's rows, in a tree ordered by a key.
// Leaks: as ObliviousTree does.
#pragma once

#include <cstddef>

#include "index/key_values.h"
#include "index/row_format.h"
#include "oram/tree.h"
#include "relation/context.h"

namespace tacit {

// Rows by their ranks in an index's order.
struct RankRun {
  SecretCount first;
  SecretCount count;
};

class KeyTree {
 public:
  // Of rows that have the table's columns. Cost: O(n log n), and a sort unless they are in order.
  KeyTree(Context& context, RowFormat format, const Relation& rows, size_t most_rows);

  const RowFormat& format() const { return format_; }
  ObliviousTree& tree() { return tree_; }
  // Whether it has lost rows. Nothing that it has found may be used or revealed before this.
  // Leaks: that.
  bool RevealOverflow(Context& context) const;
  // It has been changed by what another tree found, and so is no sounder than that.
  void DependOn(const KeyTree& other) { misled_ = misled_ | other.tree_.overflowed(); }

  // For each slot of `keys`, which holds the key's first columns, the first row that has them.
  Relation First(Context& context, const Relation& keys, const ColumnList& columns);
  // For each, that row's place and the `rows - 1` after it, whatever their keys.
  Relation RunsFrom(Context& context, const Relation& keys, size_t rows, const ColumnList& columns);

  RankRun Locate(const KeyInterval& interval);
  // For each slot of `keys`, the rows that have them.
  std::vector<RankRun> LocateEach(const Relation& keys);
  // The runs have at most `bound` rows in all. Cost: a lookup for each of those.
  Relation ReadEach(Context& context, const std::vector<RankRun>& runs, size_t bound,
                    const ColumnList& columns);
  // So many rows from the interval's start, or up to its end, whether or not they are inside it.
  Relation ReadEnd(Context& context, const KeyInterval& interval, size_t rows, bool last,
                   const ColumnList& columns);
  // The run has at most `bound` rows.
  Relation Read(Context& context, RankRun run, size_t bound, const ColumnList& columns);

 private:
  KeyReader ReaderOf(const Relation& keys) const;
  SecretCount RankOf(const KeyPrefix& prefix);
  size_t SlotsFor(size_t rows) const;
  void ReadFrom(const KeyPrefix& start, size_t rows, RowDecoder& into);
  void Read(RankRun run, size_t bound, RowDecoder& into);

  const RowFormat format_;
  ObliviousTree tree_;
  SecretBool misled_;
};

}  // namespace tacit
