#include "kernels/matching.h"

#include "kernels/lanes.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

constexpr size_t kBuildBatch = 32;
using Hits = Mask[kBuildBatch][kStrip];

TACIT_INLINE void CollectPayload(const Hits& hits, const Word* payload, size_t rows, Word* answer) {
  Vec words[kStrip];
  EachOfStrip([&](size_t i) TACIT_INLINE_LAMBDA { words[i] = Load(answer + i * kLanes); });
  for (size_t row = 0; row < rows; ++row) {
    const Vec word = Splat(payload[row]);
    EachOfStrip([&](size_t i) TACIT_INLINE_LAMBDA { words[i] |= hits[row][i] & word; });
  }
  EachOfStrip([&](size_t i) TACIT_INLINE_LAMBDA { Store(answer + i * kLanes, words[i]); });
}

template <typename Keys>
void MatchStrip(Keys keys, ConstTile probe, size_t at, ConstTile build, Tile answers) {
  const Word* live = build.planes[keys.get()];
  Vec counts[kStrip];
  Word* const counted = answers.planes[0] + at;
  EachOfStrip([&](size_t i) TACIT_INLINE_LAMBDA { counts[i] = Load(counted + i * kLanes); });
  for (size_t first = 0; first < build.rows; first += kBuildBatch) {
    const size_t rows = build.rows - first < kBuildBatch ? build.rows - first : kBuildBatch;
    Hits hits;
    for (size_t row = 0; row < rows; ++row) {
      Vec differences[kStrip];
      const Vec dead = Splat(~live[first + row]);
      EachOfStrip([&](size_t i) TACIT_INLINE_LAMBDA { differences[i] = dead; });
      keys.Each([&](size_t key) TACIT_INLINE_LAMBDA {
        const Vec word = Splat(build.planes[key][first + row]);
        EachOfStrip([&](size_t i) TACIT_INLINE_LAMBDA {
          differences[i] |= Load(probe.planes[key] + at + i * kLanes) ^ word;
        });
      });
      EachOfStrip([&](size_t i) TACIT_INLINE_LAMBDA {
        hits[row][i] = Equal(differences[i], Vec{});
        counts[i] -= hits[row][i];
      });
    }
    for (size_t plane = 1; plane < answers.count; ++plane) {
      CollectPayload(hits, build.planes[keys.get() + plane] + first, rows,
                     answers.planes[plane] + at);
    }
  }
  EachOfStrip([&](size_t i) TACIT_INLINE_LAMBDA { Store(counted + i * kLanes, counts[i]); });
}

void AllPairs(ConstTile probe, ConstTile build, Tile answers) {
  WithPlaneCount(probe.count, [&](auto keys) {
    for (size_t at = 0; at < probe.rows; at += kStripRows) {
      MatchStrip(keys, probe, at, build, answers);
    }
  });
}

// Some rows, few enough to stay in the first-level cache while every group has its turn.
class GroupBatch {
 public:
  static constexpr size_t kRows = 512;

  GroupBatch(ConstTile keys, const Word* live, size_t first, Word* groups)
      : keys_(keys),
        first_(first),
        vectors_(RoundUp(keys.rows - first < kRows ? keys.rows - first : kRows, kStripRows) /
                 kLanes),
        groups_(groups + first) {
    for (size_t v = 0; v < vectors_; ++v) {
      waiting_[v] = Load(live + first + v * kLanes) & LanesBelow(first + v * kLanes, keys.rows);
      Store(groups_ + v * kLanes, Splat(kAllOnes));
    }
  }

  // If the group is unused, gives it the key of one row that has no group yet.
  void Offer(Tile found, size_t group) const {
    Mask chosen[kRows / kLanes];
    Mask seen{};
    for (size_t v = 0; v < vectors_; ++v) {
      chosen[v] = waiting_[v] & ~seen;
      seen |= waiting_[v];
    }
    Word& used = found.planes[keys_.count][group];
    const Mask lane = seen & Equal(PrefixSums(seen), Splat(kAllOnes)) & Splat(~used);
    for (size_t plane = 0; plane < keys_.count; ++plane) {
      const Word* words = keys_.planes[plane] + first_;
      Vec picked[kStrip] = {};
      for (size_t v = 0; v < vectors_; v += kStrip) {
        EachOfStrip([&](size_t i) TACIT_INLINE_LAMBDA {
          picked[i] |= Load(words + (v + i) * kLanes) & chosen[v + i];
        });
      }
      found.planes[plane][group] |=
          SumOfLanes((picked[0] | picked[1] | picked[2] | picked[3]) & lane);
    }
    used |= SumOfLanes(lane);
  }

  // No row waits by the time that an unused group has its turn.
  void Admit(Tile found, size_t group) {
    for (size_t v = 0; v < vectors_; v += kStrip) {
      Vec differences[kStrip] = {};
      for (size_t plane = 0; plane < keys_.count; ++plane) {
        const Vec word = Splat(found.planes[plane][group]);
        const Word* words = keys_.planes[plane] + first_ + v * kLanes;
        EachOfStrip([&](size_t i)
                        TACIT_INLINE_LAMBDA { differences[i] |= Load(words + i * kLanes) ^ word; });
      }
      EachOfStrip([&](size_t i) TACIT_INLINE_LAMBDA {
        const Mask member = Equal(differences[i], Vec{}) & waiting_[v + i];
        Word* place = groups_ + (v + i) * kLanes;
        Store(place, Load(place) ^ (member & ~static_cast<Word>(group)));
        waiting_[v + i] ^= member;
      });
    }
  }

 private:
  const ConstTile keys_;
  const size_t first_;
  const size_t vectors_;
  Word* const groups_;
  Mask waiting_[kRows / kLanes];
};

void FindGroups(ConstTile keys, const Word* live, Tile found, Word* groups) {
  for (size_t plane = 0; plane < found.count; ++plane) {
    for (size_t group = 0; group < kFewGroups; ++group) found.planes[plane][group] = 0;
  }
  for (size_t first = 0; first < keys.rows; first += GroupBatch::kRows) {
    GroupBatch batch(keys, live, first, groups);
    for (size_t group = 0; group < kFewGroups; ++group) {
      batch.Offer(found, group);
      batch.Admit(found, group);
    }
  }
}

constexpr MatchingKernels kKernels{AllPairs, FindGroups};

}  // namespace
}  // namespace TACIT_ISA

template <>
const MatchingKernels& BuiltFor<MatchingKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
