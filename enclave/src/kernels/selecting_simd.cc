#include "kernels/selecting.h"

#include "kernels/steering.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

using Gather = Steer<Routing::kGather>;

// Brings each row of a stripe to its place within its own block. The first stages read the rows
// where they lie, which saves a copy.
void GatherBlocks(ConstTile in, size_t start, Tile scratch, size_t block_rows) {
  Butterfly<PairShape, Gather> butterfly(Gather{0}, scratch.count, 0);
  for (size_t row = 0; row < scratch.rows; row += 2 * kLanes) {
    const auto at = [&](size_t plane, size_t leg)
                        TACIT_INLINE_LAMBDA { return scratch.planes[plane] + row + leg * kLanes; };
    const auto from = [&](size_t plane, size_t leg) TACIT_INLINE_LAMBDA {
      return plane == 0 ? at(0, leg) : in.planes[plane] + start + row + leg * kLanes;
    };
    butterfly.Run(from, at);
  }
  const size_t bits = Log2Up(block_rows);
  size_t bit = kPairBits;
  for (; bit + 2 <= bits; bit += 2) Pass<WideShape<2>>(Gather{0}, scratch, {0, scratch.rows}, bit);
  if (bit < bits) Pass<WideShape<1>>(Gather{0}, scratch, {0, scratch.rows}, bit);
}

// No two routed rows share a place, so OR is enough.
void OverlayBlocks(Tile scratch, Tile buffer) {
  constexpr size_t kVectors = 4;
  for (size_t block = 0; block < scratch.rows; block += buffer.rows) {
    for (size_t row = 0; row < buffer.rows; row += kVectors * kLanes) {
      Mask routed[kVectors];
      TACIT_UNROLL
      for (size_t v = 0; v < kVectors; ++v) {
        routed[v] = Negative(Load(scratch.planes[0] + block + row + v * kLanes));
      }
      for (size_t plane = 0; plane < buffer.count; ++plane) {
        const Word* from = scratch.planes[plane] + block + row;
        Word* onto = buffer.planes[plane] + row;
        TACIT_UNROLL
        for (size_t v = 0; v < kVectors; ++v) {
          Store(onto + v * kLanes, Load(onto + v * kLanes) | (Load(from + v * kLanes) & routed[v]));
        }
      }
    }
  }
}

void Collect(ConstTile in, Word first, Word end, Tile scratch, Tile buffer) {
  Vec next = Splat(first);
  for (size_t start = 0; start < in.rows; start += scratch.rows) {
    const size_t rows = in.rows - start < scratch.rows ? in.rows - start : scratch.rows;
    next = NumberRoutes(in.planes[0] + start, rows, next, end, scratch.planes[0], scratch.rows);
    GatherBlocks(in, start, scratch, buffer.rows);
    OverlayBlocks(scratch, buffer);
  }
}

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

constexpr SelectingKernels kKernels{Collect, Place, Locate, Wind};

}  // namespace
}  // namespace TACIT_ISA

template <>
const SelectingKernels& BuiltFor<SelectingKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
