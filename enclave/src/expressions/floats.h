// REAL and DOUBLE PRECISION, with PostgreSQL's checks for overflow and underflow.
#pragma once

#include "expressions/exact.h"
#include "expressions/expr.h"
#include "expressions/value.h"

namespace tacit::expressions {

// The integers that these are stored as.
int64_t Infinity(const Type& type);
int64_t QuietNan(const Type& type);
Wire IsInfinite(const Value& value);
Wire IsNan(const Value& value);

// ADD, SUBTRACT, MULTIPLY or DIVIDE, of two floats of one type.
Value FloatArithmetic(const Branch& branch, Operator op, const Value& a, const Value& b);
Value NegateFloat(const Value& value);

Value FloatToFloat(const Branch& branch, const Value& value, const Type& type);
// The nearest float.
Value ExactToFloat(const Exact& exact, const Type& type);
// To an integer, rounds half to even. To a DECIMAL, first keeps 6 digits of a REAL or 15 of a
// DOUBLE.
Value FloatToExact(const Branch& branch, const Value& value, const Type& type);

}  // namespace tacit::expressions
