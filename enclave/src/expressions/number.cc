#include "expressions/number.h"

#include <algorithm>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "platform/sizes.h"

namespace tacit::expressions {
namespace {

size_t LimbsFor(size_t bits, bool is_signed) {
  return std::max<size_t>(1, DivideUp(bits + (is_signed ? 1 : 0), kWordBits));
}

// The first limbs of a number.
Wires LowLimbs(const Number& a, size_t count) {
  Wires limbs(count);
  for (size_t i = 0; i < count; ++i) limbs[i] = a.Limb(i);
  return limbs;
}

// Adds or subtracts `b`, at the limb `first` of `a`. `carry` is a mask.
void Accumulate(Wires& a, const Number& b, bool subtract, Wire carry, size_t first = 0) {
  Circuit& circuit = b.circuit();
  const auto& kernels = circuit.kernels<LimbKernels>();
  for (size_t i = first; i < a.size(); ++i) {
    const Wire limb = b.Limb(i - first);
    if (IsZero(carry) && (IsZero(limb) || i + 1 == a.size())) {
      a[i] = subtract ? a[i] - limb : a[i] + limb;
    } else {
      std::tie(a[i], carry) = circuit.EmitPair(
          subtract ? kernels.subtract_with_borrow : kernels.add_with_carry, {a[i], limb, carry});
    }
  }
}

Number Sum(const Number& a, const Number& b, bool subtract) {
  const bool any_signed = a.is_signed() || b.is_signed();
  const size_t bits = std::max(a.bits(), b.bits()) + (subtract && !any_signed ? 0 : 1);
  Wires limbs = LowLimbs(a, LimbsFor(bits, subtract || any_signed));
  Accumulate(limbs, b, subtract, a.circuit().zero());
  return Number::OfLimbs(std::move(limbs), bits, subtract || any_signed);
}

Wires UnsignedProduct(const Wires& a, const Wires& b, size_t count) {
  Circuit& circuit = *a[0].circuit;
  const Kernel multiply_add = circuit.kernels<LimbKernels>().multiply_add;
  Wires product(count, circuit.zero());
  for (size_t i = 0; i < std::min(a.size(), count); ++i) {
    Wire carry = circuit.zero();
    for (size_t j = 0; j < b.size() && i + j < count; ++j) {
      std::tie(product[i + j], carry) =
          circuit.EmitPair(multiply_add, {a[i], b[j], product[i + j], carry});
    }
    if (i + b.size() < count) product[i + b.size()] = carry;
  }
  return product;
}

// Read as unsigned, a negative `a` is 2^(32 limbs) too great. Takes that many `b` off the product.
void CorrectForSign(Wires& product, const Number& a, const Number& b) {
  Wires excess = b.limbs();
  for (Wire& limb : excess) limb = limb & a.sign();
  Accumulate(product, Number::OfLimbs(excess, excess.size() * kWordBits, false), true,
             a.circuit().zero(), a.limbs().size());
}

bool IsUniform(const Number& a) {
  return std::all_of(a.limbs().begin(), a.limbs().end(),
                     [](Wire limb) { return FactsOf(limb).uniform; });
}

// Bits that the value is publicly known to need, if it is positive.
size_t LeastBits(const Number& a) {
  const Word top = FactsOf(a.limbs().back()).constant.value_or(0);
  return top == 0 ? 1 : (a.limbs().size() - 1) * kWordBits + Log2Up(size_t{top} + 1);
}

Number LongDivision(const Number& a, const Number& b) {
  Wires inputs = LowLimbs(a, LimbsFor(a.bits(), false));
  const size_t limbs = inputs.size();
  const Wires divisor = LowLimbs(b, LimbsFor(b.bits(), true));
  if (divisor.size() > kMaxDivisorLimbs) throw std::logic_error("A divisor is too wide");
  inputs.insert(inputs.end(), divisor.begin(), divisor.end());
  const Kernel divide = a.circuit().kernels<LimbKernels>().divide;
  return Number::OfLimbs(a.circuit().EmitMany(divide, inputs, limbs, static_cast<Word>(a.bits())),
                         a.bits(), false);
}

}  // namespace

Number Number::OfLimbs(Wires limbs, size_t bits, bool is_signed) {
  limbs.resize(LimbsFor(bits, is_signed));
  const Wire sign = is_signed ? Negative(limbs.back()) : limbs[0].circuit->zero();
  return {std::move(limbs), bits, sign};
}

Number Number::OfWords(const Wires& words, size_t bits, bool is_signed) {
  return OfLimbs({words.rbegin(), words.rend()}, bits, is_signed);
}

Number Number::Constant(Circuit& circuit, int64_t value) {
  const auto pattern = static_cast<uint64_t>(value);
  const size_t bits = Log2Up((value < 0 ? ~pattern : pattern) + 1);
  Wires limbs(LimbsFor(bits, value < 0));
  for (size_t i = 0; i < limbs.size(); ++i) {
    limbs[i] = circuit.Constant(static_cast<Word>(pattern >> i * kWordBits));
  }
  return OfLimbs(std::move(limbs), bits, value < 0);
}

Number Number::PowerOfTen(Circuit& circuit, size_t exponent) {
  std::vector<Word> power(LimbsFor(BitsOfDigits(exponent), false));
  power[0] = 1;
  for (size_t i = 0; i < exponent; ++i) {
    uint64_t carry = 0;
    for (Word& limb : power) {
      carry += uint64_t{limb} * 10;
      limb = static_cast<Word>(carry);
      carry >>= kWordBits;
    }
  }
  Wires limbs(power.size());
  for (size_t i = 0; i < limbs.size(); ++i) limbs[i] = circuit.Constant(power[i]);
  return OfLimbs(std::move(limbs), BitsOfDigits(exponent), false);
}

Wires Number::Words(size_t count) const {
  Wires words = LowLimbs(*this, count);
  std::reverse(words.begin(), words.end());
  return words;
}

Number Number::Narrow(size_t bits) const {
  return bits < bits_ ? OfLimbs(limbs_, bits, is_signed()) : *this;
}

Number Number::Unsigned(size_t bits) const { return OfLimbs(limbs_, std::min(bits, bits_), false); }

Number operator+(const Number& a, const Number& b) { return Sum(a, b, false); }

Number operator-(const Number& a, const Number& b) { return Sum(a, b, true); }

Number operator*(const Number& a, const Number& b) {
  const bool is_signed = a.is_signed() || b.is_signed();
  const size_t bits = a.bits() + b.bits() + (a.is_signed() && b.is_signed() ? 1 : 0);
  const size_t count = LimbsFor(bits, is_signed);
  if (count == 1) {
    const Kernel multiply = a.circuit().kernels<WordKernels>().multiply;
    return Number::OfLimbs({a.circuit().Emit(multiply, {a.Limb(0), b.Limb(0)})}, bits, is_signed);
  }
  Wires product = UnsignedProduct(a.limbs(), b.limbs(), count);
  CorrectForSign(product, a, b);
  CorrectForSign(product, b, a);
  return Number::OfLimbs(std::move(product), bits, is_signed);
}

Number operator/(const Number& a, const Number& b) {
  const size_t least_bits = LeastBits(b);
  if (a.bits() < least_bits) return Number::Constant(a.circuit(), 0);
  const size_t bits = a.bits() + 1 - least_bits;
  if (!IsUniform(b) || IsUniform(a)) return LongDivision(a, b).Unsigned(bits);
  // One division gives a reciprocal for all the rows. It is at most 1 too great, which adds under
  // 1/b to the quotient, because a * b < 2^shift.
  const size_t shift = RoundUp(a.bits() + b.bits(), kWordBits);
  const Number reciprocal = LongDivision(Number::Constant(a.circuit(), 1) << shift, b) + 1;
  return (a.Unsigned(a.bits()) * reciprocal.Unsigned(shift + 2 - least_bits) >> shift)
      .Unsigned(bits);
}

Number operator%(const Number& a, const Number& b) {
  return (a - a / b * b).Unsigned(std::min(a.bits(), b.bits()));
}

Number operator<<(const Number& a, size_t bits) {
  const size_t whole = bits / kWordBits;
  const size_t within = bits % kWordBits;
  Wires limbs(LimbsFor(a.bits() + bits, a.is_signed()), a.circuit().zero());
  for (size_t i = whole; i < limbs.size(); ++i) {
    limbs[i] = a.Limb(i - whole) << within;
    if (i > whole) limbs[i] = limbs[i] | a.Limb(i - whole - 1) >> (kWordBits - within);
  }
  return Number::OfLimbs(std::move(limbs), a.bits() + bits, a.is_signed());
}

Number operator>>(const Number& a, size_t bits) {
  const size_t whole = bits / kWordBits;
  const size_t within = bits % kWordBits;
  const size_t left = a.bits() - std::min(a.bits(), bits);
  Wires limbs(LimbsFor(left, a.is_signed()));
  for (size_t i = 0; i < limbs.size(); ++i) {
    limbs[i] = a.Limb(whole + i) >> within | a.Limb(whole + i + 1) << (kWordBits - within);
  }
  return Number::OfLimbs(std::move(limbs), left, a.is_signed());
}

Number Select(Wire mask, const Number& if_set, const Number& if_clear) {
  const bool is_signed = if_set.is_signed() || if_clear.is_signed();
  const size_t bits = std::max(if_set.bits(), if_clear.bits());
  const size_t count = LimbsFor(bits, is_signed);
  return Number::OfWords(Select(mask, if_set.Words(count), if_clear.Words(count)), bits, is_signed);
}

Number NegateWhere(Wire mask, const Number& a) {
  if (IsZero(mask)) return a;
  const size_t bits = a.bits() + (a.is_signed() ? 1 : 0);
  Wires limbs = LowLimbs(a, LimbsFor(bits, true));
  for (Wire& limb : limbs) limb = limb ^ mask;
  Accumulate(limbs, Number::Constant(a.circuit(), 0), false, mask);
  return Number::OfLimbs(std::move(limbs), bits, true);
}

Number Abs(const Number& a) { return NegateWhere(a.sign(), a).Unsigned(a.bits() + 1); }

Number TimesPowerOfTen(const Number& a, size_t exponent) {
  return exponent == 0 ? a : a * Number::PowerOfTen(a.circuit(), exponent);
}

Number BitLength(const Number& value) {
  Circuit& circuit = value.circuit();
  Wire length = circuit.zero();
  Word below = 0;
  for (const Wire limb : value.limbs()) {
    length = circuit.Emit(circuit.kernels<LimbKernels>().bit_length_step, {limb, length}, below);
    below += kWordBits;
  }
  return Number::OfLimbs({length}, Log2Up(below + 1), false);
}

Number RoundHalfToEven(const Number& value, const Number& unit) {
  const Number raised = value + (unit >> 1);
  const Number quotient = raised / unit;
  Wires limbs = quotient.limbs();
  limbs[0] = limbs[0] & ~(Equal(raised % unit, 0) & 1);
  return Number::OfLimbs(limbs, quotient.bits(), false);
}

Wire Equal(const Number& a, const Number& b) {
  const size_t count = LimbsFor(std::max(a.bits(), b.bits()), a.is_signed() || b.is_signed());
  return Equal(a.Words(count), b.Words(count));
}

Wire Less(const Number& a, const Number& b) {
  const size_t count = LimbsFor(std::max(a.bits(), b.bits()), true);
  return Less(a.Words(count), b.Words(count), true);
}

}  // namespace tacit::expressions
