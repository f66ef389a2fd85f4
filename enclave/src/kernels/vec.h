// A vector of words, one for each of kLanes rows. Only *_simd.cc files include this.
//
// All that they define lives in the namespace TACIT_ISA, and they instantiate no library template
// that might not be inlined: the linker keeps one copy of such code, perhaps the AVX-512 one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "kernels/isa.h"
#include "platform/limits.h"

#define TACIT_INLINE inline __attribute__((always_inline))

namespace tacit::TACIT_ISA {

#if defined(__AVX512F__)
constexpr Isa kThisIsa = Isa::kAvx512;
constexpr size_t kLanes = 16;
#elif defined(__AVX2__)
constexpr Isa kThisIsa = Isa::kAvx2;
constexpr size_t kLanes = 8;
#else
constexpr Isa kThisIsa = Isa::kPortable;
constexpr size_t kLanes = 4;
#endif

using Vec = Word __attribute__((vector_size(kLanes * sizeof(Word))));
using SignedVec = int32_t __attribute__((vector_size(kLanes * sizeof(Word))));

// A mask is a Vec whose lanes are each all ones or all zeros.
using Mask = Vec;

// Puts every lane in a register, whatever mask they meet later. Clang would make a masked load.
template <typename Vector>
TACIT_INLINE Vector InRegister(Vector value) {
#ifdef __AVX512F__
  __asm__("" : "+v"(value));
#endif
  return value;
}

TACIT_INLINE Vec Load(const Word* from) {
  Vec value;
  __builtin_memcpy(&value, from, sizeof value);
  return InRegister(value);
}

TACIT_INLINE void Store(Word* into, Vec value) { __builtin_memcpy(into, &value, sizeof value); }

TACIT_INLINE Vec Splat(Word word) { return Vec{} + word; }

TACIT_INLINE SignedVec AsSigned(Vec value) { return reinterpret_cast<SignedVec>(value); }
TACIT_INLINE Vec AsUnsigned(SignedVec value) { return reinterpret_cast<Vec>(value); }

TACIT_INLINE Mask Equal(Vec a, Vec b) { return AsUnsigned(a == b); }
TACIT_INLINE Mask Nonzero(Vec value) { return ~Equal(value, Vec{}); }
TACIT_INLINE Mask SignedLess(Vec a, Vec b) { return AsUnsigned(AsSigned(a) < AsSigned(b)); }
TACIT_INLINE Mask UnsignedLess(Vec a, Vec b) { return AsUnsigned(a < b); }
TACIT_INLINE Mask Negative(Vec value) { return AsUnsigned(AsSigned(value) >> 31); }

// Bitwise, because a compiler may turn `?:` into a branch or a masked load.
TACIT_INLINE Vec Select(Mask which, Vec if_set, Vec if_clear) {
  return if_clear ^ (which & (if_set ^ if_clear));
}

template <typename Pattern, size_t... kLane>
TACIT_INLINE Vec ShuffleLanes(Vec a, Vec b, std::index_sequence<kLane...> /*lanes*/) {
#ifdef __clang__
  return __builtin_shufflevector(a, b, Pattern::From(kLane)...);
#else
  return __builtin_shuffle(a, b, Vec{static_cast<Word>(Pattern::From(kLane))...});
#endif
}

// Lane i of the result is lane Pattern::From(i) of `a` followed by `b`.
template <typename Pattern>
TACIT_INLINE Vec Shuffle(Vec a, Vec b) {
  return ShuffleLanes<Pattern>(a, b, std::make_index_sequence<kLanes>());
}

template <size_t... kLane>
TACIT_INLINE Vec NumberLanes(std::index_sequence<kLane...> /*lanes*/) {
  return Vec{static_cast<Word>(kLane)...};
}

// 0, 1, 2 and so on.
TACIT_INLINE Vec LaneNumbers() { return NumberLanes(std::make_index_sequence<kLanes>()); }

TACIT_INLINE Word OrOfLanes(Vec value) {
  Word result = 0;
  for (size_t lane = 0; lane < kLanes; ++lane) result |= value[lane];
  return result;
}

}  // namespace tacit::TACIT_ISA
