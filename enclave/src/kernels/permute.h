// Choices and lookups among the lanes of registers, which touch no memory. For *_simd.cc files
// only. Leaks: nothing.
#pragma once

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "kernels/lanes.h"

namespace tacit::TACIT_ISA {

// As Select, by each lane's top bit alone.
TACIT_INLINE Vec SelectBySign(Vec sign, Vec if_set, Vec if_clear) {
#if defined(__AVX2__) && !defined(__AVX512F__)
  return reinterpret_cast<Vec>(_mm256_blendv_ps(reinterpret_cast<__m256>(if_clear),
                                                reinterpret_cast<__m256>(if_set),
                                                reinterpret_cast<__m256>(sign)));
#else
  return Select(Negative(sign), if_set, if_clear);
#endif
}

// Lane i gets the lane of `table` that the low bits of index[i] name.
TACIT_INLINE Vec Permute(Vec table, Vec index) {
#if defined(__AVX512F__)
  const auto words = reinterpret_cast<__m512i>(table);
  return reinterpret_cast<Vec>(
      _mm512_mask_permutexvar_epi32(words, 0xffff, reinterpret_cast<__m512i>(index), words));
#elif defined(__AVX2__)
  return reinterpret_cast<Vec>(_mm256_permutevar8x32_epi32(reinterpret_cast<__m256i>(table),
                                                           reinterpret_cast<__m256i>(index)));
#else
  const Mask odd = Negative(index << 31);
  return Select(Negative(index << 30), Select(odd, Splat(table[3]), Splat(table[2])),
                Select(odd, Splat(table[1]), Splat(table[0])));
#endif
}

// The same from a table of two vectors.
TACIT_INLINE Vec Permute(Vec low, Vec high, Vec index) {
#ifdef __AVX512F__
  return reinterpret_cast<Vec>(_mm512_permutex2var_epi32(reinterpret_cast<__m512i>(low),
                                                         reinterpret_cast<__m512i>(index),
                                                         reinterpret_cast<__m512i>(high)));
#else
  return SelectBySign(index << (31 - kLaneBits), Permute(high, index), Permute(low, index));
#endif
}

}  // namespace tacit::TACIT_ISA
