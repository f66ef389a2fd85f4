// Roots, powers, logarithms and trigonometry, with PostgreSQL's errors and special values.
#include "expressions/family.h"
#include "expressions/floats.h"
#include "expressions/series.h"

namespace tacit::expressions {
namespace {

// Where it is infinite or NaN, an argument or a result is that, whatever its number.
struct Real {
  Wide number;
  Wire infinite;
  Wire nan;
};

Real DoubleOf(const Invocation& in, size_t argument) {
  const Value& value = in.arguments[argument];
  RequireTypes(value.type.kind == TypeKind::kDouble && in.call.type == value.type);
  return {Wide::OfValue(value), IsInfinite(value), IsNan(value)};
}

Real RealOf(const Invocation& in, size_t argument) {
  if (in.call.type.kind != TypeKind::kDecimal) return DoubleOf(in, argument);
  RequireTypes(in.arguments[argument].type.is_exact());
  return {Wide::OfValue(in.arguments[argument]), in.circuit.zero(), in.circuit.zero()};
}

// `nonzero` is where a double's underflow to zero is an error.
Value Result(const Invocation& in, const Real& real, Wire nonzero) {
  const Type& type = in.call.type;
  if (type.is_exact()) return real.number.ToExact(in.branch, type);
  const Value rounded = real.number.ToDouble();
  in.branch.Where(~real.infinite & ~real.nan)
      .Raise(IsInfinite(rounded) | (nonzero & Equal(NumberOf(rounded), 0)),
             Fault::kNumberOutOfRange);
  const Number infinity =
      NegateWhere(real.number.negative, Number::Constant(in.circuit, Infinity(type)));
  return NumberValue(type, Select(real.nan, Number::Constant(in.circuit, QuietNan(type)),
                                  Select(real.infinite, infinity, NumberOf(rounded))));
}

Value Result(const Invocation& in, const Real& real) { return Result(in, real, in.circuit.zero()); }

Value SquareRoot(const Invocation& in) {
  const Real x = RealOf(in, 0);
  in.branch.Raise(x.number.negative, Fault::kPower);
  return Result(in, {Root(x.number, 2), x.infinite, x.nan});
}

Value CubeRoot(const Invocation& in) {
  const Real x = DoubleOf(in, 0);
  return Result(in, {Root(x.number, 3).WithSign(x.number.negative), x.infinite, x.nan});
}

Value Exponential(const Invocation& in) {
  const Real x = RealOf(in, 0);
  return Result(in, {Exp(x.number), x.infinite & ~x.number.negative, x.nan}, ~x.infinite);
}

Real LnOf(const Invocation& in, size_t argument) {
  const Real x = RealOf(in, argument);
  in.branch.Raise(x.number.negative | x.number.IsZero(), Fault::kLogarithm);
  return {Ln(x.number), x.infinite, x.nan};
}

Value NaturalLogarithm(const Invocation& in) { return Result(in, LnOf(in, 0)); }

Value Logarithm(const Invocation& in) {
  const Real base = LnOf(in, 0);
  const Real x = LnOf(in, 1);
  in.branch.Raise(base.number.IsZero(), Fault::kDivisionByZero);
  return Result(in, {x.number / base.number, x.infinite, x.nan | base.nan | base.infinite});
}

Value Power(const Invocation& in) {
  const Real x = RealOf(in, 0);
  const Real y = RealOf(in, 1);
  // The exponent's bit for one, then its fraction.
  Wires low_bits = ShiftLeft(y.number.mantissa.Words(y.number.mantissa.limbs().size()),
                             (y.number.exponent + (kWordBits - 1)).Limb(0), 1);
  const Wire odd = Negative(low_bits[0]);
  low_bits[0] = low_bits[0] << 1;
  const Wire fractional =
      ~Equal(low_bits, {in.circuit.zero()}) | (y.number.exponent.sign() & ~y.number.IsZero());
  const Wire of_zero = x.number.IsZero();
  in.branch.Where(~x.nan & ~y.nan)
      .Raise((of_zero & y.number.negative) | (x.number.negative & fractional), Fault::kPower);

  // Zero has so low an exponent that its logarithm is negative.
  const Wide logarithm = Ln(x.number) * y.number;
  const Wire at_limit = (of_zero | x.infinite | y.infinite) & ~logarithm.IsZero();
  const Wide power = Exp(logarithm).ZeroWhere(at_limit).WithSign(x.number.negative & odd);
  const Wire nan = (x.nan | y.nan) & (~logarithm.IsZero() | (y.nan & x.number.negative));
  return Result(in, {power, at_limit & ~logarithm.negative, nan}, ~at_limit);
}

Wide Tangent(const Wide& x) { return Sine(x) / Cosine(x); }

template <Wide (*kFunction)(const Wide&)>
Value OfAngle(const Invocation& in) {
  const Real x = DoubleOf(in, 0);
  in.branch.Raise(x.infinite, Fault::kNumberOutOfRange);
  return Result(in, {kFunction(x.number), in.circuit.zero(), x.nan});
}

Wide One(Circuit& circuit) { return Wide::OfFixed(FixedOne(circuit)); }

template <bool kOfSine>
Value Arc(const Invocation& in) {
  const Real x = DoubleOf(in, 0);
  in.branch.Raise(IsSmaller(One(in.circuit), x.number) & ~x.nan, Fault::kNumberOutOfRange);
  const Number side = x.number.Fixed(1);
  const Wide other = Root(Wide::OfFixed(FixedOne(in.circuit) - (side * side >> kPoint)), 2);
  const Wide angle = kOfSine ? Angle(x.number, other) : Angle(other, x.number);
  return Result(in, {angle, in.circuit.zero(), x.nan});
}

Value ArcTangent(const Invocation& in) {
  const Real y = DoubleOf(in, 0);
  if (in.arguments.size() == 1) {
    return Result(in, {Angle(y.number, One(in.circuit)), in.circuit.zero(), y.nan});
  }
  const Real x = DoubleOf(in, 1);
  return Result(in, {Angle(y.number, x.number), in.circuit.zero(), y.nan | x.nan});
}

Value ValueOfPi(const Invocation& in) { return Pi(in.circuit).ToDouble(); }

}  // namespace

const Family& RealFunctions() {
  static const Family functions = {
      {"SQRT", 1, 1, SquareRoot},      {"CBRT", 1, 1, CubeRoot},
      {"EXP", 1, 1, Exponential},      {"LN", 1, 1, NaturalLogarithm},
      {"LOG", 2, 2, Logarithm},        {"POWER", 2, 2, Power},
      {"SIN", 1, 1, OfAngle<Sine>},    {"COS", 1, 1, OfAngle<Cosine>},
      {"TAN", 1, 1, OfAngle<Tangent>}, {"ASIN", 1, 1, Arc<true>},
      {"ACOS", 1, 1, Arc<false>},      {"ATAN", 1, 1, ArcTangent},
      {"ATAN2", 2, 2, ArcTangent},     {"PI", 0, 0, ValueOfPi},
  };
  return functions;
}

}  // namespace tacit::expressions
