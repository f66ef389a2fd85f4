// A table's indexes as of one durable commit. The first is the primary key's, which tells the
// others what row a record replaces. Any thread may call, and calls queue.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "index/candidates.h"
#include "index/key_tree.h"
#include "index/undo_ring.h"
#include "storage/table.h"

namespace tacit {

// An index's columns, and then any others of the table's key.
using TreeKey = ColumnList;
using TreeKeys = std::set<TreeKey>;

// The lists of columns in which no two of a table's rows agree, in one state of it.
class Uniqueness {
 public:
  explicit Uniqueness(const Table& table);
  bool Has(const ColumnList& columns) const;

 private:
  std::vector<ColumnList> keys_;
};

// Whatever their order.
bool SameColumns(const ColumnList& a, const ColumnList& b);

// A table's records since its base was written, up to some commit.
struct History {
  static History Of(const Table& table);
  uint64_t end() const { return first + records.slots(); }

  uint64_t first;  // As Table::folded_records counts.
  // From here on each live record takes the place of a row, so the tree keeps its shape.
  uint64_t replacing_from;
  Delta records;
  std::vector<ColumnLayout> columns;
  size_t table_slots;
  Uniqueness unique;  // At its end.
};

class TableTrees {
 public:
  // Gives rows, in the tree's order, that would be enough even if `doubtful` of them were gone.
  // The keys are those of the tree's state, in which the reader's need not hold.
  using Search =
      std::function<std::optional<Relation>(KeyTree&, size_t doubtful, const Uniqueness&)>;

  TableTrees(Context& context, const Table& table, const TreeKeys& keys);

  // Once a call has failed, the trees are not touched again: a repeat would revisit their leaves.
  bool broken() const { return broken_; }
  // Whether it is time to build larger ones.
  bool IsNearlyFull(const Table& table) const { return table.slots() > nearly_full_slots_; }
  void KeepOnly(const TreeKeys& keys);

  // Takes on the records that it lacks. If it cannot, it is broken. A few may wait for the next
  // call. Leaks: their number. Cost: O(log² n) a record.
  void Advance(Context& context, History history);

  // Nothing if it cannot answer for this state of the table, or if `search` gives nothing. The rows
  // are still in the tree's order.
  // Leaks: how far the table's state is from its own, and whether a stash overflowed.
  std::optional<Candidates> Find(Context& context, const Table& table, const TreeKey& key,
                                 const ColumnList& columns, const Search& search);

  // Does the work that calls have put off, unless another is under way.
  void Settle(Context& context);

 private:
  const RowFormat& format() const { return trees_.front().format(); }
  std::optional<std::vector<Relation>> RecordsTowards(Context& context, const Table& table,
                                                      const ColumnList& columns) const;
  void ApplyWaiting(Context& context);
  void Apply(const Word* row, SecretBool live, SecretBool tombstone, bool replaces);

  const size_t most_rows_;
  const size_t nearly_full_slots_;

  std::mutex mutex_;
  std::list<KeyTree> trees_;
  UndoRing undo_;
  uint64_t position_;
  Uniqueness unique_;
  std::optional<History> waiting_;
  std::atomic<bool> broken_{false};
  std::atomic<bool> busy_{false};  // With so many records that a reader had better scan.
};

}  // namespace tacit
