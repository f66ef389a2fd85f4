// Segmented scans over planes of any length.
// Leaks: the numbers of rows and planes. Cost: O(n).
#pragma once

#include <cstddef>
#include <vector>

#include "kernels/folding.h"
#include "memory/plane.h"
#include "relation/context.h"

namespace tacit {

// One value in each row, and how two of them combine.
struct Foldable {
  Fold fold;
  Planes words;
  // The value before the first row. Zero if this is empty.
  std::vector<Word> initial = {};
};

// For each of the values, its fold from the last row of the mask `heads` up to each row.
std::vector<Planes> Scan(Context& context, const Plane& heads, const std::vector<Foldable>& values);

// Each row gets the words of the last row of the mask `sources` at or before it. Rows before any
// get `initial`, or zero for the planes past its end.
Planes FillForward(Context& context, const Plane& sources, const Planes& planes,
                   const std::vector<Word>& initial = {});

// Each row gets the words of the first row of the mask `sources` at or after it, or else zeros.
Planes FillBackward(Context& context, const Plane& sources, const Planes& planes);

// Each row's value, folded with its row of `other`.
Planes Combine(Context& context, const Foldable& value, const Planes& other);

// The wrapping sum of the words before each row.
Plane SumsBefore(Context& context, const Plane& words);

// Of words below 2^31.
SecretCount SumOf(Context& context, const Plane& counts);

// `group_count` rows for each chunk: the folds of its rows whose word in `groups` is 0, 1 and so
// on. A sum takes signed values, and gains a word. Cost: O(n group_count).
Planes ReduceChunks(Context& context, const Foldable& value, const Plane& groups,
                    size_t group_count);

// The same for several sums, which share some of the work.
std::vector<Planes> SumChunks(Context& context, const std::vector<Planes>& values,
                              const Plane& groups, size_t group_count);

}  // namespace tacit
