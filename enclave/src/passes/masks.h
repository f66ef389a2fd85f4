// Row-by-row work on masks: planes whose words are all ones or all zeros.
// Leaks: the number of rows. Cost: O(n).
#pragma once

#include <cstddef>

#include "memory/plane.h"
#include "relation/context.h"

namespace tacit {

// These three are bitwise, so either operand may be any plane.
Plane And(Context& context, const Plane& a, const Plane& b);
Plane AndNot(Context& context, const Plane& a, const Plane& b);
Plane Or(Context& context, const Plane& a, const Plane& b);

// The mask of the rows whose word is not zero.
Plane Nonzero(Context& context, const Plane& words);

// The rows whose word is not zero.
SecretCount CountNonzero(Context& context, const Plane& words);
SecretBool AnyNonzero(Context& context, const Plane& words);

// first, first + 1 and so on.
Plane RowNumbers(Context& context, size_t rows, Word first = 0);

}  // namespace tacit
