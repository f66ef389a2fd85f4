// Integers and DECIMAL. Each result is computed exactly, then rounded and checked against its type.
#pragma once

#include <cstddef>

#include "expressions/expr.h"
#include "expressions/value.h"

namespace tacit::expressions {

// unscaled / 10^scale
struct Exact {
  explicit Exact(const Value& value);
  explicit Exact(const Number& number, size_t places = 0);
  Exact(const Number& number, size_t places, size_t most_digits);

  // With more places.
  Exact AtScale(size_t places) const;

  Number unscaled;
  size_t scale;
  // Those that `unscaled` can have. Counting only its bits would call for needless checks.
  size_t digits;
};

// Rounds half away from zero.
Value FitExact(const Branch& branch, const Exact& exact, const Type& type);

// ADD, SUBTRACT, MULTIPLY, DIVIDE or MODULO.
Value ExactArithmetic(const Branch& branch, Operator op, const Exact& a, const Exact& b,
                      const Type& type);

}  // namespace tacit::expressions
