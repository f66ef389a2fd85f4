#include "expressions/wide.h"

#include <algorithm>
#include <cfloat>

#include "expressions/exact.h"
#include "expressions/floats.h"

namespace tacit::expressions {
namespace {

constexpr auto kPlaces = static_cast<int64_t>(kPoint);
constexpr size_t kMantissaWords = kPoint / kWordBits + 1;
constexpr size_t kExponentBits = 15;
constexpr int64_t kFarExponent = 8192;
constexpr size_t kFractionBits = DBL_MANT_DIG - 1;
constexpr int64_t kLeastExponent = DBL_MIN_EXP - 1;
// The errors of a function stay within these last bits of a mantissa.
constexpr size_t kNoiseBits = 24;

Number Shifted(const Number& value, const Number& distance) {
  return Number::OfWords(ShiftRight(value.Words(value.limbs().size()), distance.Limb(0), 1),
                         value.bits(), false);
}

// So that a result that should be a tie is not just below it.
Number AboveNoise(const Number& mantissa) { return mantissa + (int64_t{1} << kNoiseBits); }

Wide OfDouble(const Value& value) {
  Circuit& circuit = value.circuit();
  const Wires bits = Abs(NumberOf(value)).Words(2);
  const Number biased = Number::OfLimbs({bits[0] >> 20}, 11, false);
  const Wire normal = ~Equal(biased, 0);
  const Number whole =
      Number::OfWords({(bits[0] & 0xfffff) | (normal & 0x100000), bits[1]}, DBL_MANT_DIG, false);
  const Number power =
      biased - Number::OfMask(normal) + (kLeastExponent - static_cast<int64_t>(kFractionBits));
  const Number far = Number::Constant(circuit, kFarExponent);
  return Wide::Of(whole, Select(Equal(biased, 0x7ff), far, power)).WithSign(NumberOf(value).sign());
}

}  // namespace

Wide Wide::Of(const Number& value, const Number& power) {
  Circuit& circuit = value.circuit();
  const Number magnitude = value.is_signed() ? Abs(value) : value;
  const Number length = BitLength(magnitude);
  const size_t count = std::max(kMantissaWords, magnitude.limbs().size());
  Wires words =
      ShiftLeft(magnitude.Words(count),
                circuit.Constant(static_cast<Word>(count * kWordBits)) - length.Limb(0), 1);
  words.resize(kMantissaWords);
  const Number exponent =
      Select(Equal(length, 0), Number::Constant(circuit, -kFarExponent), power + length - 1);
  return {value.sign(),
          Number::OfWords(words, kMantissaWords * kWordBits, false) >> (kWordBits - 1),
          exponent.Narrow(kExponentBits)};
}

Wide Wide::OfFixed(const Number& fixed) {
  return Of(fixed, Number::Constant(fixed.circuit(), -kPlaces));
}

Wide Wide::OfInteger(const Number& integer) {
  return Of(integer, Number::Constant(integer.circuit(), 0));
}

Wide Wide::OfValue(const Value& value) {
  if (value.type.is_float()) return OfDouble(value);
  Wide unscaled = OfInteger(NumberOf(value));
  if (value.type.scale == 0) return unscaled;
  return unscaled / OfInteger(Number::PowerOfTen(value.circuit(), value.type.scale));
}

Wire Wide::IsZero() const { return Equal(mantissa.limbs().back(), 0); }

Number Wide::Fixed(size_t whole_bits) const {
  const size_t greatest = whole_bits - 1;
  return Shifted(mantissa << greatest,
                 Number::Constant(mantissa.circuit(), static_cast<int64_t>(greatest)) - exponent);
}

Wide Wide::ZeroWhere(Wire mask) const {
  return Select(mask, OfInteger(Number::Constant(*mask.circuit, 0)), *this);
}

Value Wide::ToDouble() const {
  Circuit& circuit = mantissa.circuit();
  const Number least = Number::Constant(circuit, kLeastExponent);
  const Number stored = Select(Less(exponent, least), least, exponent);
  const Number clean = Shifted(AboveNoise(mantissa) >> (kNoiseBits + 1), stored - exponent);
  const Number unit = Number::Constant(circuit, 1) << (kPoint - kNoiseBits - 1 - kFractionBits);
  // The leading bit adds one to the exponent.
  const Number bits = ((stored - least) << kFractionBits) + RoundHalfToEven(clean, unit);
  const Type type{TypeKind::kDouble};
  const Number infinity = Number::Constant(circuit, Infinity(type));
  return NumberValue(type, NegateWhere(negative, Select(Less(bits, infinity), bits, infinity)));
}

Value Wide::ToExact(const Branch& branch, const Type& type) const {
  const auto limit = static_cast<int64_t>(BitsOfDigits(kMaxDecimalDigits));
  branch.Raise(~Less(exponent, limit), Fault::kNumberOutOfRange);
  const Number twice = Shifted(TimesPowerOfTen(AboveNoise(mantissa), type.scale),
                               Number::Constant(mantissa.circuit(), kPlaces - 1) - exponent);
  return FitExact(branch, Exact(NegateWhere(negative, (twice + 1) >> 1), type.scale), type);
}

Wide operator*(const Wide& a, const Wide& b) {
  return Wide::Of(a.mantissa * b.mantissa >> kPoint, a.exponent + b.exponent - kPlaces)
      .WithSign(a.negative ^ b.negative);
}

Wide operator/(const Wide& a, const Wide& b) {
  const Number quotient = ((a.mantissa << (kPoint + 1)) / b.mantissa).Unsigned(kPoint + 2);
  return Wide::Of(quotient, a.exponent - b.exponent - (kPlaces + 1))
      .WithSign(a.negative ^ b.negative);
}

Wide Select(Wire mask, const Wide& if_set, const Wide& if_clear) {
  return {Select(mask, if_set.negative, if_clear.negative),
          Select(mask, if_set.mantissa, if_clear.mantissa),
          Select(mask, if_set.exponent, if_clear.exponent)};
}

Wire IsSmaller(const Wide& a, const Wide& b) {
  return Select(Equal(a.exponent, b.exponent), Less(a.mantissa, b.mantissa),
                Less(a.exponent, b.exponent));
}

Number FixedOne(Circuit& circuit) { return Number::Constant(circuit, 1) << kPoint; }

}  // namespace tacit::expressions
