#include "kernels/bitonic.h"

#include "kernels/butterfly.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

// Orders each pair: downwards in the runs where (row ^ flip) has a bit of `run_rows` set.
template <typename Keys>
struct Compare {
  static constexpr bool kWidestFirst = true;

  TACIT_INLINE void Enter(size_t row) {
    descending = Splat(((row ^ flip) & run_rows) != 0 ? kAllOnes : 0);
  }

  template <typename Held>
  TACIT_INLINE Mask Swaps(Held& held, size_t low, size_t high, size_t /*bit*/) const {
    Mask greater{};
    keys.Each([&](size_t from_last) TACIT_INLINE_LAMBDA {
      const Vec* legs = held[keys.get() - 1 - from_last];
      greater = SignedLess(legs[high], legs[low]) | (Equal(legs[high], legs[low]) & greater);
    });
    return greater ^ descending;
  }

  Keys keys;
  size_t run_rows;
  size_t flip;
  Mask descending{};
};

// Merges runs of 2^run_bits rows, several of which lie within each pair of vectors.
template <typename Keys>
struct CompareShortRuns : Compare<Keys> {
  CompareShortRuns(Keys key_planes, size_t run_bits) : Compare<Keys>{key_planes, 0, 0} {
    Vec rows[] = {LaneNumbers(), LaneNumbers() + static_cast<Word>(kLanes)};
    for (size_t bit = kPairBits; bit-- > 0;) {
      active[bit] = Splat(bit < run_bits ? kAllOnes : 0);
      downwards[bit] = Nonzero(rows[0] & (Word{1} << run_bits));
      PairShape::Descend(rows, bit);
    }
  }

  template <typename Held>
  TACIT_INLINE Mask Swaps(Held& held, size_t low, size_t high, size_t bit) const {
    return (Compare<Keys>::Swaps(held, low, high, bit) ^ downwards[bit]) & active[bit];
  }

  Mask active[kPairBits]{};
  Mask downwards[kPairBits]{};
};

template <typename Keys>
void SortSpan(Keys keys, Tile tile, Span span, size_t flip) {
  size_t bits = Log2Up(span.rows);
  if (FitsFirstCache(tile, span)) {
    for (bits = 1; bits < kPairBits; ++bits) {
      Pass<PairShape>(CompareShortRuns<Keys>(keys, bits), tile, span, 0);
    }
  } else {
    SortSpan(keys, tile, {span.first, span.rows / 2}, flip);
    SortSpan(keys, tile, {span.first + span.rows / 2, span.rows / 2}, flip);
  }
  for (; size_t{1} << bits <= span.rows; ++bits) {
    Sweep(Compare<Keys>{keys, size_t{1} << bits, flip}, tile, span, bits);
  }
}

template <typename Keys>
Compare<Keys> WholeTile(Keys keys, size_t rows, bool descending) {
  return {keys, rows, descending ? rows : 0};
}

void Sort(Tile tile, size_t key_count, bool descending) {
  WithPlaneCount(key_count, [&](auto keys) {
    SortSpan(keys, tile, {0, tile.rows}, descending ? tile.rows : 0);
  });
}

void Merge(Tile tile, size_t key_count, bool descending) {
  WithPlaneCount(key_count, [&](auto keys) {
    Sweep(WholeTile(keys, tile.rows, descending), tile, {0, tile.rows}, Log2Up(tile.rows));
  });
}

void MergeAcross(const Tile* legs, size_t leg_count, size_t key_count, bool descending) {
  WithPlaneCount(key_count, [&](auto keys) {
    Across(WholeTile(keys, legs->rows, descending), legs, leg_count, 0);
  });
}

constexpr BitonicKernels kKernels{Sort, Merge, MergeAcross};

}  // namespace
}  // namespace TACIT_ISA

template <>
const BitonicKernels& BuiltFor<BitonicKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
