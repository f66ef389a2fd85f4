#include "passes/compaction.h"

#include <algorithm>

#include "passes/word_rows.h"

namespace tacit {
namespace {

using Compaction = MachineTest;
TACIT_ON_EVERY_SETUP(Compaction);

// The rows, with those that are not occupied emptied.
WordRows Occupied(const Routed& routed) {
  WordRows rows = ToRows(routed.planes);
  const std::vector<Word> occupied = WordsOf(routed.occupied);
  for (size_t row = 0; row < rows.size(); ++row) {
    if (occupied[row] != kAllOnes) rows[row].clear();
  }
  return rows;
}

TEST_P(Compaction, KeepsTheWindowOfKeptRowsInOrder) {
  Seeded random(2);
  for (const size_t count : EdgeSizes()) {
    const size_t planes = count == 700 ? 70 : 2;
    const WordRows rows = RandomRows(random, count, planes);
    const Planes input = ToPlanes(*this, rows, planes);
    for (const size_t slots : {count, count / 2, count / 7, size_t{64}, count + 9000}) {
      const std::vector<Word> keep = random.Mask(count);
      const size_t skip = random.OneIn(2) ? 0 : random.Below(count / 3 + 2);
      WordRows expected;
      for (size_t row = 0, rank = 0; row < count; ++row) {
        if (keep[row] != 0 && rank++ >= skip) expected.push_back(rows[row]);
      }
      expected.resize(slots);
      EXPECT_TRUE(Occupied(CompactPlanes(context, SecretPlane(keep), input, slots, skip)) ==
                  expected)
          << count << " rows to " << slots << ", skipping " << skip;
    }
  }
}

TEST_P(Compaction, ExpandsRowsToTheirPlaces) {
  Seeded random(3);
  for (const size_t slots : EdgeSizes()) {
    for (size_t trial = 0; trial < Trials(3); ++trial) {
      const size_t planes = slots == 700 ? 70 : 2;
      const std::vector<Word> wanted = random.Mask(slots);
      WordRows rows;
      WordRows expected(slots);
      std::vector<Word> keep;
      std::vector<Word> places;
      for (size_t place = 0; place < slots; ++place) {
        if (wanted[place] == 0 && !random.OneIn(4)) continue;
        rows.push_back(random.Words(planes));
        keep.push_back(wanted[place]);
        places.push_back(wanted[place] == 0 ? random.AnyWord() : static_cast<Word>(place));
        if (wanted[place] != 0) expected[place] = rows.back();
      }
      EXPECT_TRUE(Occupied(ExpandPlanes(context, SecretPlane(keep), SecretPlane(places),
                                        ToPlanes(*this, rows, planes), slots)) == expected)
          << rows.size() << " rows to " << slots;
    }
  }
}

}  // namespace
}  // namespace tacit
