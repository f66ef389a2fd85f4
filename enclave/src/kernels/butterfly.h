// The butterfly network that sorting, merging and routing share. Its stage for bit b
// pairs the rows whose numbers differ in that bit alone, and a Rule says which pairs swap:
//
//   keys                            a PlaneCount of the first planes, which the rule reads
//   kWidestFirst                    whether stages run from the top bit down
//   Enter(row)                      called before each run of rows that begins there
//   Swaps(held, low, high, bit)     a mask, from held[key][low] and held[key][high]
//
// Leaks: the rows and the planes. For *_simd.cc files only.
#pragma once

#include <cstddef>

#include "kernels/lanes.h"
#include "kernels/tile.h"

namespace tacit::TACIT_ISA {

// The stages for these bits pair rows within two adjacent vectors.
constexpr size_t kPairBits = kLaneBits + 1;

// kStageCount stages over vectors that are far apart.
template <size_t kStageCount>
struct WideShape {
  static constexpr size_t kStages = kStageCount;
  static constexpr size_t kLegs = size_t{1} << kStages;

  static constexpr size_t Low(size_t bit, size_t pair) { return bit == 0 ? 2 * pair : pair; }
  static constexpr size_t High(size_t bit, size_t pair) { return Low(bit, pair) + (1U << bit); }
  static TACIT_INLINE void Descend(Vec* /*legs*/, size_t /*bit*/) {}
  static TACIT_INLINE void Ascend(Vec* /*legs*/, size_t /*bit*/) {}
};

template <size_t kSpan, size_t kHalf>
struct HalvesPattern {
  static constexpr size_t From(size_t lane) {
    return lane / (kSpan / 2) * kLanes + kHalf * kSpan / 2 + lane % (kSpan / 2);
  }
};

// All the stages within two adjacent vectors. Between stages their words are dealt anew, so that
// each pair is again one lane of both. After the last they are back in row order.
struct PairShape {
  static constexpr size_t kStages = kPairBits;
  static constexpr size_t kLegs = 2;

  static constexpr size_t Low(size_t /*bit*/, size_t /*pair*/) { return 0; }
  static constexpr size_t High(size_t /*bit*/, size_t /*pair*/) { return 1; }

  // From the pairs of `bit` to those of the bit below. AVX2 shuffles cheaply only within halves.
  static TACIT_INLINE void Descend(Vec* legs, size_t bit) {
    if (kLanes != 8) return ShuffleBoth<ZipPattern, kLanes>(legs[0], legs[1]);
    if (bit != 3) ShuffleBoth<ZipPattern, 4>(legs[0], legs[1]);
    if (bit == 3 || bit == 0) ShuffleBoth<HalvesPattern, kLanes>(legs[0], legs[1]);
  }

  // The inverse.
  static TACIT_INLINE void Ascend(Vec* legs, size_t bit) {
    if (kLanes != 8) return ShuffleBoth<UnzipPattern, kLanes>(legs[0], legs[1]);
    if (bit == 3 || bit == 0) ShuffleBoth<HalvesPattern, kLanes>(legs[0], legs[1]);
    if (bit != 3) ShuffleBoth<UnzipPattern, 4>(legs[0], legs[1]);
  }
};

// Runs a Shape's stages on one vector from each of its legs. The keys go first and decide the
// swaps, which every other plane then repeats.
template <typename Shape, typename Rule>
class Butterfly {
 public:
  // The shape's bit 0 is `low_bit` of the row number.
  TACIT_INLINE Butterfly(const Rule& rule, size_t planes, size_t low_bit)
      : rule_(rule), planes_(planes), low_bit_(low_bit), held_(rule.keys.get()) {}

  TACIT_INLINE void Enter(size_t row) { rule_.Enter(row); }

  // at(plane, leg) is the address of a vector.
  template <typename At>
  TACIT_INLINE void Run(At at) {
    Mask swaps[Shape::kStages][kPairs];
    rule_.keys.Each([&](size_t key) TACIT_INLINE_LAMBDA { LoadLegs(held_[key], at, key); });
    TACIT_UNROLL
    for (size_t stage = 0; stage < Shape::kStages; ++stage) {
      const size_t bit = BitOf(stage);
      rule_.keys.Each([&](size_t key) TACIT_INLINE_LAMBDA { Align(held_[key], bit); });
      TACIT_UNROLL
      for (size_t pair = 0; pair < kPairs; ++pair) {
        swaps[bit][pair] =
            rule_.Swaps(held_, Shape::Low(bit, pair), Shape::High(bit, pair), low_bit_ + bit);
      }
      rule_.keys.Each([&](size_t key) TACIT_INLINE_LAMBDA { Swap(held_[key], bit, swaps[bit]); });
    }
    rule_.keys.Each([&](size_t key) TACIT_INLINE_LAMBDA { StoreLegs(held_[key], at, key); });

    for (size_t plane = rule_.keys.get(); plane < planes_; ++plane) {
      Vec legs[Shape::kLegs];
      LoadLegs(legs, at, plane);
      TACIT_UNROLL
      for (size_t stage = 0; stage < Shape::kStages; ++stage) {
        Align(legs, BitOf(stage));
        Swap(legs, BitOf(stage), swaps[BitOf(stage)]);
      }
      StoreLegs(legs, at, plane);
    }
  }

