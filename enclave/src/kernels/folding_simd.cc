#include "kernels/folding.h"

#include "kernels/lanes.h"
#include "kernels/summing.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

using FloatVec = float __attribute__((vector_size(sizeof(Vec))));
using DoubleVec = double __attribute__((vector_size(sizeof(Vec))));
using WideVec = uint64_t __attribute__((vector_size(sizeof(Vec))));

// Floats as docs/reference/protocol.md encodes them: the magnitude's bits, negated for a negative
// one.
template <typename Floats, typename Bits, int kMantissaBits>
struct Encoding {
  static constexpr int kSignShift = 8 * sizeof(Bits{}[0]) - 1;

  static TACIT_INLINE Bits One() { return InRegister(Bits{} + 1); }
  static TACIT_INLINE Bits Sign() { return One() << kSignShift; }
  static TACIT_INLINE Bits IsNegative(Bits bits) { return Bits{} - (bits >> kSignShift); }

  static TACIT_INLINE Floats Decode(Vec words) {
    const auto bits = reinterpret_cast<Bits>(words);
    return reinterpret_cast<Floats>(((bits ^ IsNegative(bits)) - IsNegative(bits)) |
                                    (bits & Sign()));
  }

  static TACIT_INLINE Vec Encode(Floats value) {
    const auto bits = reinterpret_cast<Bits>(value);
    const Bits magnitude = bits & ~Sign();
    const Bits infinity = Sign() - (One() << kMantissaBits);
    const Bits is_nan = IsNegative(infinity - magnitude);
    const Bits encoded = (magnitude ^ IsNegative(bits)) - IsNegative(bits);
    return reinterpret_cast<Vec>((encoded & ~is_nan) |
                                 (is_nan & (infinity | (One() << (kMantissaBits - 1)))));
  }

  static TACIT_INLINE Vec Add(Vec a, Vec b) { return Encode(Decode(a) + Decode(b)); }
};

using Reals = Encoding<FloatVec, Vec, 23>;
using Doubles = Encoding<DoubleVec, WideVec, 52>;

// Holds a value, and one that came earlier, for each lane.
template <Fold kFold, typename Count>
class Folder {
 public:
  TACIT_INLINE explicit Folder(Count planes) : planes_(planes), held_(planes.get()) {}

  TACIT_INLINE Vec& value(size_t plane) { return held_[plane][0]; }
  TACIT_INLINE Vec& earlier(size_t plane) { return held_[plane][1]; }
  TACIT_INLINE Vec& carry(size_t plane) { return held_[plane][2]; }

  // Folds the earlier value into the value, in the lanes of `where`.
  TACIT_INLINE void Absorb(Mask where) {
    if constexpr (kFold == Fold::kSum) {
      Add(where);
    } else if constexpr (kFold == Fold::kFloatSum) {
      AddFloats(where);
    } else if constexpr (kFold == Fold::kMoments) {
      MergeMoments(where);
    } else if constexpr (kFold == Fold::kOr) {
      planes_.Each([&](size_t plane)
                       TACIT_INLINE_LAMBDA { value(plane) |= InRegister(earlier(plane)) & where; });
    } else {
      const Mask take = kFold == Fold::kMax ? where & EarlierIsGreater() : where;
      planes_.Each([&](size_t plane) TACIT_INLINE_LAMBDA {
        value(plane) = Select(take, earlier(plane), value(plane));
      });
    }
  }

  // Folds each lane with those below it, back to a head. Returns the lanes that reached none.
  TACIT_INLINE Mask ScanLanes(Mask heads) {
    TACIT_UNROLL
    for (size_t step = 0; step < kLaneBits; ++step) {
      planes_.Each([&](size_t plane)
                       TACIT_INLINE_LAMBDA { earlier(plane) = ShiftByStep(value(plane), step); });
      Absorb(~heads & InRegister(ShiftByStep(Splat(kAllOnes), step)));
      heads |= ShiftByStep(heads, step);
    }
    return ~heads;
  }

