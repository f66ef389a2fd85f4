#include "expressions/exact.h"

#include <algorithm>

namespace tacit::expressions {
namespace {

size_t DigitsOfBits(size_t bits) { return bits * 30103 / 100000 + 1; }

Number RoundedQuotient(const Number& dividend, const Number& divisor) {
  return (dividend + (divisor >> 1)) / divisor;
}

Exact Rescale(const Exact& exact, size_t scale) {
  if (scale >= exact.scale) return exact.AtScale(scale);
  const size_t dropped = exact.scale - scale;
  const Number unit = Number::PowerOfTen(exact.unscaled.circuit(), dropped);
  return {NegateWhere(exact.unscaled.sign(), RoundedQuotient(Abs(exact.unscaled), unit)), scale,
          exact.digits - std::min(exact.digits, dropped) + 1};
}

Wire OutOfRange(const Exact& exact, const Type& type) {
  const Number& value = exact.unscaled;
  Circuit& circuit = value.circuit();
  if (type.is_integer()) {
    if (value.bits() <= BitsOf(type)) return circuit.zero();
    const Number excess = value >> BitsOf(type);
    return ~Equal(excess.limbs(), Wires(excess.limbs().size(), value.sign()));
  }
  if (exact.digits <= type.precision) return circuit.zero();
  const Number limit = Number::PowerOfTen(circuit, type.precision);
  return ~(Less(value, limit) & Less(NegateWhere(circuit.ones(), limit), value));
}

Exact Quotient(const Exact& a, const Exact& b, const Type& type) {
  const size_t scale = std::max(a.scale, b.scale + type.scale);
  const Exact dividend = a.AtScale(scale);
  const Number top = Abs(dividend.unscaled);
  const Number bottom = Abs(b.AtScale(scale - type.scale).unscaled);
  const Number magnitude = type.is_integer() ? top / bottom : RoundedQuotient(top, bottom);
  return {NegateWhere(a.unscaled.sign() ^ b.unscaled.sign(), magnitude), type.scale,
          dividend.digits};
}

Exact Compute(Operator op, const Exact& a, const Exact& b, const Type& type) {
  if (op == Operator::kMultiply) {
    return {a.unscaled * b.unscaled, a.scale + b.scale, a.digits + b.digits};
  }
  if (op == Operator::kDivide) return Quotient(a, b, type);
  const size_t scale = std::max(a.scale, b.scale);
  const Exact left = a.AtScale(scale);
  const Exact right = b.AtScale(scale);
  if (op == Operator::kModulo) {
    return {NegateWhere(a.unscaled.sign(), Abs(left.unscaled) % Abs(right.unscaled)), scale,
            std::min(left.digits, right.digits)};
  }
  return {op == Operator::kAdd ? left.unscaled + right.unscaled : left.unscaled - right.unscaled,
          scale, std::max(left.digits, right.digits) + 1};
}

}  // namespace

Exact::Exact(const Value& value)
    : Exact(NumberOf(value), value.type.scale,
            value.type.kind == TypeKind::kDecimal ? value.type.precision
                                                  : DigitsOfBits(value.bits)) {}

Exact::Exact(const Number& number, size_t places)
    : Exact(number, places, DigitsOfBits(number.bits())) {}

Exact::Exact(const Number& number, size_t places, size_t most_digits)
    : unscaled(number.Narrow(BitsOfDigits(most_digits))),
      scale(places),
      digits(std::min(most_digits, DigitsOfBits(number.bits()))) {}

Exact Exact::AtScale(size_t places) const {
  return {TimesPowerOfTen(unscaled, places - scale), places, digits + places - scale};
}

Value FitExact(const Branch& branch, const Exact& exact, const Type& type) {
  const Exact rounded = Rescale(exact, type.scale);
  branch.Raise(OutOfRange(rounded, type), Fault::kNumberOutOfRange);
  return NumberValue(type, rounded.unscaled);
}

Value ExactArithmetic(const Branch& branch, Operator op, const Exact& a, const Exact& b,
                      const Type& type) {
  if (op == Operator::kDivide || op == Operator::kModulo) {
    branch.Raise(Equal(b.unscaled, 0), Fault::kDivisionByZero);
  }
  return FitExact(branch, Compute(op, a, b, type), type);
}

}  // namespace tacit::expressions
