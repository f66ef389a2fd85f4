#include "kernels/selecting.h"

#include "kernels/lanes.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

void Place(Word* tags, ConstTile in, size_t row, Tile bucket) {
  for (size_t at = 0; at < bucket.rows; at += kLanes) {
    const size_t offered = row + at % kBlockRows;
    const Vec tag = Load(tags + offered);
    const Vec held = Load(bucket.planes[0] + at);
    const Mask vacant = Equal(held, Vec{});
    Store(bucket.planes[0] + at, held | (tag & vacant));
    Store(tags + offered, tag & ~vacant);
    for (size_t plane = 0; plane < in.count; ++plane) {
      Word* words = bucket.planes[plane + 1] + at;
      Store(words, Select(vacant, Load(in.planes[plane] + offered), Load(words)));
    }
  }
}

TACIT_INLINE Mask IsBefore(ConstTile keys, const Word* flips, size_t row, KeyEdge edge) {
  Mask before = Splat(edge.after);
  for (size_t plane = edge.count; plane-- > 0;) {
    const Vec word = Load(keys.planes[plane] + row) ^ flips[plane];
    const Vec bound = Splat(edge.words[plane]);
    before = SignedLess(word, bound) | (Equal(word, bound) & before);
  }
  return before;
}

Reach Locate(ConstTile keys, const Word* flips, const Word* live, KeyEdge lower, KeyEdge upper) {
  Vec from_front{};
  Vec from_back{};
  for (size_t row = 0; row < keys.rows; row += kLanes) {
    const Vec numbers = LaneNumbers() + static_cast<Word>(row);
    const Mask counts = Load(live + row) & LanesBelow(row, keys.rows);
    from_front = Select(counts & IsBefore(keys, flips, row, upper), numbers + 1, from_front);
    from_back = SignedMax(from_back, counts & ~IsBefore(keys, flips, row, lower) &
                                         (static_cast<Word>(keys.rows) - numbers));
  }
  return {MaxOfLanes(from_front), MaxOfLanes(from_back)};
}

// With its top bit flipped, a place compares as signed, and one inside the ring is its own route.
template <bool kRoutes>
void WindOnto(const Word* words, size_t rows, Word first, Word end, Word* ring, size_t ring_rows) {
  Vec routes = LaneNumbers() + (first ^ kTopBit);
  const Vec ends = Splat(end ^ kTopBit);
  for (size_t row = 0; row < rows; row += kLanes) {
    Word* onto = ring + (row & (ring_rows - 1));
    const Vec inside = Load(words + row) & SignedLess(routes, ends);
    Store(onto, Load(onto) | (kRoutes ? inside & routes : inside));
    routes += static_cast<Word>(kLanes);
  }
}

void Wind(const Word* words, size_t rows, Word first, Word end, bool routes, Word* ring,
          size_t ring_rows) {
  (routes ? WindOnto<true> : WindOnto<false>)(words, rows, first, end, ring, ring_rows);
}

void MarkBefore(ConstTile keys, const Word* flips, KeyEdge edge, Word* out) {
  for (size_t row = 0; row < keys.rows; row += kLanes) {
    Store(out + row, IsBefore(keys, flips, row, edge));
  }
}

constexpr SelectingKernels kKernels{Place, Locate, Wind, MarkBefore};

}  // namespace
}  // namespace TACIT_ISA

template <>
const SelectingKernels& BuiltFor<SelectingKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
