#include "kernels/ranking.h"

#include "kernels/lanes.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

Word CountBefore(ConstTile keys, Word end, const Word* key, Word ties) {
  Vec counts{};
  for (size_t row = 0; row < keys.rows; row += kLanes) {
    Mask before = Splat(ties);
    for (size_t plane = keys.count; plane-- > 0;) {
      const Vec words = Load(keys.planes[plane] + row);
      const Vec sought = Splat(key[plane]);
      before = UnsignedLess(words, sought) | (Equal(words, sought) & before);
    }
    counts -= before & LanesBelow(row, end);
  }
  return SumOfLanes(counts);
}

Word Sum(const Word* words, size_t rows, Word end) {
  Vec sums{};
  for (size_t row = 0; row < rows; row += kLanes) sums += Load(words + row) & LanesBelow(row, end);
  return SumOfLanes(sums);
}

Word CountWithin(const Word* words, size_t rows, Word end, Word most) {
  Vec counts{};
  Vec earlier{};
  for (size_t row = 0; row < rows; row += kLanes) {
    const Vec sums = PrefixSums(Load(words + row));
    counts -= ~UnsignedLess(Splat(most), earlier + sums) & LanesBelow(row, end);
    earlier += SplatLastLane(sums);
  }
  return SumOfLanes(counts);
}

constexpr RankingKernels kKernels{CountBefore, Sum, CountWithin};

}  // namespace
}  // namespace TACIT_ISA

template <>
const RankingKernels& BuiltFor<RankingKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
