// Folds over spans whose ends move, with no subtraction, so that extremes and floats are exact.
// Leaks: the slots, the widths and the routes to the spans' ends.
#pragma once

#include <vector>

#include "operators/frames.h"
#include "passes/scans.h"

namespace tacit {

// For each of the values, its fold over each row's spans. That of no rows is zero.
// Cost: O(n) for a span from the partition's start to the row, its last peer or the end; else O(n
// log n).
std::vector<Planes> FoldSpans(Context& context, const std::vector<Span>& spans,
                              const std::vector<Foldable>& values);

}  // namespace tacit
