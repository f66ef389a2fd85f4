// Functions that read no values: raising a fault, and drawing random numbers.
#include <algorithm>

#include "crypto/key.h"
#include "expressions/family.h"
#include "expressions/floats.h"
#include "platform/taint.h"

namespace tacit::expressions {
namespace {

Value Raise(const Invocation& in) {
  const int64_t kind = in.Constant(0);
  RequireTypes(kind >= 0 && kind < kArgumentFaults);
  in.branch.Raise(in.circuit.ones(), static_cast<Fault>(kFirstArgumentFault + kind));
  const Wire zero = in.circuit.zero();
  return {in.call.type, Wires(std::max<size_t>(1, in.call.type.words()), zero), zero, 0};
}

void FillWithRandomWords(const Call& call) {
  for (size_t i = 0; i < call.outputs; ++i) {
    Word* const words = call.operands[call.out[i]].words;
    FillRandom(words, call.rows * sizeof(Word));
    MarkSecret(words, call.rows * sizeof(Word));
  }
}

// One less than a double from 1 up to 2.
Value Random(const Invocation& in) {
  constexpr Word kOne = 0x3ff00000;
  constexpr size_t kSignAndExponentBits = 12;
  const auto with_fraction = [&](Wire high, Wire low) {
    return Value{Type{TypeKind::kDouble}, {high | kOne, low}, in.circuit.zero(), 2 * kWordBits - 1};
  };
  const Wires words = RandomWords(in, in.Constant(0), 2);
  return FloatArithmetic(in.branch, Operator::kSubtract,
                         with_fraction(words[0] >> kSignAndExponentBits, words[1]),
                         with_fraction(in.circuit.zero(), in.circuit.zero()));
}

}  // namespace

Wires RandomWords(const Invocation& in, int64_t call, size_t count) {
  return in.circuit.EmitMany(FillWithRandomWords, {in.each_row}, count, static_cast<Word>(call));
}

const Family& ControlFunctions() {
  static const Family functions = {{"RAISE", 1, 1, Raise}, {"RANDOM", 1, 1, Random}};
  return functions;
}

}  // namespace tacit::expressions
