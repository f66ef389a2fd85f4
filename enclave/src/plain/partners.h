// Finds, for each row of a join's left side, the right rows that have its key.
// Leaks: which keys are equal, within each side and between them; unless it hashes, how they
// compare. Cost: O(n + m), or O(n log m) for a few rows against many that are in order.
#pragma once

#include <cstddef>

#include "plain/exposure.h"

namespace tacit::plain {

class Partners {
 public:
  // The sides hold just their keys, as ComparableKeys gives them.
  Partners(Context& context, const Relation& left, const Relation& right);

  size_t left_rows() const { return left_.size(); }
  Word LeftSlot(size_t row) const { return left_.slot(row); }
  size_t CountOf(size_t row) const { return runs_[row].count; }
  Word RightSlot(size_t row, size_t partner) const {
    const size_t at = runs_[row].first + partner;
    return right_.slot(by_key_.empty() ? at : by_key_[at]);
  }

 private:
  struct Run {
    Word first;
    Word count;
  };

  void Hash(Context& context);
  void Merge();
  void Search(size_t first_row, size_t rows);
  Run RunFrom(size_t first, const Word* key) const;

  const ExposedKeys left_;
  const ExposedKeys right_;
  Leased<Run> runs_;  // For each left row, in by_key_.
  Slots by_key_;      // The right rows, with equal keys together. Empty if they are so already.
};

}  // namespace tacit::plain
