// Folds over spans that may begin and end in any partitions.
// Leaks: the slots and the widths.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "cluster/shards.h"
#include "passes/scans.h"

namespace tacit::cluster {

// What is public of some values: the fold of each, and its number of planes.
class FoldLayout {
 public:
  explicit FoldLayout(const std::vector<Foldable>& values);

  // Both take the last of the planes.
  std::vector<Foldable> Values(const Planes& planes) const;
  std::vector<Planes> Totals(const Planes& planes) const;

 private:
  std::vector<std::pair<Fold, size_t>> folds_;
  size_t planes_ = 0;
};

Planes Flattened(const std::vector<Foldable>& values);
Planes Flattened(const std::vector<Planes>& totals);

// The rows are planes, as in carries.h: the first slot of each one's span, the slot after its last,
// and the values. Neither end ever falls. Gives the totals.
//
// A marker for each end is sorted in among the values, so that no partition gets more than its
// share. The first marker folds as far as the second, or else to the end of its partition. The
// second then adds the partitions between them, and the start of its own. Cost: two sorts of three
// slots for each row, and O(r (log² r + p)) in each of p partitions.
Shards FoldSliding(Job& job, const Shards& rows, const FoldLayout& layout);

}  // namespace tacit::cluster
