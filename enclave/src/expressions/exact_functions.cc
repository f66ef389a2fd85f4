// Functions of integers and DECIMALs whose results are exact.
#include <algorithm>

#include "expressions/exact.h"
#include "expressions/family.h"

namespace tacit::expressions {
namespace {

Exact ExactOf(const Invocation& in, size_t argument) {
  RequireTypes(in.arguments[argument].type.is_exact() && in.call.type.is_exact());
  return Exact(in.arguments[argument]);
}

// Stein's algorithm. Each round takes at least a bit from one of the two.
Value Gcd(const Invocation& in) {
  const size_t scale = std::max(ExactOf(in, 0).scale, ExactOf(in, 1).scale);
  Number a = Abs(ExactOf(in, 0).AtScale(scale).unscaled);
  Number b = Abs(ExactOf(in, 1).AtScale(scale).unscaled);
  const size_t bits = std::max(a.bits(), b.bits());
  const auto is_even = [](const Number& number) { return Equal(number.Limb(0) & 1, 0); };
  Wire shared_twos = in.circuit.zero();
  for (size_t rounds = a.bits() + b.bits(); rounds > 0; --rounds) {
    const Wire both_odd = ~is_even(a) & ~is_even(b);
    const Number difference = a - b;
    b = Select(both_odd & difference.sign(), a, b);
    a = Select(both_odd, Abs(difference), a).Unsigned(bits);
    shared_twos = shared_twos - (is_even(a) & is_even(b));
    a = Select(is_even(a), a >> 1, a);
    b = Select(is_even(b), b >> 1, b);
  }
  const Number odd_part = a + b;
  const Wires words = ShiftLeft(odd_part.Words(odd_part.limbs().size()), shared_twos, 1);
  return FitExact(in.branch, Exact(Number::OfWords(words, bits, false), scale), in.call.type);
}

template <bool kRounds>
Value ToPlaces(const Invocation& in) {
  const Exact exact = ExactOf(in, 0);
  const Number places = in.Integer(1);
  Number unit = Number::Constant(in.circuit, 1);
  for (size_t dropped = 1; dropped <= exact.digits + 1; ++dropped) {
    const int64_t kept = static_cast<int64_t>(exact.scale) - static_cast<int64_t>(dropped);
    unit = Select(Greater(places, kept), unit, Number::PowerOfTen(in.circuit, dropped));
  }
  const Number magnitude = kRounds ? Abs(exact.unscaled) + (unit >> 1) : Abs(exact.unscaled);
  const Number result = NegateWhere(exact.unscaled.sign(), magnitude - magnitude % unit);
  return FitExact(in.branch, Exact(result, exact.scale, exact.digits + 1), in.call.type);
}

// The low bits of the words, as a value of the call's type.
Value Wrapped(const Invocation& in, Wires words) {
  if (in.call.type.kind == TypeKind::kSmallint) {
    words[0] = Select(Negative(words[0] << 16), words[0] | 0xffff0000, words[0] & 0xffff);
  }
  return NumberValue(in.call.type, Number::OfWords(words, BitsOf(in.call.type), true));
}

Wires WordsOf(const Invocation& in, size_t argument) {
  RequireTypes(in.call.type.is_integer());
  return in.Integer(argument).Words(in.call.type.words());
}

template <Wire (*kCombine)(Wire, Wire)>
Value Bitwise(const Invocation& in) {
  Wires words = WordsOf(in, 0);
  const Wires others = WordsOf(in, 1);
  for (size_t i = 0; i < words.size(); ++i) words[i] = kCombine(words[i], others[i]);
  return Wrapped(in, words);
}

Wire Distance(const Invocation& in) {
  return in.Integer(1).Limb(0) & static_cast<Word>(in.call.type.words() * kWordBits - 1);
}

Value ShiftBitsLeft(const Invocation& in) {
  const Wires words = WordsOf(in, 0);
  return Wrapped(in, ShiftLeft(words, Distance(in), 1));
}

Value ShiftBitsRight(const Invocation& in) {
  const auto flipped = [sign = in.Integer(0).sign()](Wires words) {
    for (Wire& word : words) word = word ^ sign;
    return words;
  };
  const Wires words = flipped(WordsOf(in, 0));
  return Wrapped(in, flipped(ShiftRight(words, Distance(in), 1)));
}

}  // namespace

const Family& ExactFunctions() {
  static const Family functions = {
      {"GCD", 2, 2, Gcd},
      {"ROUND", 2, 2, ToPlaces<true>},
      {"TRUNC", 2, 2, ToPlaces<false>},
      {"BIT_AND", 2, 2, Bitwise<(operator&)>},
      {"BIT_OR", 2, 2, Bitwise<(operator|)>},
      {"BIT_XOR", 2, 2, Bitwise<(operator^)>},
      {"SHIFT_LEFT", 2, 2, ShiftBitsLeft},
      {"SHIFT_RIGHT", 2, 2, ShiftBitsRight},
  };
  return functions;
}

}  // namespace tacit::expressions
