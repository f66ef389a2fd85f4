#include "expressions/lanes.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

void Fill(const Call& call) {
  for (size_t row = 0; row < call.rows; row += kLanes) {
    Store(Output(call, 0) + row, Splat(call.immediate));
  }
}

TACIT_INLINE Vec Not(Vec a) { return ~a; }
TACIT_INLINE Vec And(Vec a, Vec b) { return a & b; }
TACIT_INLINE Vec AndNot(Vec a, Vec b) { return a & ~b; }
TACIT_INLINE Vec Or(Vec a, Vec b) { return a | b; }
TACIT_INLINE Vec Xor(Vec a, Vec b) { return a ^ b; }
TACIT_INLINE Vec Add(Vec a, Vec b) { return a + b; }
TACIT_INLINE Vec Subtract(Vec a, Vec b) { return a - b; }
TACIT_INLINE Vec Multiply(Vec a, Vec b) { return a * b; }

void ShiftLeft(const Call& call) {
  Map<1>(call, [bits = call.immediate](Vec a) { return a << bits; });
}

void ShiftRight(const Call& call) {
  Map<1>(call, [bits = call.immediate](Vec a) { return a >> bits; });
}

TACIT_INLINE Mask EqualStep(Vec a, Vec b, Mask equal) { return Equal(a, b) & equal; }

TACIT_INLINE Mask SignedLessStep(Vec a, Vec b, Mask less) {
  return SignedLess(a, b) | (Equal(a, b) & less);
}

TACIT_INLINE Mask LessStep(Vec a, Vec b, Mask less) {
  return UnsignedLess(a, b) | (Equal(a, b) & less);
}

void FirstFault(const Call& call) {
  Map<3>(call, [bit = Splat(call.immediate)](Vec fault, Mask happened, Mask guard) {
    return fault | (Equal(fault, Vec{}) & happened & guard & bit);
  });
}

Word OrOfRows(const Word* words, size_t rows) {
  Vec whole{};
  size_t row = 0;
  for (; row + kLanes <= rows; row += kLanes) whole |= Load(words + row);
  Word result = OrOfLanes(whole);
  for (; row < rows; ++row) result |= words[row];
  return result;
}

constexpr expressions::WordKernels kKernels = {
    Fill,
    Mapped<1, Not>,
    Mapped<2, And>,
    Mapped<2, AndNot>,
    Mapped<2, Or>,
    Mapped<2, Xor>,
    Mapped<3, Select>,
    Mapped<2, Add>,
    Mapped<2, Subtract>,
    Mapped<2, Multiply>,
    ShiftLeft,
    ShiftRight,
    Mapped<1, Negative>,
    Mapped<2, Equal>,
    Mapped<2, SignedLess>,
    Mapped<3, EqualStep>,
    Mapped<3, LessStep>,
    Mapped<3, SignedLessStep>,
    FirstFault,
    OrOfRows,
};

}  // namespace
}  // namespace TACIT_ISA

template <>
const expressions::WordKernels& BuiltFor<expressions::WordKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
