#include "kernels/searching.h"

#include "kernels/permute.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

static_assert(kTableWords % (2 * kLanes) == 0);
using Strip = Vec[kStrip];

// The indexes are below `words`.
TACIT_INLINE void LookUp(const Word* table, size_t words, const Strip& index, Strip& found) {
  if (words <= kLanes) {
    return EachOfStrip([&](size_t i)
                           TACIT_INLINE_LAMBDA { found[i] = Permute(Load(table), index[i]); });
  }
  EachOfStrip([&](size_t i) TACIT_INLINE_LAMBDA {
    found[i] = Permute(Load(table), Load(table + kLanes), index[i]);
  });
  for (size_t at = 2 * kLanes; at < words; at += 2 * kLanes) {
    const Vec low = Load(table + at);
    const Vec high = Load(table + at + kLanes);
    const Vec first = Splat(static_cast<Word>(at));
    EachOfStrip([&](size_t i) TACIT_INLINE_LAMBDA {
      found[i] = SelectBySign(index[i] - first, found[i], Permute(low, high, index[i]));
    });
  }
}

template <typename Keys>
void SearchStrip(Keys keys, ConstTile probe, size_t at, const Word* flips, const SortedRows& sorted,
                 Tile answers) {
  const size_t rows = sorted.payload.rows;
  Strip index = {};  // Of the row so far, in units of the last step.
  Strip matches;
  Strip below;
  Strip equal;
  const auto compare = [&](size_t first, size_t pivots) TACIT_INLINE_LAMBDA {
    EachOfStrip([&](size_t i) TACIT_INLINE_LAMBDA {
      below[i] = Vec{};
      equal[i] = Splat(kAllOnes);
    });
    keys.Each([&](size_t key) TACIT_INLINE_LAMBDA {
      Strip pivot;
      LookUp(sorted.pivots.planes[key] + first, pivots, index, pivot);
      EachOfStrip([&](size_t i) TACIT_INLINE_LAMBDA {
        const Vec word = Load(probe.planes[key] + at + i * kLanes) ^ flips[key];
        below[i] |= equal[i] & SignedLess(word, pivot[i]);
        equal[i] &= Equal(word, pivot[i]);
      });
    });
  };
  compare(0, 1);
  EachOfStrip([&](size_t i) TACIT_INLINE_LAMBDA { matches[i] = equal[i]; });
  size_t first = kTableWords;
  for (size_t bits = Log2Up(rows); bits-- > 0;) {
    const size_t pivots = ((rows - 1) >> (bits + 1)) + 1;
    const Vec last = Splat(static_cast<Word>((rows - 1) >> bits));
    compare(first, pivots);
    EachOfStrip([&](size_t i) TACIT_INLINE_LAMBDA {
      matches[i] |= equal[i];
      const Vec next = index[i] + index[i] + 1 + below[i];
      index[i] = SelectBySign(last - next, last, next);
    });
    first += RoundUp(pivots, kTableWords);
  }
  EachOfStrip([&](size_t i) TACIT_INLINE_LAMBDA {
    Store(answers.planes[0] + at + i * kLanes,
          matches[i] & ~Negative(index[i] - sorted.first_live));
  });
  for (size_t plane = 0; plane < sorted.payload.count; ++plane) {
    Strip words;
    LookUp(sorted.payload.planes[plane], rows, index, words);
    EachOfStrip([&](size_t i) TACIT_INLINE_LAMBDA {
      Store(answers.planes[1 + plane] + at + i * kLanes, words[i]);
    });
  }
}

void Search(ConstTile probe, const Word* flips, const SortedRows& rows, Tile answers) {
  WithPlaneCount(probe.count, [&](auto keys) {
    for (size_t at = 0; at < probe.rows; at += kStripRows) {
      SearchStrip(keys, probe, at, flips, rows, answers);
    }
  });
}

constexpr SearchingKernels kKernels{kLanes, Search};

}  // namespace
}  // namespace TACIT_ISA

template <>
const SearchingKernels& BuiltFor<SearchingKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
