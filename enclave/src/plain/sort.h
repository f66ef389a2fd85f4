// Sorting by comparisons. A radix sort would be quicker, but its addresses would spell out the
// keys. Leaks: the keys' order, and how many leading words two keys share. Cost: O(n log n).
#pragma once

#include <cstddef>

#include "plain/exposure.h"

namespace tacit::plain {

// The rows from `first` on, in order. Ties keep theirs.
Slots SortedRows(Context& context, const ExposedKeys& keys, size_t first = 0);

// As tacit::Sort, which it calls for rows so narrow that the network is the quicker.
Relation Sort(Context& context, const Relation& rows, const SortKeys& keys);

}  // namespace tacit::plain
