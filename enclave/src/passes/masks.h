// Row-by-row work on planes, above all on masks: planes whose words are all ones or all zeros.
// Leaks: the number of rows. Cost: O(n).
#pragma once

#include <cstddef>
#include <vector>

#include "kernels/words.h"
#include "memory/plane.h"
#include "relation/context.h"

namespace tacit {

Plane Apply(Context& context, WordOp op, const Plane& a, const Plane& b);
Plane Apply(Context& context, WordOp op, const Plane& a, Word b);

// These three are bitwise, so either operand may be any plane.
Plane And(Context& context, const Plane& a, const Plane& b);
Plane AndNot(Context& context, const Plane& a, const Plane& b);
Plane Or(Context& context, const Plane& a, const Plane& b);

// The mask of the rows whose word is not zero.
Plane Nonzero(Context& context, const Plane& words);
// The mask of the rows whose word has its top bit set.
Plane Negative(Context& context, const Plane& words);
// The mask of the rows that differ in any plane from the row before. Before the first are zeros.
Plane Changes(Context& context, const Planes& planes);

// Up to 32 masks in one plane, the first in the top bit.
Plane PackMasks(Context& context, const Planes& masks);

// The rows whose word is not zero.
std::vector<SecretCount> CountNonzeroByChunk(Context& context, const Plane& words);
SecretCount CountNonzero(Context& context, const Plane& words);
SecretBool AnyNonzero(Context& context, const Plane& words);

// first, first + 1 and so on.
Plane RowNumbers(Context& context, size_t rows, Word first = 0);

}  // namespace tacit
