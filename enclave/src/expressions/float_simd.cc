#include "expressions/lanes.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

using Floats = float __attribute__((vector_size(sizeof(Vec))));
using Doubles = double __attribute__((vector_size(2 * sizeof(Vec))));
using DoubleBits = uint64_t __attribute__((vector_size(2 * sizeof(Vec))));

TACIT_INLINE Doubles Join(Vec high, Vec low) {
  return Doubles(__builtin_convertvector(high, DoubleBits) << kWordBits |
                 __builtin_convertvector(low, DoubleBits));
}

TACIT_INLINE TwoVecs Split(const Doubles& value) {
  return {__builtin_convertvector(DoubleBits(value) >> kWordBits, Vec),
          __builtin_convertvector(DoubleBits(value), Vec)};
}

TACIT_INLINE TwoVecs Add(Vec a_high, Vec a_low, Vec b_high, Vec b_low) {
  return Split(Join(a_high, a_low) + Join(b_high, b_low));
}

TACIT_INLINE TwoVecs Multiply(Vec a_high, Vec a_low, Vec b_high, Vec b_low) {
  return Split(Join(a_high, a_low) * Join(b_high, b_low));
}

TACIT_INLINE TwoVecs Divide(Vec a_high, Vec a_low, Vec b_high, Vec b_low) {
  return Split(Join(a_high, a_low) / Join(b_high, b_low));
}

TACIT_INLINE TwoVecs Widen(Vec bits) {
  return Split(__builtin_convertvector(Floats(bits), Doubles));
}

TACIT_INLINE Vec Narrow(Vec high, Vec low) {
  return Vec(__builtin_convertvector(Join(high, low), Floats));
}

constexpr expressions::FloatKernels kKernels = {
    Mapped<4, Add>, Mapped<4, Multiply>, Mapped<4, Divide>, Mapped<1, Widen>, Mapped<2, Narrow>,
};

}  // namespace
}  // namespace TACIT_ISA

template <>
const expressions::FloatKernels& BuiltFor<expressions::FloatKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
