// Summing whole words, which wraps, and their top halves, which does not, needs no carries and
// still gives the true sum.
#include "kernels/summing.h"

#include "kernels/permute.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

static_assert(kChunkRows <= 1 << 15);
constexpr size_t kGroups = kMinRevealedSize;
constexpr size_t kGroupVectors = kGroups / kLanes;

TACIT_INLINE Vec TopHalves(Vec words, bool is_signed) {
  return AsUnsigned(AsSigned(words) >> 16) & (is_signed ? kAllOnes : 0xffff);
}

TACIT_INLINE int64_t TrueSum(Word wrapped, Word tops) {
  return int64_t{static_cast<int32_t>(tops)} * 65536 + (wrapped - (tops << 16));
}

// sum_of(plane) is the sum of one plane's words. This carries from each to the one before.
template <typename SumOf>
TACIT_INLINE void WriteSum(size_t planes, SumOf sum_of, Tile out, size_t group) {
  int64_t sum = 0;
  for (size_t plane = planes + 1; plane-- > 0; sum >>= 32) {
    if (plane > 0) sum += sum_of(plane - 1);
    out.planes[plane][group] = static_cast<Word>(sum);
  }
}

void SumOneGroup(ConstTile in, const Word* groups, Tile out) {
  const auto sum_of = [&](size_t plane) {
    Vec wrapped{};
    Vec tops{};
    for (size_t row = 0; row < in.rows; row += kLanes) {
      const Vec words = Load(in.planes[plane] + row) & LanesBelow(row, in.rows) &
                        Equal(Load(groups + row), Vec{});
      wrapped += words;
      tops += TopHalves(words, plane == 0);
    }
    return TrueSum(SumOfLanes(wrapped), SumOfLanes(tops));
  };
  WriteSum(in.count, sum_of, out, 0);
}

// A bitonic sort of the lanes, which are not negative.
TACIT_INLINE Vec SortLanes(Vec keys) {
  TACIT_UNROLL
  for (Word run = 2; run <= kLanes; run *= 2) {
    TACIT_UNROLL
    for (Word bit = run / 2; bit > 0; bit /= 2) {
      const Vec other = Permute(keys, LaneNumbers() ^ (bit == run / 2 ? run - 1 : bit));
      keys = Select(SignedLess(other, keys) ^ Nonzero(LaneNumbers() & bit), other, keys);
    }
  }
  return keys;
}

// With a vector's rows in the order of their groups, the sum of all the groups up to one is a
// prefix sum, which a permutation fetches for a whole vector of groups at once.
struct Ordering {
  TACIT_INLINE void Find(Vec groups, Mask exists) {
    const Vec own = Select(exists & UnsignedLess(groups, Splat(kGroups)), groups, Splat(kGroups));
    rows = SortLanes(own << kLaneBits | LaneNumbers());
    const Vec sorted = rows >> kLaneBits;
    TACIT_UNROLL
    for (size_t v = 0; v < kGroupVectors; ++v) {
      const Vec group = LaneNumbers() + static_cast<Word>(v * kLanes);
      Vec found{};
      TACIT_UNROLL
      for (Word step = kLanes / 2; step > 0; step /= 2) {
        found += ~SignedLess(group, Permute(sorted, found + step)) & step;
      }
      last[v] = found | SignedLess(group, Permute(sorted, Vec{}));
    }
  }

  TACIT_INLINE Vec Fetch(Vec prefix_sums, size_t v) const {
    const Vec lanes = InRegister(last[v]);
    return SelectBySign(lanes, Vec{}, Permute(prefix_sums, lanes));
  }

  Vec rows;                 // The permutation that sorts them.
  Vec last[kGroupVectors];  // For each group, the last lane that is in no later one, or -1.
};

// The running totals of one plane, each of a group and all before it.
struct Totals {
  Vec wrapped[kGroupVectors];
  Vec tops[kGroupVectors];
};

TACIT_INLINE void Add(const Word* plane, bool is_signed, const Ordering* orderings, size_t count,
                      Totals& totals) {
  Totals own = totals;
  for (size_t i = 0; i < count; ++i) {
    const Vec words = Permute(Load(plane + i * kLanes), orderings[i].rows);
    const Vec wrapped = PrefixSums(words);
    const Vec tops = PrefixSums(TopHalves(words, is_signed));
    TACIT_UNROLL
    for (size_t v = 0; v < kGroupVectors; ++v) {
      own.wrapped[v] += orderings[i].Fetch(wrapped, v);
      own.tops[v] += orderings[i].Fetch(tops, v);
    }
  }
  totals = own;
}

void WriteSums(const Totals* totals, size_t planes, Tile out) {
  for (size_t group = 0; group < out.rows; ++group) {
    const auto alone = [&](const Vec* running) {
      const auto at = [&](size_t i) { return running[i / kLanes][i % kLanes]; };
      return at(group) - (group == 0 ? 0 : at(group - 1));
    };
    const auto sum_of = [&](size_t plane) {
      return TrueSum(alone(totals[plane].wrapped), alone(totals[plane].tops));
    };
    WriteSum(planes, sum_of, out, group);
  }
}

// Ordering a vector costs as much as adding several planes, so all the values share it.
void SumGroups(const ConstTile* in, size_t values, const Word* groups, const Tile* out) {
  constexpr size_t kBatch = 32;
  Totals totals[kMostSummedPlanes] = {};
  Ordering orderings[kBatch];
  for (size_t first = 0; first < in->rows; first += kBatch * kLanes) {
    size_t count = 0;
    for (size_t row = first; row < in->rows && count < kBatch; row += kLanes) {
      orderings[count++].Find(Load(groups + row), LanesBelow(row, in->rows));
    }
    Totals* next = totals;
    for (size_t value = 0; value < values; ++value) {
      for (size_t plane = 0; plane < in[value].count; ++plane) {
        Add(in[value].planes[plane] + first, plane == 0, orderings, count, *next++);
      }
    }
  }
  for (size_t value = 0, plane = 0; value < values; plane += in[value++].count) {
    WriteSums(totals + plane, in[value].count, out[value]);
  }
}

void Sum(const ConstTile* in, size_t values, const Word* groups, const Tile* out) {
  if (out->rows > 1) return SumGroups(in, values, groups, out);
  for (size_t value = 0; value < values; ++value) SumOneGroup(in[value], groups, out[value]);
}

constexpr SummingKernels kKernels{Sum};

}  // namespace
}  // namespace TACIT_ISA

template <>
const SummingKernels& BuiltFor<SummingKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
