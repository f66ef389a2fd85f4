// Moving words between lanes, and holding several vectors at once. For *_simd.cc files only.
#pragma once

#include <cstddef>
#include <type_traits>

#include "kernels/vec.h"
#include "platform/sizes.h"

#define TACIT_UNROLL _Pragma("GCC unroll 8")
#define TACIT_INLINE_LAMBDA __attribute__((always_inline))

namespace tacit::TACIT_ISA {

constexpr size_t kLaneBits = Log2Up(kLanes);

// Interleaves, within each run of kSpan lanes, the low (0) or high (1) halves of two vectors.
template <size_t kSpan, size_t kHalf>
struct ZipPattern {
  static constexpr size_t From(size_t lane) {
    return lane % 2 * kLanes + lane / kSpan * kSpan + kHalf * kSpan / 2 + lane % kSpan / 2;
  }
};

// Undoes it.
template <size_t kSpan, size_t kOdd>
struct UnzipPattern {
  static constexpr size_t From(size_t lane) {
    const size_t zipped = lane % kSpan * 2 + kOdd;
    return zipped / kSpan * kLanes + lane / kSpan * kSpan + zipped % kSpan;
  }
};

template <template <size_t, size_t> class Pattern, size_t kSpan>
TACIT_INLINE void ShuffleBoth(Vec& a, Vec& b) {
  const Vec first = Shuffle<Pattern<kSpan, 0>>(a, b);
  b = Shuffle<Pattern<kSpan, 1>>(a, b);
  a = first;
}

template <size_t kDistance>
struct ShiftPattern {
  static constexpr size_t From(size_t lane) { return kLanes + lane - kDistance; }
};

// Moves each word up by kDistance lanes. The lowest lanes get the highest of `before`.
template <size_t kDistance>
TACIT_INLINE Vec ShiftLanes(Vec before, Vec value) {
  return Shuffle<ShiftPattern<kDistance>>(before, value);
}

// The same by 2^step lanes, with zeros. The step must be a constant once loops are unrolled.
TACIT_INLINE Vec ShiftByStep(Vec value, size_t step) {
  if (step == 0) return ShiftLanes<1>(Vec{}, value);
  if (step == 1) return ShiftLanes<2>(Vec{}, value);
  if (step == 2) return ShiftLanes<4 % kLanes>(Vec{}, value);
  return ShiftLanes<8 % kLanes>(Vec{}, value);
}

struct LastLanePattern {
  static constexpr size_t From(size_t /*lane*/) { return kLanes - 1; }
};

TACIT_INLINE Vec SplatLastLane(Vec value) { return Shuffle<LastLanePattern>(value, value); }

// In each lane, the sum of it and the lanes below.
TACIT_INLINE Vec PrefixSums(Vec value) {
  TACIT_UNROLL
  for (size_t step = 0; step < kLaneBits; ++step) value += ShiftByStep(value, step);
  return value;
}

TACIT_INLINE Word SumOfLanes(Vec value) { return PrefixSums(value)[kLanes - 1]; }

TACIT_INLINE Vec SignedMax(Vec a, Vec b) { return Select(SignedLess(a, b), b, a); }

// Of words that are not negative.
TACIT_INLINE Word MaxOfLanes(Vec value) {
  TACIT_UNROLL
  for (size_t step = 0; step < kLaneBits; ++step)
    value = SignedMax(value, ShiftByStep(value, step));
  return value[kLanes - 1];
}

// The lanes of the vector at `row` that are below `rows`.
TACIT_INLINE Mask LanesBelow(size_t row, size_t rows) {
  return SignedLess(LaneNumbers() + static_cast<Word>(row), Splat(static_cast<Word>(rows)));
}

// Vectors that are handled together, to share what is loaded for them.
constexpr size_t kStrip = 4;
constexpr size_t kStripRows = kStrip * kLanes;
static_assert(kBlockRows % kStripRows == 0);

template <typename Visit>
TACIT_INLINE void EachOfStrip(Visit visit) {
  TACIT_UNROLL
  for (size_t i = 0; i < kStrip; ++i) visit(i);
}

// A number of planes: kFixed, so that their vectors can stay in registers, or any if that is 0.
template <size_t kFixed>
class PlaneCount {
 public:
  // Makes room for kEach vectors a plane.
  template <size_t kEach>
  class Room {
   public:
    TACIT_INLINE explicit Room(size_t planes) {
      if constexpr (kFixed == 0) vectors_ = new Vec[planes * kEach];
    }
    Room(const Room&) = delete;
    Room& operator=(const Room&) = delete;
    TACIT_INLINE ~Room() {
      if constexpr (kFixed == 0) delete[] vectors_;
    }

    TACIT_INLINE Vec* operator[](size_t plane) { return vectors_ + plane * kEach; }

   private:
    using Fixed = Vec[kFixed * kEach + 1];
    std::conditional_t<kFixed == 0, Vec*, Fixed> vectors_;
  };

  TACIT_INLINE explicit PlaneCount(size_t planes) : planes_(planes) {}
  TACIT_INLINE size_t get() const { return kFixed == 0 ? planes_ : kFixed; }

  // Calls visit(0), visit(1) and so on.
  template <typename Visit>
  TACIT_INLINE void Each(Visit visit) const {
    if constexpr (kFixed == 0) {
      for (size_t plane = 0; plane < planes_; ++plane) visit(plane);
    } else {
      TACIT_UNROLL
      for (size_t plane = 0; plane < kFixed; ++plane) visit(plane);
    }
  }

 private:
  size_t planes_;
};

// Calls `use` with the PlaneCount that suits.
template <typename Use>
TACIT_INLINE void WithPlaneCount(size_t planes, Use use) {
  if (planes == 1) return use(PlaneCount<1>(planes));
  if (planes == 2) return use(PlaneCount<2>(planes));
  if (planes == 3) return use(PlaneCount<3>(planes));
  return use(PlaneCount<0>(planes));
}

}  // namespace tacit::TACIT_ISA
