#include "expressions/series.h"

#include <cfloat>
#include <initializer_list>
#include <vector>

namespace tacit::expressions {
namespace {

constexpr auto kPlaces = static_cast<int64_t>(kPoint);
// Below 2 to this power, a double is its own sine and arc tangent.
constexpr int64_t kTinyExponent = -40;

Wires ConstantWords(Circuit& circuit, std::initializer_list<Word> words) {
  Wires wires;
  for (const Word word : words) wires.push_back(circuit.Constant(word));
  return wires;
}

Number FixedPi(Circuit& circuit) {
  return Number::OfWords(
      ConstantWords(circuit, {3, 0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344, 0xa4093822}),
      kPoint + 2, false);
}

Number FixedLn2(Circuit& circuit) {
  return Number::OfWords(
      ConstantWords(circuit, {0xb17217f7, 0xd1cf79ab, 0xc9e3b398, 0x03f2f6af, 0x40f34326}), kPoint,
      false);
}

Number Times(const Number& a, const Number& b) { return a * b >> kPoint; }

// The polynomial at x, or at -x if it alternates. No partial sum may be negative or reach 4.
Number Horner(const std::vector<Number>& coefficients, const Number& x, bool alternates) {
  Number sum = coefficients.back();
  for (size_t i = coefficients.size() - 1; i-- > 0;) {
    const Number rest = Times(x, sum);
    sum = (alternates ? coefficients[i] - rest : coefficients[i] + rest).Unsigned(kPoint + 2);
  }
  return sum;
}

// z + z^3/3 + z^5/5 + ... is atanh z, and with alternating signs atan z. Each term gains 4 bits for
// z up to 1/5, and 2 bits for z up to 1/2.
Number OddSeries(const Number& z, bool alternates) {
  constexpr int64_t kTerms = 33;
  std::vector<Number> coefficients;
  coefficients.reserve(kTerms);
  for (int64_t k = 0; k < kTerms; ++k) coefficients.push_back(FixedOne(z.circuit()) / (2 * k + 1));
  return Times(z, Horner(coefficients, Times(z, z), alternates));
}

// |a - b| / (a + b)
Number Contrast(const Number& a, const Number& b) {
  return ((Abs(a - b) << kPoint) / (a + b)).Unsigned(kPoint);
}

// 1/1!, and from there every `step`th reciprocal of a factorial.
std::vector<Number> ReciprocalFactorials(Circuit& circuit, size_t count, int64_t step) {
  std::vector<Number> coefficients;
  Number reciprocal = FixedOne(circuit);
  for (int64_t n = 1; coefficients.size() < count; reciprocal = reciprocal / ++n) {
    if ((n - 1) % step == 0) coefficients.push_back(reciprocal);
  }
  return coefficients;
}

// The fraction of |x| / 2pi. The bits of 1 / 2pi that give only whole turns are skipped (Payne and
// Hanek).
Number Turns(const Wide& x) {
  constexpr int64_t kLeadingZeros = 96;
  constexpr size_t kWindowBits = kPoint + 2 * kWordBits;
  const Wires reciprocal = ConstantWords(
      x.mantissa.circuit(),
      {0,          0,          0,          0x28be60db, 0x9391054a, 0x7f09d5f4, 0x7d4d3770,
       0x36d8a566, 0x4f10e410, 0x7f9458ea, 0xf7aef158, 0x6dc91b8e, 0x909374b8, 0x01924bba,
       0x82746487, 0x3f877ac7, 0x2c4a69cf, 0xba208d7d, 0x4baed121, 0x3a671c09, 0xad17df90,
       0x4e64758e, 0x60d4ce7d, 0x272117e2, 0xef7e4a0e, 0xc7fe25ff, 0xf7816603, 0xfbcbc462,
       0xd6829b47, 0xdb4d9fb3, 0xc9f2c26d, 0xd3d18fd9, 0xa797fa8b, 0x5d49eeb1, 0xfaf97c5e,
       0xcf41ce7d, 0xe294a4ba, 0x9afed7ec, 0x47e35742, 0x1580cc11, 0xbf1edaea});
  Wires window =
      ShiftLeft(reciprocal, (x.exponent + (kLeadingZeros - (DBL_MANT_DIG - 1))).Limb(0), 1);
  window.resize(kWindowBits / kWordBits);
  const Number whole = x.mantissa >> (kPoint - (DBL_MANT_DIG - 1));
  return (whole * Number::OfWords(window, kWindowBits, false) >> (kWindowBits - kPoint))
      .Unsigned(kPoint);
}

// Whole turns are ignored.
Wide SineOfTurns(const Number& turns) {
  constexpr size_t kTerms = 18;
  Circuit& circuit = turns.circuit();
  const Wire top = turns.Limb(kPoint / kWordBits - 1);
  const Number within = (turns << 2).Unsigned(kPoint);
  const Number quarter = Select(Negative(top << 1), FixedOne(circuit) - within, within);
  const Number angle = Times(quarter.Unsigned(kPoint + 1), FixedPi(circuit) >> 1);
  const Number ratio = Horner(ReciprocalFactorials(circuit, kTerms, 2), Times(angle, angle), true);
  return Wide::OfFixed(Times(angle, ratio)).WithSign(Negative(top));
}

}  // namespace

Wide Pi(Circuit& circuit) { return Wide::OfFixed(FixedPi(circuit)); }

// ln m = 2 atanh((m - 1) / (m + 1)), for m from 3/4 up to 3/2.
Wide Ln(const Wide& x) {
  Circuit& circuit = x.mantissa.circuit();
  const Wire halved = Negative(x.mantissa.Limb(kPoint / kWordBits - 1));
  const Number unit = Select(halved, FixedOne(circuit) << 1, FixedOne(circuit));
  const Number rest = OddSeries(Contrast(x.mantissa, unit), false) << 1;
  return Wide::OfFixed((x.exponent + Number::OfMask(halved)) * FixedLn2(circuit) +
                       NegateWhere(halved, rest));
}

// 2^k e^r, where r is under ln 2, and e^r is a power of what a short series gives.
Wide Exp(const Wide& x) {
  constexpr size_t kWholeBits = 12;
  constexpr int64_t kOffset = int64_t{2} << kWholeBits;
  constexpr size_t kSquarings = 8;
  constexpr size_t kTerms = 13;
  Circuit& circuit = x.mantissa.circuit();
  const Number ln2 = FixedLn2(circuit);
  const Number magnitude =
      Select(Less(x.exponent, kWholeBits), x.Fixed(kWholeBits), FixedOne(circuit) << kWholeBits);
  const Number raised =
      (NegateWhere(x.negative, magnitude) + ln2 * kOffset).Unsigned(kPoint + kWholeBits + 2);
  const Number small = raised % ln2 >> kSquarings;
  Number power = FixedOne(circuit) +
                 Times(small, Horner(ReciprocalFactorials(circuit, kTerms, 1), small, false));
  for (size_t i = 0; i < kSquarings; ++i) power = Times(power, power).Unsigned(kPoint + 2);
  return Wide::Of(power, raised / ln2 - (kOffset + kPlaces));
}

Wide Root(const Wide& x, int64_t degree) {
  const Wide divisor = Wide::OfInteger(Number::Constant(x.mantissa.circuit(), degree));
  return Exp(Ln(x) / divisor).ZeroWhere(x.IsZero());
}

Wide Sine(const Wide& x) {
  const Wide sine = SineOfTurns(Turns(x));
  return Select(Less(x.exponent, kTinyExponent), x, sine.WithSign(sine.negative ^ x.negative));
}

Wide Cosine(const Wide& x) { return SineOfTurns(Turns(x) + (FixedOne(x.mantissa.circuit()) >> 2)); }

// From the first octant, in which atan r = pi/4 - atan((1 - r) / (1 + r)).
Wide Angle(const Wide& y, const Wide& x) {
  Circuit& circuit = x.mantissa.circuit();
  const Number one = FixedOne(circuit);
  const Number pi = FixedPi(circuit);
  const Wire steep = IsSmaller(x, y);
  const Wide ratio = (Select(steep, x, y) / Select(steep, y, x)).ZeroWhere(y.IsZero());
  const Number r = ratio.Fixed(1);
  const Wire upper = Less(one * 3, r * 7);
  Number angle = OddSeries(Select(upper, Contrast(one, r), r).Unsigned(kPoint), true);
  angle = Select(upper, (pi >> 2) - angle, angle);
  angle = Select(steep, (pi >> 1) - angle, angle);
  angle = Select(x.negative, pi - angle, angle);
  const Wire tiny = Less(ratio.exponent, kTinyExponent) & ~steep & ~x.negative;
  return Select(tiny, ratio, Wide::OfFixed(angle)).WithSign(y.negative);
}

}  // namespace tacit::expressions
