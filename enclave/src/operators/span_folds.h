// Folds over spans whose ends move, with no subtraction, so that extremes and floats are exact.
// Leaks: the slots, the widths and the routes to the spans' ends.
#pragma once

#include <vector>

#include "operators/surroundings.h"
#include "passes/scans.h"

namespace tacit {

// For each of the values, its fold over each row's spans. That of no rows is zero.
// Cost: O(n) for a span from the partition's start to the row, its last peer or the end; else that
// of FoldSliding.
std::vector<Planes> FoldSpans(Context& context, Surroundings& around,
                              const std::vector<Span>& spans, const std::vector<Foldable>& values);

// The same for one span, of rows that are all at hand. Cost: O(n log n).
std::vector<Planes> FoldSliding(Context& context, const Span& span,
                                const std::vector<Foldable>& values);

// The row after each span's last, or its first if it is empty.
Plane EndsOf(Context& context, const Span& span);

// Each of the first totals, folded with its match among the second.
std::vector<Planes> CombineTotals(Context& context, const std::vector<Foldable>& values,
                                  std::vector<Planes> first, const std::vector<Planes>& second);

}  // namespace tacit