 private:
  TACIT_INLINE void Add(Mask where) {
    Mask carried{};
    planes_.Each([&](size_t from_last) TACIT_INLINE_LAMBDA {
      const size_t plane = planes_.get() - 1 - from_last;
      const Vec a = value(plane);
      const Vec b = earlier(plane) & where;
      value(plane) = a + b - carried;
      carried = Negative((a & b) | ((a | b) & ~value(plane)));
    });
  }

  TACIT_INLINE void AddFloats(Mask where) {
    if (planes_.get() == 1) {
      value(0) = Reals::Add(value(0), earlier(0) & where);
      return;
    }
    ZipDouble(0, where);
    value(0) = Doubles::Add(value(0), earlier(0));
    value(1) = Doubles::Add(value(1), earlier(1));
    UnzipDouble(0);
  }

  // The pairwise update of Chan, Golub and LeVeque, which never subtracts large sums.
  TACIT_INLINE void MergeMoments(Mask where) {
    for (size_t plane = 0; plane < planes_.get(); plane += 2) ZipDouble(plane, where);
    for (size_t half = 0; half < 2; ++half) {
      DoubleVec a[4];
      DoubleVec b[4];
      for (size_t i = 0; i < 4; ++i) {
        a[i] = Doubles::Decode(earlier(2 * i + half));
        b[i] = Doubles::Decode(value(2 * i + half));
      }
      const DoubleVec count = a[0] + b[0];
      // Too small to change any count but zero.
      const DoubleVec share = b[0] / (count + 1e-30);
      const DoubleVec dx = b[1] - a[1];
      const DoubleVec dy = b[2] - a[2];
      value(half) = Doubles::Encode(count);
      value(2 + half) = Doubles::Encode(a[1] + dx * share);
      value(4 + half) = Doubles::Encode(a[2] + dy * share);
      value(6 + half) = Doubles::Encode(a[3] + b[3] + dx * (a[0] * share) * dy);
    }
    for (size_t plane = 0; plane < planes_.get(); plane += 2) UnzipDouble(plane);
  }

  // Turns a double's two planes into two vectors of whole doubles.
  TACIT_INLINE void ZipDouble(size_t top, Mask where) {
    earlier(top) = InRegister(earlier(top)) & where;
    earlier(top + 1) = InRegister(earlier(top + 1)) & where;
    ShuffleBoth<ZipPattern, 4>(earlier(top + 1), earlier(top));
    ShuffleBoth<ZipPattern, 4>(value(top + 1), value(top));
  }

  TACIT_INLINE void UnzipDouble(size_t top) {
    ShuffleBoth<UnzipPattern, 4>(value(top + 1), value(top));
  }

  TACIT_INLINE Mask EarlierIsGreater() {
    Mask greater{};
    planes_.Each([&](size_t from_last) TACIT_INLINE_LAMBDA {
      const size_t plane = planes_.get() - 1 - from_last;
      greater = UnsignedLess(value(plane), earlier(plane)) |
                (Equal(value(plane), earlier(plane)) & greater);
    });
    return greater;
  }

  const Count planes_;
  typename Count::template Room<3> held_;
};

template <Fold kFold, typename Count>
void ScanWith(Count planes, ConstTile in, const Word* heads, const Word* carry, Tile out) {
  Folder<kFold, Count> folder(planes);
  planes.Each([&](size_t plane) TACIT_INLINE_LAMBDA { folder.carry(plane) = Splat(carry[plane]); });
  for (size_t row = 0; row < in.rows; row += kLanes) {
    planes.Each([&](size_t plane)
                    TACIT_INLINE_LAMBDA { folder.value(plane) = Load(in.planes[plane] + row); });
    const Mask open = folder.ScanLanes(Load(heads + row));
    planes.Each([&](size_t plane)
                    TACIT_INLINE_LAMBDA { folder.earlier(plane) = folder.carry(plane); });
    folder.Absorb(open);
    planes.Each([&](size_t plane) TACIT_INLINE_LAMBDA {
      Store(out.planes[plane] + row, folder.value(plane));
      folder.carry(plane) = SplatLastLane(folder.value(plane));
    });
  }
}

