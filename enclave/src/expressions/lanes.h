// How kernels reach their planes. Only *_simd.cc files include this.
#pragma once

#include <cstddef>
#include <utility>

#include "expressions/kernel.h"
#include "kernels/vec.h"

namespace tacit::TACIT_ISA {

using expressions::Call;
using expressions::kGroupRows;
using expressions::kWordBits;
using expressions::Operand;

TACIT_INLINE const Word* InputAt(const Call& call, size_t input, size_t row) {
  const Operand& operand = call.operands[call.in[input]];
  return operand.words + (row & operand.row_mask);
}

TACIT_INLINE Vec Input(const Call& call, size_t input, size_t row) {
  return Load(InputAt(call, input, row));
}

TACIT_INLINE Word* Output(const Call& call, size_t output) {
  return call.operands[call.out[output]].words;
}

// The mask of the lanes whose word has this bit, counting from the least significant.
TACIT_INLINE Mask HasBit(Vec word, size_t bit) { return Negative(word << (kWordBits - 1 - bit)); }

struct TwoVecs {
  Vec first;
  Vec second;
};

TACIT_INLINE void StoreResult(Word* first, Word* /*second*/, Vec result) { Store(first, result); }

TACIT_INLINE void StoreResult(Word* first, Word* second, TwoVecs result) {
  Store(first, result.first);
  Store(second, result.second);
}

template <typename Function, size_t... kInput>
TACIT_INLINE void MapInputs(const Call& call, Function function,
                            std::index_sequence<kInput...> /*inputs*/) {
  // Copied, since the compiler must assume that a store may change `call`.
  const Operand in[] = {call.operands[call.in[kInput]]...};
  Word* const first = Output(call, 0);
  Word* const second = Output(call, call.outputs - 1);
  const size_t rows = call.rows;
  for (size_t group = 0; group < rows; group += kGroupRows) {
    const Word* const from[] = {in[kInput].words + (group & in[kInput].row_mask)...};
#pragma GCC unroll 4
    for (size_t row = 0; row < kGroupRows; row += kLanes) {
      StoreResult(first + group + row, second + group + row, function(Load(from[kInput] + row)...));
    }
  }
}

// Applies a function from kInputs vectors to a Vec or to TwoVecs.
template <size_t kInputs, typename Function>
TACIT_INLINE void Map(const Call& call, Function function) {
  MapInputs(call, function, std::make_index_sequence<kInputs>());
}

// The kernel that maps such a function.
template <size_t kInputs, auto kFunction>
void Mapped(const Call& call) {
  Map<kInputs>(
      call, [](auto... inputs) __attribute__((always_inline)) { return kFunction(inputs...); });
}

}  // namespace tacit::TACIT_ISA
