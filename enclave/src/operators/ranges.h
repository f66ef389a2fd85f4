// The ranges of the numeric types.
#pragma once

#include <cstddef>

#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

// The decimal digits in an exact type's greatest unscaled value.
size_t DigitsOf(const Type& type);

// The mask of the rows whose signed integer, of any width, encodes no finite value of the type.
// Leaks: the slots and the width. Cost: O(n).
Plane OutOfRange(Context& context, const Planes& words, const Type& type);

}  // namespace tacit
