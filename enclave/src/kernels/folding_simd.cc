#include "kernels/folding.h"

#include "kernels/lanes.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

using FloatVec = float __attribute__((vector_size(sizeof(Vec))));
using DoubleVec = double __attribute__((vector_size(sizeof(Vec))));
using WideVec = uint64_t __attribute__((vector_size(sizeof(Vec))));

// Adds floats as docs/protocol.md encodes them: the magnitude's bits, negated for a negative one.
template <typename Floats, typename Bits, int kMantissaBits>
TACIT_INLINE Bits AddEncoded(Bits a, Bits b) {
  constexpr int kSignShift = 8 * sizeof(a[0]) - 1;
  const Bits one = InRegister(Bits{} + 1);
  const Bits sign = one << kSignShift;
  const auto negative = [](Bits bits) { return Bits{} - (bits >> kSignShift); };
  const auto decode = [&](Bits bits) {
    return reinterpret_cast<Floats>(((bits ^ negative(bits)) - negative(bits)) | (bits & sign));
  };
  const auto sum = reinterpret_cast<Bits>(decode(a) + decode(b));
  const Bits magnitude = sum & ~sign;
  const Bits infinity = sign - (one << kMantissaBits);
  const Bits is_nan = negative(infinity - magnitude);
  const Bits encoded = (magnitude ^ negative(sum)) - negative(sum);
  return (encoded & ~is_nan) | (is_nan & (infinity | (one << (kMantissaBits - 1))));
}

TACIT_INLINE Vec AddDoubles(Vec a, Vec b) {
  return reinterpret_cast<Vec>(AddEncoded<DoubleVec, WideVec, 52>(reinterpret_cast<WideVec>(a),
                                                                  reinterpret_cast<WideVec>(b)));
}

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
      Absorb(~heads & ShiftByStep(Splat(kAllOnes), step));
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
      value(0) = AddEncoded<FloatVec, Vec, 23>(value(0), earlier(0) & where);
      return;
    }
    Vec low = earlier(1) & where;
    Vec high = earlier(0) & where;
    ShuffleBoth<ZipPattern, 4>(low, high);
    ShuffleBoth<ZipPattern, 4>(value(1), value(0));
    value(1) = AddDoubles(value(1), low);
    value(0) = AddDoubles(value(0), high);
    ShuffleBoth<UnzipPattern, 4>(value(1), value(0));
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

// The sums of one plane for kGroups groups from `first`. Summing whole words, which wraps, and
// their top halves, which does not, needs no carries and still gives the true sum.
template <size_t kGroups>
TACIT_INLINE void SumPlane(const Word* words, bool is_signed, size_t rows, const Word* groups,
                           size_t first, int64_t* sums) {
  static_assert(kChunkRows <= 1 << 15);
  Vec wrapped[kGroups] = {};
  Vec tops[kGroups] = {};
  const Vec sign_extension = Splat(is_signed ? kAllOnes : 0xffff);
  for (size_t row = 0; row < rows; row += kLanes) {
    const Vec word = Load(words + row) & LanesBelow(row, rows);
    const Vec top = AsUnsigned(AsSigned(word) >> 16) & sign_extension;
    const Vec group = Load(groups + row) - static_cast<Word>(first);
    TACIT_UNROLL
    for (size_t i = 0; i < kGroups; ++i) {
      const Mask member = Equal(group, Splat(static_cast<Word>(i)));
      wrapped[i] += word & member;
      tops[i] += top & member;
    }
  }
  TACIT_UNROLL
  for (size_t i = 0; i < kGroups; ++i) {
    const Word top = SumOfLanes(tops[i]);
    sums[i] += int64_t{static_cast<int32_t>(top)} * 65536 + (SumOfLanes(wrapped[i]) - (top << 16));
  }
}

template <size_t kGroups>
void SumGroups(ConstTile in, const Word* groups, Tile out) {
  for (size_t first = 0; first < out.rows; first += kGroups) {
    int64_t sums[kGroups] = {};
    for (size_t plane = in.count + 1; plane-- > 0;) {
      if (plane > 0)
        SumPlane<kGroups>(in.planes[plane - 1], plane == 1, in.rows, groups, first, sums);
      for (size_t i = 0; i < kGroups; ++i) {
        out.planes[plane][first + i] = static_cast<Word>(sums[i]);
        sums[i] >>= 32;
      }
    }
  }
}

void Scan(Fold fold, ConstTile in, const Word* heads, const Word* carry, Tile out) {
  if (fold == Fold::kFloatSum) {
    return ScanWith<Fold::kFloatSum>(PlaneCount<0>(in.count), in, heads, carry, out);
  }
  WithPlaneCount(in.count, [&](auto planes) {
    if (fold == Fold::kFirst) return ScanWith<Fold::kFirst>(planes, in, heads, carry, out);
    if (fold == Fold::kSum) return ScanWith<Fold::kSum>(planes, in, heads, carry, out);
    return ScanWith<Fold::kMax>(planes, in, heads, carry, out);
  });
}

void Reduce(Fold fold, ConstTile in, const Word* groups, Tile out) {
  if (fold == Fold::kSum) {
    return out.rows % 4 == 0 ? SumGroups<4>(in, groups, out) : SumGroups<1>(in, groups, out);
  }
  if (fold == Fold::kFloatSum) {
    return ReduceWith<Fold::kFloatSum>(PlaneCount<0>(in.count), in, groups, out);
  }
  WithPlaneCount(in.count, [&](auto planes) { ReduceWith<Fold::kMax>(planes, in, groups, out); });
}

constexpr FoldingKernels kKernels{Scan, Reduce};

}  // namespace
}  // namespace TACIT_ISA

template <>
const FoldingKernels& BuiltFor<FoldingKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
