// The operators that need all their arguments, and give NULL if any is NULL.
#pragma once

#include <vector>

#include "expressions/expr.h"
#include "expressions/value.h"

namespace tacit::expressions {

// Checks the arguments' types. The caller sees to NULL, and checks the result's type.
Value ApplyFunction(const Branch& branch, Operator op, const std::vector<Value>& arguments,
                    const Type& type);

}  // namespace tacit::expressions
