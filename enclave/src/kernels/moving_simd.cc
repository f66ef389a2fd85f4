#include "kernels/moving.h"

#include "kernels/lanes.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

// So many vectors of the hand stay in registers for the whole way.
template <bool kSwaps, size_t kVectors>
TACIT_INLINE void CarrySlice(Word* hand, Word* const* blocks, const Word* masks, size_t count,
                             size_t at) {
  Vec held[kVectors];
  TACIT_UNROLL
  for (size_t v = 0; v < kVectors; ++v) held[v] = kSwaps ? Load(hand + at + v * kLanes) : Vec{};
  for (size_t block = 0; block < count; ++block) {
    Word* words = blocks[block] + at;
    const Mask chosen = Splat(masks[block]);
    TACIT_UNROLL
    for (size_t v = 0; v < kVectors; ++v) {
      const Vec stored = Load(words + v * kLanes);
      const Vec difference = (kSwaps ? stored ^ held[v] : stored) & chosen;
      held[v] ^= difference;
      if constexpr (kSwaps) Store(words + v * kLanes, stored ^ difference);
    }
  }
  TACIT_UNROLL
  for (size_t v = 0; v < kVectors; ++v) Store(hand + at + v * kLanes, held[v]);
}

template <bool kSwaps>
void Carry(Word* hand, Word* const* blocks, const Word* masks, size_t count, size_t words) {
  constexpr size_t kVectors = 8;
  size_t at = 0;
  for (; at + kVectors * kLanes <= words; at += kVectors * kLanes) {
    CarrySlice<kSwaps, kVectors>(hand, blocks, masks, count, at);
  }
  for (; at < words; at += kLineWords) {
    CarrySlice<kSwaps, kLineWords / kLanes>(hand, blocks, masks, count, at);
  }
}

void CopyBetween(const Word* from, Word* into, size_t words, Word first, Word end) {
  const Vec firsts = Splat(first);
  const Vec ends = Splat(end);
  const auto copy = [&](size_t vector) TACIT_INLINE_LAMBDA {
    const size_t at = vector * kLanes;
    const Vec places = LaneNumbers() + static_cast<Word>(at);
    const Mask inside = ~SignedLess(places, firsts) & SignedLess(places, ends);
    Store(into + at, Select(inside, Load(from + at), Load(into + at)));
  };
  const size_t vectors = DivideUp(words, kLanes);
  if (into < from) {
    for (size_t vector = 0; vector < vectors; ++vector) copy(vector);
  } else {
    for (size_t vector = vectors; vector-- > 0;) copy(vector);
  }
}

Word LastMatch(ConstTile keys, const Word* live, const Word* key) {
  Vec last{};
  for (size_t row = 0; row < keys.rows; row += kLanes) {
    Vec difference{};
    for (size_t plane = 0; plane < keys.count; ++plane) {
      difference |= Load(keys.planes[plane] + row) ^ key[plane];
    }
    const Mask matches = Equal(difference, Vec{}) & Load(live + row) & LanesBelow(row, keys.rows);
    last = Select(matches, LaneNumbers() + static_cast<Word>(row + 1), last);
  }
  return MaxOfLanes(last);
}

void ReadRow(ConstTile tile, Word row, Word* into) {
  for (size_t plane = 0; plane < tile.count; ++plane) {
    const Word* words = tile.planes[plane];
    Vec distance = LaneNumbers() - row;
    Vec found{};
    for (size_t at = 0; at < tile.rows; at += kLanes) {
      found |= Load(words + at) & Equal(distance, Vec{});
      distance += static_cast<Word>(kLanes);
    }
    into[plane] = OrOfLanes(found);
  }
}

constexpr MovingKernels kKernels{Carry<true>, Carry<false>, CopyBetween, LastMatch, ReadRow};

}  // namespace
}  // namespace TACIT_ISA

template <>
const MovingKernels& BuiltFor<MovingKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
