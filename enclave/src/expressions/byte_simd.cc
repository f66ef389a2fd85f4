#include "expressions/byte_kernel.h"
#include "expressions/lanes.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

TACIT_INLINE Vec Character(Vec bytes) {
  const Vec later = (Negative(bytes << 2) & 0xff00) | (Equal(bytes >> 28, Splat(0xf)) & 0xff);
  return bytes &
         Select(Negative(bytes), Negative(bytes << 1) & (later | 0xffff0000), Splat(0xff000000));
}

// Moves the items whose distance has the bit `stage`.
template <bool kLeft>
void MoveStage(const Call& call, size_t stage) {
  const size_t places = call.outputs;
  const size_t step = size_t{1} << stage;
  const size_t bit = expressions::kPayloadBits + stage;
  // Counted from the end that the items move towards.
  const auto at = [&](size_t place) { return Output(call, kLeft ? place : places - 1 - place); };
  for (size_t place = 0; place < places; ++place) {
    Word* const here = at(place);
    const Word* const from = place + step < places ? at(place + step) : nullptr;
    for (size_t row = 0; row < call.rows; row += kLanes) {
      const Vec own = Load(here + row);
      const Vec other = from != nullptr ? Load(from + row) : Vec{};
      Store(here + row, (own & ~HasBit(own, bit)) | (other & HasBit(other, bit)));
    }
  }
}

template <bool kLeft>
void Move(const Call& call) {
  for (size_t place = 0; place < call.outputs; ++place) {
    for (size_t row = 0; row < call.rows; row += kLanes) {
      Store(Output(call, place) + row, place < call.inputs ? Input(call, place, row) : Vec{});
    }
  }
  size_t stages = 0;
  while (size_t{1} << stages < call.outputs) ++stages;
  for (size_t i = 0; i < stages; ++i) MoveStage<kLeft>(call, kLeft ? i : stages - 1 - i);
}

void LookUp(const Call& call) {
  for (size_t row = 0; row < call.rows; row += kLanes) {
    for (size_t i = 0; i < call.outputs; ++i) {
      const Vec key = Input(call, i, row);
      Vec value{};
      for (size_t end = call.inputs; end > call.outputs; end -= 2) {
        value = Select(Equal(key, Input(call, end - 2, row)), Input(call, end - 1, row), value);
      }
      Store(Output(call, i) + row, value);
    }
  }
}

void Match(const Call& call) {
  for (size_t row = 0; row < call.rows; row += kLanes) {
    for (size_t first = 0; first < call.outputs; ++first) {
      Vec differences{};
      size_t place = first;
      for (size_t word = call.outputs; word < call.inputs; word += 2, place += sizeof(Word)) {
        const Vec bytes = place < call.outputs ? Input(call, place, row) : Vec{};
        differences |= (bytes ^ Input(call, word, row)) & Input(call, word + 1, row);
      }
      Store(Output(call, first) + row, Equal(differences, Vec{}));
    }
  }
}

constexpr expressions::ByteKernels kKernels = {
    Mapped<1, Character>, Move<true>, Move<false>, LookUp, Match,
};

}  // namespace
}  // namespace TACIT_ISA

template <>
const expressions::ByteKernels& BuiltFor<expressions::ByteKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
