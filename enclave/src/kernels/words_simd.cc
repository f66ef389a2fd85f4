#include "kernels/words.h"

#include "kernels/lanes.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

template <typename Second>
TACIT_INLINE void ApplyTo(WordOp op, const Word* a, Second second, Word* out, size_t rows) {
  const auto each = [&](auto combine) TACIT_INLINE_LAMBDA {
    for (size_t row = 0; row < rows; row += kLanes) {
      Store(out + row, combine(Load(a + row), second(row)));
    }
  };
  switch (op) {
    case WordOp::kAnd:
      return each([](Vec x, Vec y) { return x & y; });
    case WordOp::kAndNot:
      return each([](Vec x, Vec y) { return x & ~y; });
    case WordOp::kOr:
      return each([](Vec x, Vec y) { return x | y; });
    case WordOp::kXor:
      return each([](Vec x, Vec y) { return x ^ y; });
    case WordOp::kAdd:
      return each([](Vec x, Vec y) { return x + y; });
    case WordOp::kSubtract:
      return each([](Vec x, Vec y) { return x - y; });
    case WordOp::kEqual:
      return each([](Vec x, Vec y) { return Equal(x, y); });
    case WordOp::kSignedLess:
      return each([](Vec x, Vec y) { return SignedLess(x, y); });
    case WordOp::kSharesBits:
      return each([](Vec x, Vec y) { return Nonzero(x & y); });
  }
}

void Apply(WordOp op, const Word* a, const Word* b, Word* out, size_t rows) {
  ApplyTo(
      op, a, [b](size_t row) { return Load(b + row); }, out, rows);
}

void ApplyConstant(WordOp op, const Word* a, Word b, Word* out, size_t rows) {
  ApplyTo(
      op, a, [b](size_t /*row*/) { return Splat(b); }, out, rows);
}

void PackMasks(ConstTile masks, Word* out) {
  for (size_t row = 0; row < masks.rows; row += kLanes) {
    Vec bits{};
    for (size_t mask = 0; mask < masks.count; ++mask) {
      bits |= Load(masks.planes[mask] + row) & (kTopBit >> mask);
    }
    Store(out + row, bits);
  }
}

void Changes(ConstTile tile, const Word* before, Word* out) {
  for (size_t row = 0; row < tile.rows; row += kLanes) {
    Vec difference{};
    for (size_t plane = 0; plane < tile.count; ++plane) {
      const Word* at = tile.planes[plane] + row;
      const Vec previous = row == 0 ? ShiftLanes<1>(Splat(before[plane]), Load(at)) : Load(at - 1);
      difference |= Load(at) ^ previous;
    }
    Store(out + row, Nonzero(difference));
  }
}

uint64_t CountNonzero(const Word* words, size_t rows) {
  Vec counts{};
  for (size_t row = 0; row < rows; row += kLanes) {
    counts -= Nonzero(Load(words + row)) & LanesBelow(row, rows);
  }
  return SumOfLanes(counts);
}

void NumberRows(Word first, Word* out, size_t rows) {
  for (size_t row = 0; row < rows; row += kLanes) {
    Store(out + row, LaneNumbers() + (first + static_cast<Word>(row)));
  }
}

constexpr WordKernels kKernels{Apply, ApplyConstant, PackMasks, Changes, CountNonzero, NumberRows};

}  // namespace
}  // namespace TACIT_ISA

template <>
const WordKernels& BuiltFor<WordKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
