// Floating-point numbers of 161 bits, made of integer gates. A function that is computed in them
// rounds correctly to a double or to 38 digits, and gives the same bits on every processor.
#pragma once

#include <cstddef>

#include "expressions/value.h"

namespace tacit::expressions {

// The binary places of a mantissa, and of a number in fixed point.
constexpr size_t kPoint = 160;

// mantissa * 2^(exponent - kPoint)
struct Wide {
  // value * 2^power
  static Wide Of(const Number& value, const Number& power);
  static Wide OfFixed(const Number& fixed);
  static Wide OfInteger(const Number& integer);
  // Of a DOUBLE or an exact number. An infinity or NaN is far greater than any other double.
  static Wide OfValue(const Value& value);

  Wire IsZero() const;
  // The magnitude in fixed point, or zero if it is 2^whole_bits or more.
  Number Fixed(size_t whole_bits) const;
  Wide WithSign(Wire is_negative) const { return {is_negative, mantissa, exponent}; }
  Wide ZeroWhere(Wire mask) const;

  // The nearest double, which may be infinite.
  Value ToDouble() const;
  // Rounds half away from zero.
  Value ToExact(const Branch& branch, const Type& type) const;

  Wire negative;
  Number mantissa;  // From 2^kPoint up to twice that, or zero.
  Number exponent;  // Zero's is far less than any double's.
};

Wide operator*(const Wide& a, const Wide& b);
Wide operator/(const Wide& a, const Wide& b);
Wide Select(Wire mask, const Wide& if_set, const Wide& if_clear);
// Whether |a| < |b|.
Wire IsSmaller(const Wide& a, const Wide& b);

// One, in fixed point.
Number FixedOne(Circuit& circuit);

}  // namespace tacit::expressions
