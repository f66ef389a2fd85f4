// Conversions between types.
#pragma once

#include "expressions/value.h"

namespace tacit::expressions {

// Throws for a pair of types that has none. The caller sees to NULL.
Value Cast(const Branch& branch, const Value& value, const Type& type, bool assignment);

}  // namespace tacit::expressions
