#include "expressions/gates.h"

#include <algorithm>
#include <utility>

namespace tacit::expressions {
namespace {

bool IsOnes(Wire wire) { return wire == wire.circuit->ones(); }

Wire Emit(Kernel WordKernels::*kernel, std::initializer_list<Wire> inputs, size_t immediate = 0) {
  Circuit& circuit = *inputs.begin()->circuit;
  return circuit.Emit(circuit.kernels<WordKernels>().*kernel, inputs, static_cast<Word>(immediate));
}

Wire Shift(Kernel WordKernels::*kernel, Wire a, size_t bits) {
  if (bits == 0 || IsZero(a)) return a;
  return bits == kWordBits ? a.circuit->zero() : Emit(kernel, {a}, bits);
}

Wire WordAt(const Wires& words, size_t index) {
  return index < words.size() ? words[index] : words[0].circuit->zero();
}

Wires Barrel(Kernel LimbKernels::*kernel, Wires words, Wire distance, Word unit_bits) {
  Circuit& circuit = *distance.circuit;
  words.push_back(distance);
  return circuit.EmitMany(circuit.kernels<LimbKernels>().*kernel, words, words.size() - 1,
                          unit_bits);
}

}  // namespace

Wire operator~(Wire a) { return a.circuit->Complement(a); }

Wire operator&(Wire a, Wire b) {
  if (IsZero(a) || IsOnes(b) || a == b) return a;
  if (IsZero(b) || IsOnes(a)) return b;
  if (FactsOf(b).complement) return Emit(&WordKernels::bit_and_not, {a, ~b});
  if (FactsOf(a).complement) return Emit(&WordKernels::bit_and_not, {b, ~a});
  return Emit(&WordKernels::bit_and, {a, b});
}

Wire operator|(Wire a, Wire b) {
  if (IsOnes(a) || IsZero(b) || a == b) return a;
  if (IsOnes(b) || IsZero(a)) return b;
  return Emit(&WordKernels::bit_or, {a, b});
}

Wire operator^(Wire a, Wire b) {
  if (IsZero(a)) return b;
  return IsZero(b) ? a : Emit(&WordKernels::bit_xor, {a, b});
}

Wire operator+(Wire a, Wire b) {
  if (IsZero(a)) return b;
  return IsZero(b) ? a : Emit(&WordKernels::add, {a, b});
}

Wire operator-(Wire a, Wire b) { return IsZero(b) ? a : Emit(&WordKernels::subtract, {a, b}); }

Wire operator<<(Wire a, size_t bits) { return Shift(&WordKernels::shift_left, a, bits); }

Wire operator>>(Wire a, size_t bits) { return Shift(&WordKernels::shift_right, a, bits); }

Wire Select(Wire mask, Wire if_set, Wire if_clear) {
  if (IsOnes(mask) || if_set == if_clear) return if_set;
  if (IsZero(mask)) return if_clear;
  if (IsZero(if_clear)) return if_set & mask;
  if (IsZero(if_set)) return if_clear & ~mask;
  if (FactsOf(mask).complement) return Emit(&WordKernels::select, {~mask, if_clear, if_set});
  return Emit(&WordKernels::select, {mask, if_set, if_clear});
}

Wire Negative(Wire a) {
  const std::optional<Word> constant = FactsOf(a).constant;
  if (!constant) return Emit(&WordKernels::negative, {a});
  return *constant < kTopBit ? a.circuit->zero() : a.circuit->ones();
}

Wire Equal(Wire a, Wire b) {
  return a == b ? a.circuit->ones() : Emit(&WordKernels::equal, {a, b});
}

Wires Select(Wire mask, const Wires& if_set, const Wires& if_clear) {
  Wires words(std::max(if_set.size(), if_clear.size()));
  for (size_t i = 0; i < words.size(); ++i) {
    words[i] = Select(mask, WordAt(if_set, i), WordAt(if_clear, i));
  }
  return words;
}

// From the end, so that comparisons of one wide value with many narrow ones share its tail.
Wire Equal(const Wires& a, const Wires& b) {
  Wire equal = a[0].circuit->ones();
  for (size_t i = std::max(a.size(), b.size()); i-- > 0;) {
    const Wire left = WordAt(a, i);
    const Wire right = WordAt(b, i);
    equal =
        IsOnes(equal) ? Equal(left, right) : Emit(&WordKernels::equal_step, {left, right, equal});
  }
  return equal;
}

Wire Less(const Wires& a, const Wires& b, bool is_signed) {
  Wire less = a[0].circuit->zero();
  for (size_t i = std::max(a.size(), b.size()); i-- > (is_signed ? 1 : 0);) {
    less = Emit(&WordKernels::less_step, {WordAt(a, i), WordAt(b, i), less});
  }
  if (!is_signed) return less;
  return IsZero(less) ? Emit(&WordKernels::signed_less, {a[0], b[0]})
                      : Emit(&WordKernels::signed_less_step, {a[0], b[0], less});
}

Wires ShiftLeft(Wires words, Wire distance, Word unit_bits) {
  return Barrel(&LimbKernels::barrel_left, std::move(words), distance, unit_bits);
}

Wires ShiftRight(Wires words, Wire distance, Word unit_bits) {
  return Barrel(&LimbKernels::barrel_right, std::move(words), distance, unit_bits);
}

}  // namespace tacit::expressions
