#include "kernels/stashing.h"

#include "kernels/lanes.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

Word LeastDistance(const Word* leaves, size_t count, Word leaf) {
  constexpr Word kGreatest = ~Word{0} >> 1;
  Vec nearness{};
  for (size_t at = 0; at < count; at += kLanes) {
    nearness = SignedMax(nearness, Load(leaves + at) ^ (leaf ^ kGreatest));
  }
  return MaxOfLanes(nearness) ^ kGreatest;
}

Word MarkOne(const Word* words, size_t count, Word sought, Word wanted, Word* masks) {
  const auto places = [](size_t at)
                          TACIT_INLINE_LAMBDA { return LaneNumbers() + static_cast<Word>(at + 1); };
  Vec matches{};
  for (size_t at = 0; at < count; at += kLanes) {
    matches = Select(Equal(Load(words + at), Splat(sought)), places(at), matches);
  }
  const Vec last = Splat(MaxOfLanes(matches) & wanted);
  for (size_t at = 0; at < count; at += kLanes) Store(masks + at, Equal(places(at), last));
  return Nonzero(last)[0];
}

void FillMarked(Word* words, size_t count, Word word, const Word* masks) {
  for (size_t at = 0; at < count; at += kLanes) {
    Store(words + at, Select(Load(masks + at), Splat(word), Load(words + at)));
  }
}

constexpr StashingKernels kKernels{LeastDistance, MarkOne, FillMarked};

}  // namespace
}  // namespace TACIT_ISA

template <>
const StashingKernels& BuiltFor<StashingKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
