#include "kernels/moving.h"

#include "kernels/lanes.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

// AVX-512 has twice the registers.
constexpr size_t kHeldVectors = kThisIsa == Isa::kAvx512 ? 12 : 8;
#define TACIT_UNROLL_HAND _Pragma("GCC unroll 12")

// So many vectors of the hand stay in registers for the whole way.
template <bool kSwaps, size_t kVectors>
TACIT_INLINE void CarrySlice(Word* hand, Word* const* blocks, const Word* masks, size_t count,
                             size_t at) {
  Vec held[kVectors];
  TACIT_UNROLL_HAND
  for (size_t v = 0; v < kVectors; ++v) held[v] = kSwaps ? Load(hand + at + v * kLanes) : Vec{};
  for (size_t block = 0; block < count; ++block) {
    Word* words = blocks[block] + at;
    const Mask chosen = Splat(masks[block]);
    TACIT_UNROLL_HAND
    for (size_t v = 0; v < kVectors; ++v) {
      const Vec stored = Load(words + v * kLanes);
      if constexpr (kSwaps) {
        Store(words + v * kLanes, Select(chosen, held[v], stored));
        held[v] = Select(chosen, stored, held[v]);
      } else {
        held[v] |= stored & chosen;
      }
    }
  }
  TACIT_UNROLL_HAND
  for (size_t v = 0; v < kVectors; ++v) Store(hand + at + v * kLanes, held[v]);
}

// As few ways as the registers allow: slices of kLines lines, and then narrower ones.
template <bool kSwaps, size_t kLines = kHeldVectors* kLanes / kLineWords>
TACIT_INLINE void CarryFrom(size_t at, Word* hand, Word* const* blocks, const Word* masks,
                            size_t count, size_t words) {
  for (; at + kLines * kLineWords <= words; at += kLines * kLineWords) {
    CarrySlice<kSwaps, kLines * kLineWords / kLanes>(hand, blocks, masks, count, at);
  }
  if constexpr (kLines > 1) CarryFrom<kSwaps, kLines - 1>(at, hand, blocks, masks, count, words);
}

template <bool kSwaps>
void Carry(Word* hand, Word* const* blocks, const Word* masks, size_t count, size_t words) {
  CarryFrom<kSwaps>(0, hand, blocks, masks, count, words);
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

void WriteRow(Tile tile, Word row, const Word* from) {
  for (size_t plane = 0; plane < tile.count; ++plane) {
    Word* words = tile.planes[plane];
    const Vec word = Splat(from[plane]);
    Vec distance = LaneNumbers() - row;
    for (size_t at = 0; at < tile.rows; at += kLanes) {
      Store(words + at, Select(Equal(distance, Vec{}), word, Load(words + at)));
      distance += static_cast<Word>(kLanes);
    }
  }
}

constexpr MovingKernels kKernels{Carry<true>, Carry<false>, CopyBetween,
                                 LastMatch,   ReadRow,      WriteRow};

}  // namespace
}  // namespace TACIT_ISA

template <>
const MovingKernels& BuiltFor<MovingKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