template <Fold kFold, typename Count>
void ReduceWith(Count planes, ConstTile in, const Word* groups, Tile out) {
  Folder<kFold, Count> folder(planes);
  for (size_t group = 0; group < out.rows; ++group) {
    planes.Each([&](size_t plane) TACIT_INLINE_LAMBDA { folder.value(plane) = Vec{}; });
    for (size_t row = 0; row < in.rows; row += kLanes) {
      planes.Each([&](size_t plane) TACIT_INLINE_LAMBDA {
        folder.earlier(plane) = Load(in.planes[plane] + row);
      });
      folder.Absorb(Equal(Load(groups + row), Splat(static_cast<Word>(group))) &
                    LanesBelow(row, in.rows));
    }
    folder.ScanLanes(Mask{});
    planes.Each([&](size_t plane) TACIT_INLINE_LAMBDA {
      out.planes[plane][group] = folder.value(plane)[kLanes - 1];
    });
  }
}

template <Fold kFold>
void CombineWith(ConstTile first, ConstTile second, Tile out) {
  Folder<kFold, PlaneCount<0>> folder{PlaneCount<0>(out.count)};
  for (size_t row = 0; row < out.rows; row += kLanes) {
    for (size_t plane = 0; plane < out.count; ++plane) {
      folder.earlier(plane) = Load(first.planes[plane] + row);
      folder.value(plane) = Load(second.planes[plane] + row);
    }
    folder.Absorb(Splat(kAllOnes));
    for (size_t plane = 0; plane < out.count; ++plane) {
      Store(out.planes[plane] + row, folder.value(plane));
    }
  }
}

void Scan(Fold fold, ConstTile in, const Word* heads, const Word* carry, Tile out) {
  if (fold == Fold::kFloatSum) {
    return ScanWith<Fold::kFloatSum>(PlaneCount<0>(in.count), in, heads, carry, out);
  }
  if (fold == Fold::kOr) return ScanWith<Fold::kOr>(PlaneCount<0>(in.count), in, heads, carry, out);
  if (fold == Fold::kMoments) {
    return ScanWith<Fold::kMoments>(PlaneCount<0>(in.count), in, heads, carry, out);
  }
  WithPlaneCount(in.count, [&](auto planes) {
    if (fold == Fold::kFirst) return ScanWith<Fold::kFirst>(planes, in, heads, carry, out);
    if (fold == Fold::kSum) return ScanWith<Fold::kSum>(planes, in, heads, carry, out);
    return ScanWith<Fold::kMax>(planes, in, heads, carry, out);
  });
}

void Reduce(Fold fold, ConstTile in, const Word* groups, Tile out) {
  if (fold == Fold::kSum) return BuiltFor<SummingKernels, kThisIsa>().sum(&in, 1, groups, &out);
  if (fold == Fold::kFloatSum) {
    return ReduceWith<Fold::kFloatSum>(PlaneCount<0>(in.count), in, groups, out);
  }
  if (fold == Fold::kOr) return ReduceWith<Fold::kOr>(PlaneCount<0>(in.count), in, groups, out);
  if (fold == Fold::kMoments) {
    return ReduceWith<Fold::kMoments>(PlaneCount<0>(in.count), in, groups, out);
  }
  WithPlaneCount(in.count, [&](auto planes) { ReduceWith<Fold::kMax>(planes, in, groups, out); });
}

void Combine(Fold fold, ConstTile first, ConstTile second, Tile out) {
  switch (fold) {
    case Fold::kFirst:
      return CombineWith<Fold::kFirst>(first, second, out);
    case Fold::kSum:
      return CombineWith<Fold::kSum>(first, second, out);
    case Fold::kMax:
      return CombineWith<Fold::kMax>(first, second, out);
    case Fold::kFloatSum:
      return CombineWith<Fold::kFloatSum>(first, second, out);
    case Fold::kOr:
      return CombineWith<Fold::kOr>(first, second, out);
    case Fold::kMoments:
      return CombineWith<Fold::kMoments>(first, second, out);
  }
}

constexpr FoldingKernels kKernels{Scan, Reduce, Combine};

}  // namespace
}  // namespace TACIT_ISA

template <>
const FoldingKernels& BuiltFor<FoldingKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
