#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "expressions/lanes.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

TACIT_INLINE TwoVecs AddWithCarry(Vec a, Vec b, Mask carry) {
  const Vec sum = a + b - carry;
  return {sum, Negative((a & b) | ((a | b) & ~sum))};
}

TACIT_INLINE TwoVecs SubtractWithBorrow(Vec a, Vec b, Mask borrow) {
  const Vec difference = a - b + borrow;
  return {difference, Negative((~a & b) | (~(a ^ b) & difference))};
}

// Two rows to a lane, the even one in the low half.
using RowPairs = uint64_t __attribute__((vector_size(sizeof(Vec))));
constexpr uint64_t kLowHalf = kAllOnes;

// GCC does not find this instruction by itself.
TACIT_INLINE RowPairs MultiplyLowHalves(RowPairs a, RowPairs b) {
#if defined(__AVX512F__)
  return RowPairs(_mm512_maskz_mul_epu32(0xff, __m512i(a), __m512i(b)));
#elif defined(__AVX2__)
  return RowPairs(_mm256_mul_epu32(__m256i(a), __m256i(b)));
#elif defined(__x86_64__)
  return RowPairs(_mm_mul_epu32(__m128i(a), __m128i(b)));
#else
  return (a & kLowHalf) * (b & kLowHalf);
#endif
}

TACIT_INLINE TwoVecs MultiplyAdd(Vec a, Vec b, Vec c, Vec d) {
  const auto low = [](Vec rows) { return RowPairs(rows) & kLowHalf; };
  const auto high = [](Vec rows) { return RowPairs(rows) >> kWordBits; };
  const RowPairs even = MultiplyLowHalves(RowPairs(a), RowPairs(b)) + low(c) + low(d);
  const RowPairs odd = MultiplyLowHalves(high(a), high(b)) + high(c) + high(d);
  return {Vec((even & kLowHalf) | (odd << kWordBits)),
          Vec((even >> kWordBits) | (odd & ~kLowHalf))};
}

// Shifts a bit into the remainder, takes the divisor from it if it can, and tells whether it did.
TACIT_INLINE Mask DivideStep(Vec bit, const Vec* divisor, Vec* remainder, size_t limbs) {
  Vec reduced[expressions::kMaxDivisorLimbs];
  Mask borrow{};
  for (size_t limb = 0; limb < limbs; ++limb) {
    const Vec shifted = remainder[limb] << 1 | bit;
    bit = remainder[limb] >> (kWordBits - 1);
    const TwoVecs difference = SubtractWithBorrow(shifted, divisor[limb], borrow);
    remainder[limb] = shifted;
    reduced[limb] = difference.first;
    borrow = difference.second;
  }
  for (size_t limb = 0; limb < limbs; ++limb) {
    remainder[limb] = Select(borrow, remainder[limb], reduced[limb]);
  }
  return ~borrow;
}

void Divide(const Call& call) {
  const size_t limbs = call.inputs - call.outputs;
  for (size_t row = 0; row < call.rows; row += kLanes) {
    Vec divisor[expressions::kMaxDivisorLimbs];
    Vec remainder[expressions::kMaxDivisorLimbs] = {};
    for (size_t limb = 0; limb < limbs; ++limb)
      divisor[limb] = Input(call, call.outputs + limb, row);
    size_t bit = call.immediate;
    for (size_t limb = call.outputs; limb-- > 0;) {
      const Vec dividend = Input(call, limb, row);
      Vec quotient{};
      while (bit > limb * kWordBits) {
        const Vec next = dividend >> (--bit % kWordBits) & 1;
        quotient = (quotient << 1) - DivideStep(next, divisor, remainder, limbs);
      }
      Store(Output(call, limb) + row, quotient);
    }
  }
}

void BitLengthStep(const Call& call) {
  Map<2>(call, [below = Splat(call.immediate)](Vec word, Vec length) {
    const Mask zero = Equal(word, Vec{});
    Vec bits = below + 1;
    for (Word half = kWordBits / 2; half > 0; half /= 2) {
      const Mask longer = Nonzero(word >> half);
      word = Select(longer, word >> half, word);
      bits += longer & half;
    }
    return Select(zero, length, bits);
  });
}

// Shifts the outputs by `bits`, in the rows whose distance has the bit `stage`.
template <bool kLeft>
void BarrelStage(const Call& call, size_t stage, size_t bits) {
  const size_t words = call.outputs;
  const size_t within = bits % kWordBits;
  for (size_t row = 0; row < call.rows; row += kLanes) {
    // Counted from the end that the bits move towards.
    const auto at = [&](size_t word) {
      return Output(call, kLeft ? word : words - 1 - word) + row;
    };
    const auto load = [&](size_t word) { return word < words ? Load(at(word)) : Vec{}; };
    const Mask moves = HasBit(Input(call, words, row), stage);
    for (size_t word = 0; word < words; ++word) {
      Vec moved = load(word + bits / kWordBits);
      if (within != 0) {
        const Vec next = load(word + 1);
        moved = kLeft ? moved << within | next >> (kWordBits - within)
                      : moved >> within | next << (kWordBits - within);
      }
      Store(at(word), Select(moves, moved, load(word)));
    }
  }
}

template <bool kLeft>
void Barrel(const Call& call) {
  const size_t unit = call.immediate;
  size_t stages = 0;
  while (unit << stages < call.outputs * kWordBits) ++stages;
  for (size_t row = 0; row < call.rows; row += kLanes) {
    const Mask in_reach = Equal(Input(call, call.outputs, row) >> stages, Vec{});
    for (size_t word = 0; word < call.outputs; ++word) {
      Store(Output(call, word) + row, Input(call, word, row) & in_reach);
    }
  }
  for (size_t stage = 0; stage < stages; ++stage) BarrelStage<kLeft>(call, stage, unit << stage);
}

constexpr expressions::LimbKernels kKernels = {
    Mapped<3, AddWithCarry>, Mapped<3, SubtractWithBorrow>,
    Mapped<4, MultiplyAdd>,  Divide,
    BitLengthStep,           Barrel<true>,
    Barrel<false>,
};

}  // namespace
}  // namespace TACIT_ISA

template <>
const expressions::LimbKernels& BuiltFor<expressions::LimbKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
