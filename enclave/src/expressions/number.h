// Integers of any width. A result is as wide as it needs to be, so nothing here overflows.
#pragma once

#include <cstddef>
#include <cstdint>

#include "expressions/gates.h"

namespace tacit::expressions {

// A value from -2^bits up to, but not including, 2^bits. In a row whose words are garbage, or that
// has broken a promise made to Narrow or Unsigned, all results are garbage.
class Number {
 public:
  // In two's complement, least significant first. There may be more limbs than `bits` needs.
  static Number OfLimbs(Wires limbs, size_t bits, bool is_signed);
  // Most significant first.
  static Number OfWords(const Wires& words, size_t bits, bool is_signed);
  static Number OfMask(Wire mask) { return OfLimbs({mask & 1}, 1, false); }
  static Number Constant(Circuit& circuit, int64_t value);
  static Number PowerOfTen(Circuit& circuit, size_t exponent);

  Circuit& circuit() const { return *sign_.circuit; }
  size_t bits() const { return bits_; }
  bool is_signed() const { return !IsZero(sign_); }
  // The mask of the rows that are negative.
  Wire sign() const { return sign_; }
  const Wires& limbs() const { return limbs_; }
  Wire Limb(size_t index) const { return index < limbs_.size() ? limbs_[index] : sign_; }
  // The low words, most significant first.
  Wires Words(size_t count) const;

  // The caller promises that the value needs no more bits.
  Number Narrow(size_t bits) const;
  // And that it is not negative.
  Number Unsigned(size_t bits) const;

 private:
  Number(Wires limbs, size_t bits, Wire sign)
      : limbs_(std::move(limbs)), bits_(bits), sign_(sign) {}

  Wires limbs_;
  size_t bits_;
  Wire sign_;
};

// The bits of the greatest number of so many digits.
constexpr size_t BitsOfDigits(size_t digits) { return digits * 3321929 / 1000000 + 1; }

Number operator+(const Number& a, const Number& b);
Number operator-(const Number& a, const Number& b);
Number operator*(const Number& a, const Number& b);
// Neither operand may be negative. Division by zero gives garbage.
Number operator/(const Number& a, const Number& b);
Number operator%(const Number& a, const Number& b);
Number operator<<(const Number& a, size_t bits);
// Rounds down.
Number operator>>(const Number& a, size_t bits);

inline Number operator+(const Number& a, int64_t b) { return a + Number::Constant(a.circuit(), b); }
inline Number operator-(const Number& a, int64_t b) { return a - Number::Constant(a.circuit(), b); }
inline Number operator*(const Number& a, int64_t b) { return a * Number::Constant(a.circuit(), b); }
inline Number operator/(const Number& a, int64_t b) { return a / Number::Constant(a.circuit(), b); }
inline Number operator%(const Number& a, int64_t b) { return a % Number::Constant(a.circuit(), b); }

Number Select(Wire mask, const Number& if_set, const Number& if_clear);
Number NegateWhere(Wire mask, const Number& a);
Number Abs(const Number& a);
Number TimesPowerOfTen(const Number& a, size_t exponent);
// The bits that a value needs, if it is not negative.
Number BitLength(const Number& value);
// value / unit, where the unit is even and neither is negative.
Number RoundHalfToEven(const Number& value, const Number& unit);

// These give masks.
Wire Equal(const Number& a, const Number& b);
Wire Less(const Number& a, const Number& b);
inline Wire Equal(const Number& a, int64_t b) { return Equal(a, Number::Constant(a.circuit(), b)); }
inline Wire Less(const Number& a, int64_t b) { return Less(a, Number::Constant(a.circuit(), b)); }
inline Wire Greater(const Number& a, int64_t b) {
  return Less(Number::Constant(a.circuit(), b), a);
}
inline Wire Outside(const Number& a, int64_t least, int64_t greatest) {
  return Less(a, least) | Greater(a, greatest);
}

}  // namespace tacit::expressions
