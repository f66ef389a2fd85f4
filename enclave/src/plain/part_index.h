// A part's live slots in the order of some columns, for binary search. The list is made when a
// search first needs it, lives as long as its part, and can spill.
// Leaks: the ranks and slots that a search visits, and the lengths of the texts there.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "plain/exposure.h"
#include "storage/part.h"

namespace tacit::plain {

// Whether it is NULL, and its words in a form that does not depend on its column's width.
using KeyValue = std::pair<bool, std::vector<Word>>;
// Compares as an index does: ascending, with NULLs last.
using SearchKey = std::vector<KeyValue>;

KeyValue ValueAt(const Column& column, size_t slot);

// A place among an index's keys: before those that start with `prefix`, or after them.
struct Edge {
  SearchKey prefix;
  bool after;
};

class PartIndex {
 public:
  // `in_order`: the live rows are in the order of these columns already. Ties keep their order.
  // Cost: O(n log² n) the first time.
  PartIndex(Context& context, const Part& part, const std::vector<size_t>& columns, bool in_order);

  size_t size() const { return slots_ ? slots_.rows() : rows_.slots(); }
  // The rows before the edge. Cost: O(log n).
  size_t RankOf(const Edge& edge) const;
  Word SlotAt(size_t rank) const;
  void AppendSlots(size_t first_rank, size_t count, Slots& into) const;
  // Its first `length` columns.
  SearchKey KeyAt(size_t slot, size_t length) const;

 private:
  Plane SortedSlots(Context& context, bool in_order) const;

  const Relation rows_;  // The key's columns.
  Plane slots_;          // Absent if each rank is its own slot.
};

}  // namespace tacit::plain