 private:
  static constexpr size_t kPairs = Shape::kLegs / 2;

  static constexpr size_t BitOf(size_t stage) {
    return Rule::kWidestFirst ? Shape::kStages - 1 - stage : stage;
  }

  static TACIT_INLINE void Align(Vec* legs, size_t bit) {
    if (!Rule::kWidestFirst) Shape::Ascend(legs, bit);
  }

  static TACIT_INLINE void Swap(Vec* legs, size_t bit, const Mask* swaps) {
    TACIT_UNROLL
    for (size_t pair = 0; pair < kPairs; ++pair) {
      Vec& low = legs[Shape::Low(bit, pair)];
      Vec& high = legs[Shape::High(bit, pair)];
      const Vec difference = (low ^ high) & swaps[pair];
      low ^= difference;
      high ^= difference;
    }
    if (Rule::kWidestFirst) Shape::Descend(legs, bit);
  }

  template <typename At>
  static TACIT_INLINE void LoadLegs(Vec* legs, At at, size_t plane) {
    TACIT_UNROLL
    for (size_t leg = 0; leg < Shape::kLegs; ++leg) legs[leg] = Load(at(plane, leg));
  }

  template <typename At>
  static TACIT_INLINE void StoreLegs(const Vec* legs, At at, size_t plane) {
    TACIT_UNROLL
    for (size_t leg = 0; leg < Shape::kLegs; ++leg) Store(at(plane, leg), legs[leg]);
  }

  Rule rule_;
  const size_t planes_;
  const size_t low_bit_;
  typename decltype(Rule::keys)::template Room<Shape::kLegs> held_;
};

// Some rows of a tile: a power of two of them, from a multiple of it.
struct Span {
  size_t first;
  size_t rows;
};

// One Shape over every row of the span.
template <typename Shape, typename Rule>
void Pass(const Rule& rule, Tile tile, Span span, size_t low_bit) {
  Butterfly<Shape, Rule> butterfly(rule, tile.count, low_bit);
  const size_t stride = low_bit == 0 ? kLanes : size_t{1} << low_bit;
  for (size_t run = span.first; run < span.first + span.rows; run += stride * Shape::kLegs) {
    butterfly.Enter(run);
    for (size_t row = run; row < run + stride; row += kLanes) {
      butterfly.Run([&](size_t plane, size_t leg)
                        TACIT_INLINE_LAMBDA { return tile.planes[plane] + row + leg * stride; });
    }
  }
}

TACIT_INLINE bool FitsFirstCache(Tile tile, Span span) {
  constexpr size_t kCacheWords = 6144;
  return span.rows <= kBlockRows || span.rows * tile.count <= kCacheWords;
}

// The stages for all the bits below `bits`, depth first until the rows fit the first-level cache.
template <typename Rule>
void Sweep(const Rule& rule, Tile tile, Span span, size_t bits) {
  if (span.rows > size_t{1} << bits && !FitsFirstCache(tile, span)) {
    Sweep(rule, tile, {span.first, span.rows / 2}, bits);
    Sweep(rule, tile, {span.first + span.rows / 2, span.rows / 2}, bits);
    return;
  }
  if (bits == kPairBits) return Pass<PairShape>(rule, tile, span, 0);
  const size_t below = bits - ((bits - kPairBits) % 2 == 0 ? 2 : 1);
  if (!Rule::kWidestFirst) Sweep(rule, tile, span, below);
  if (bits - below == 2) {
    Pass<WideShape<2>>(rule, tile, span, below);
  } else {
    Pass<WideShape<1>>(rule, tile, span, below);
  }
  if (Rule::kWidestFirst) Sweep(rule, tile, span, below);
}

template <typename Shape, typename Rule>
void PassAcross(const Rule& rule, const Tile* legs, size_t low_bit) {
  Butterfly<Shape, Rule> butterfly(rule, legs->count, low_bit);
  Word* const* planes[Shape::kLegs];
  TACIT_UNROLL
  for (size_t leg = 0; leg < Shape::kLegs; ++leg) planes[leg] = legs[leg].planes;
  butterfly.Enter(0);
  for (size_t row = 0, rows = legs->rows; row < rows; row += kLanes) {
    butterfly.Run([&](size_t plane, size_t leg)
                      TACIT_INLINE_LAMBDA { return planes[leg][plane] + row; });
  }
}

// One stage across two tiles, or two across four.
template <typename Rule>
void Across(const Rule& rule, const Tile* legs, size_t leg_count, size_t low_bit) {
  if (leg_count == 4) return PassAcross<WideShape<2>>(rule, legs, low_bit);
  return PassAcross<WideShape<1>>(rule, legs, low_bit);
}

}  // namespace tacit::TACIT_ISA
