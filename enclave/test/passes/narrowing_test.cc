#include "passes/narrowing.h"

#include <algorithm>

#include "passes/word_rows.h"

namespace tacit {
namespace {

using Narrowing = MachineTest;
TACIT_ON_EVERY_SETUP(Narrowing);

// Rows are a key and a number that is never zero. Zeros stand for none.
WordRow LastAtMost(const WordRows& rows, Word key) {
  const auto after = std::upper_bound(rows.begin(), rows.end(), WordRow{key, kAllOnes});
  return after == rows.begin() ? WordRow{0, 0} : *(after - 1);
}

TEST_P(Narrowing, KeepsTheLastRowUpToEachProbe) {
  Seeded random(9);
  for (const size_t variety : {3, 300, 30'000}) {
    std::vector<Word> keys(kChunkRows + 13);
    for (Word& key : keys) key = 1 + static_cast<Word>(random.Below(variety));
    keys.back() = kAllOnes;
    std::sort(keys.begin(), keys.end());
    WordRows sorted;
    for (const Word key : keys) sorted.push_back({key, static_cast<Word>(sorted.size() + 1)});
    WordRows probes = {{0}, {kAllOnes}};
    while (probes.size() < 50) probes.push_back({static_cast<Word>(random.Below(variety + 2))});
    std::sort(probes.begin(), probes.end());

    const WordRows kept = ToRows(NarrowTo(context, ToPlanes(*this, sorted, 2),
                                          ToPlanes(*this, probes, 1), {kUnsignedOrder}, 16));
    ASSERT_EQ(kept.size(), 50U * 16);
    ASSERT_TRUE(std::is_sorted(kept.begin(), kept.end()));
    for (const WordRow& probe : probes) {
      EXPECT_EQ(LastAtMost(kept, probe[0]), LastAtMost(sorted, probe[0])) << probe[0];
    }
  }
}

TEST_P(Narrowing, GivesZerosIfEveryProbeIsBeforeAllRows) {
  const WordRows kept = ToRows(NarrowTo(context, ToPlanes(*this, WordRows(100, {5, 1}), 2),
                                        ToPlanes(*this, {{4}}, 1), {kUnsignedOrder}, 8));
  EXPECT_EQ(kept, WordRows(8, {0, 0}));
}

}  // namespace
}  // namespace tacit
