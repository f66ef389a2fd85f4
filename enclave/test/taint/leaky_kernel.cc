// AVX-512 code that leaks on purpose. It is only ever disassembled.
#include <immintrin.h>

void Leak(const int* secrets, int* table, void (*on_zero)()) {
  const __m512i secret = _mm512_loadu_si512(secrets);
  const __mmask16 zeros = _mm512_cmpeq_epi32_mask(secret, _mm512_setzero_si512());
  _mm512_mask_storeu_epi32(table, zeros,
                           _mm512_mask_i32gather_epi32(secret, zeros, secret, table, 4));
  if (_mm512_kortestz(zeros, zeros) == 0) on_zero();
}
