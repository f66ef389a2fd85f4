#include "expressions/floats.h"

#include <algorithm>
#include <cfloat>

#include "platform/sizes.h"

namespace tacit::expressions {
namespace {

constexpr size_t kFractionBits = DBL_MANT_DIG - 1;
constexpr int64_t kExponentBias = DBL_MAX_EXP - 1;

bool IsReal(const Type& type) { return type.kind == TypeKind::kReal; }

Number Magnitude(const Value& value) { return Abs(NumberOf(value)).Unsigned(BitsOf(value.type)); }
Wire EqualsZero(const Value& value) { return Equal(NumberOf(value), 0); }

// The IEEE 754 bits of the value as a double.
Wires ToIeee(const Value& value) {
  Wires words = Magnitude(value).Words(value.type.words());
  words[0] = words[0] | (value.words[0] & kTopBit);
  if (!IsReal(value.type)) return words;
  return value.circuit().EmitMany(value.circuit().kernels<FloatKernels>().widen, words, 2);
}

// The value of the type that is nearest to a double.
Value FromIeee(Wires words, const Type& type) {
  Circuit& circuit = *words[0].circuit;
  if (IsReal(type)) words = circuit.EmitMany(circuit.kernels<FloatKernels>().narrow, words, 1);
  const Wire sign = Negative(words[0]);
  words[0] = words[0] & ~kTopBit;
  const Number magnitude = Number::OfWords(words, BitsOf(type), false);
  return NumberValue(
      type, Select(Greater(magnitude, Infinity(type)), Number::Constant(circuit, QuietNan(type)),
                   NegateWhere(sign, magnitude)));
}

// Rounding starts from a value cut short. Where something was cut, its last bit is set, so that it
// is not taken for a tie.
Number WithStickyBit(const Number& cut, Wire inexact) {
  Wires limbs = cut.limbs();
  limbs[0] = limbs[0] | (inexact & 1);
  return Number::OfLimbs(limbs, cut.bits(), false);
}

// The top 64 bits of a value of this length, with a sticky bit.
Number LeadingBits(const Number& value, const Number& length) {
  const size_t count = std::max<size_t>(2, value.limbs().size());
  const Wire distance =
      value.circuit().Constant(static_cast<Word>(count * kWordBits)) - length.Limb(0);
  const Wires words = ShiftLeft(value.Words(count), distance, 1);
  Wire rest = value.circuit().zero();
  for (size_t i = 2; i < count; ++i) rest = rest | words[i];
  return WithStickyBit(Number::OfWords({words[0], words[1]}, 2 * kWordBits, false), Nonzero(rest));
}

// 2 * |value| * factor, cut to an integer with a sticky bit. A value that no exact type could hold
// is a fault.
Number TwiceScaled(const Branch& branch, const Value& value, const Number& factor) {
  constexpr int64_t kLimitBits = 128;
  constexpr size_t kHeadroomBits = 3 * kWordBits;
  Circuit& circuit = value.circuit();
  const Wires ieee = ToIeee(value);
  const Number exponent = Number::OfLimbs({(ieee[0] << 1) >> 21}, 11, false);
  branch.Raise(~Less(exponent, kExponentBias + kLimitBits), Fault::kNumberOutOfRange);
  // Zero and subnormal values get a leading bit too, but are far too small for it to matter.
  const Number mantissa =
      Number::OfWords({(ieee[0] & 0xfffff) | 0x100000, ieee[1]}, DBL_MANT_DIG, false);
  const Number raised = mantissa * factor << kHeadroomBits;
  const Wires words = raised.Words(raised.limbs().size());
  const Wire distance =
      circuit.Constant(kHeadroomBits + kExponentBias + kFractionBits) - exponent.Limb(0);
  const Wires cut = ShiftRight(words, distance, 1);
  return WithStickyBit(Number::OfWords(cut, kLimitBits + factor.bits(), false) << 1,
                       ~Equal(ShiftLeft(cut, distance, 1), words));
}

// The magnitude to so many significant digits, and with enough places to round it to `type`.
Exact SignificantDigits(const Branch& branch, const Value& value, size_t kept, const Type& type) {
  Circuit& circuit = value.circuit();
  const auto twice_power = [&](size_t exponent) {
    return Number::PowerOfTen(circuit, exponent) << 1;
  };
  const size_t scale = type.scale + kept + 1;
  const size_t most_digits = type.precision + kept + 1;
  Number twice = TwiceScaled(branch, value, Number::PowerOfTen(circuit, scale));
  branch.Raise(~Less(twice, twice_power(most_digits)), Fault::kNumberOutOfRange);
  twice = twice.Unsigned(BitsOfDigits(most_digits) + 1);
  // With fewer than kept + 1 digits, the value rounds to zero in the end.
  Number unit = twice_power(1);
  for (size_t digits = kept + 2; digits <= most_digits; ++digits) {
    unit = Select(Less(twice, twice_power(digits - 1)), unit, twice_power(digits - kept));
  }
  return {RoundHalfToEven(twice, unit).Unsigned(BitsOfDigits(kept)) * (unit >> 1), scale,
          most_digits + 1};
}

}  // namespace

int64_t Infinity(const Type& type) { return IsReal(type) ? 0x7f800000 : 0x7ff0000000000000; }
int64_t QuietNan(const Type& type) { return IsReal(type) ? 0x7fc00000 : 0x7ff8000000000000; }
Wire IsInfinite(const Value& value) { return Equal(Magnitude(value), Infinity(value.type)); }
Wire IsNan(const Value& value) { return Equal(NumberOf(value), QuietNan(value.type)); }

// A REAL is computed as a double. That has over twice the digits, so rounding twice does no harm.
Value FloatArithmetic(const Branch& branch, Operator op, const Value& a, const Value& b) {
  const auto& kernels = a.circuit().kernels<FloatKernels>();
  Kernel kernel = kernels.add;
  Wire cannot_be_zero = a.circuit().zero();
  if (op == Operator::kMultiply) {
    kernel = kernels.multiply;
    cannot_be_zero = ~EqualsZero(a) & ~EqualsZero(b);
  } else if (op == Operator::kDivide) {
    kernel = kernels.divide;
    cannot_be_zero = ~EqualsZero(a) & ~IsInfinite(b);
    branch.Raise(EqualsZero(b) & ~IsNan(a), Fault::kDivisionByZero);
  }
  const Wires left = ToIeee(a);
  const Wires right = ToIeee(op == Operator::kSubtract ? NegateFloat(b) : b);
  Value result =
      FromIeee(a.circuit().EmitMany(kernel, {left[0], left[1], right[0], right[1]}, 2), a.type);
  const Wire overflow = IsInfinite(result) & ~IsInfinite(a) & ~IsInfinite(b);
  branch.Raise(overflow | (EqualsZero(result) & cannot_be_zero), Fault::kNumberOutOfRange);
  return result;
}

Value NegateFloat(const Value& value) {
  return NumberValue(value.type, NegateWhere(~IsNan(value), NumberOf(value)));
}

Value FloatToFloat(const Branch& branch, const Value& value, const Type& type) {
  Value result = FromIeee(ToIeee(value), type);
  if (IsReal(type)) {
    branch.Raise(
        (IsInfinite(result) & ~IsInfinite(value)) | (EqualsZero(result) & ~EqualsZero(value)),
        Fault::kNumberOutOfRange);
  }
  return result;
}

Value ExactToFloat(const Exact& exact, const Type& type) {
  constexpr size_t kSpareBits = 2 * kWordBits - DBL_MANT_DIG;
  Circuit& circuit = exact.unscaled.circuit();
  Number magnitude = Abs(exact.unscaled);
  size_t point = 0;
  if (exact.scale > 0) {
    // Even the least quotient gets a mantissa, a bit to round by and a sticky bit.
    const Number unit = Number::PowerOfTen(circuit, exact.scale);
    point = RoundUp(unit.bits() + DBL_MANT_DIG + 2, kWordBits);
    const Number raised = magnitude << point;
    magnitude = WithStickyBit(raised / unit, ~Equal(raised % unit, 0));
  }
  const Number length = BitLength(magnitude);
  const Number leading = LeadingBits(magnitude, length);
  // For a REAL, the rounding is left to FromIeee.
  const Number mantissa =
      IsReal(type) ? WithStickyBit(leading >> kSpareBits,
                                   Nonzero(leading.Limb(0) << (kWordBits - kSpareBits)))
                   : RoundHalfToEven(leading, Number::Constant(circuit, 1 << kSpareBits));
  // The mantissa's leading bit adds one to the exponent.
  const Number exponent = length + (kExponentBias - 2 - static_cast<int64_t>(point));
  Wires ieee =
      Select(Equal(length, 0), {circuit.zero()}, ((exponent << kFractionBits) + mantissa).Words(2));
  ieee[0] = ieee[0] | (exact.unscaled.sign() & kTopBit);
  return FromIeee(ieee, type);
}

Value FloatToExact(const Branch& branch, const Value& value, const Type& type) {
  Circuit& circuit = value.circuit();
  Exact exact =
      type.is_integer()
          ? Exact(RoundHalfToEven(TwiceScaled(branch, value, Number::Constant(circuit, 2)),
                                  Number::Constant(circuit, 4)))
          : SignificantDigits(branch, value, IsReal(value.type) ? FLT_DIG : DBL_DIG, type);
  exact.unscaled = NegateWhere(NumberOf(value).sign(), exact.unscaled);
  return FitExact(branch, exact, type);
}

}  // namespace tacit::expressions
