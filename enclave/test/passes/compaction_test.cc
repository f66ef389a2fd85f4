#include "passes/compaction.h"

#include <algorithm>
#include <numeric>

#include "passes/expansion.h"
#include "passes/small_select.h"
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
      if (slots == 0 || slots > count) continue;
      EXPECT_TRUE(Occupied(SmallSelect(context, SecretPlane(keep), input, slots, skip)) == expected)
          << count << " rows to " << slots << " by the small select, skipping " << skip;
    }
  }
}

// Rings of several sizes, passes of each width, and stretches for both threads.
TEST_P(Compaction, AndSpreadingWorkAcrossManyTiles) {
  Seeded random(4);
  const size_t count = (RUNNING_ON_VALGRIND ? 19 : 151) * kChunkRows - 77;
  std::vector<Word> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  const Planes input = {SecretPlane(numbers)};
  for (const size_t one_in : {1, 3, 20, 4000}) {
    std::vector<Word> marks(count);
    std::vector<Word> kept;
    std::vector<Word> spread;
    for (size_t row = 0; row < count; ++row) {
      // The marks are denser in some stretches than in others.
      if (row == 0 || random.OneIn(one_in * (1 + row / 30'000 % 2))) {
        marks[row] = kAllOnes;
        kept.push_back(numbers[row]);
      }
      spread.push_back(kept.back());
    }
    const Plane mask = SecretPlane(marks);
    const Planes front = Compactor(context, mask, kept.size()).Run(input);
    EXPECT_TRUE(WordsOf(front[0]) == kept) << "one in " << one_in;
    EXPECT_TRUE(WordsOf(Spreader(context, mask).Run(front)[0]) == spread) << "one in " << one_in;
  }
}

TEST_P(Compaction, ExpandsEachRowFromItsPlaceOn) {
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
        if (place > 0) expected[place] = expected[place - 1];
        if (wanted[place] == 0 && !random.OneIn(4)) continue;
        rows.push_back(random.Words(planes));
        keep.push_back(wanted[place]);
        places.push_back(wanted[place] == 0 ? random.AnyWord() : static_cast<Word>(place));
        if (wanted[place] != 0) expected[place] = rows.back();
      }
      WordRows found = ToRows(ExpandPlanes(context, SecretPlane(keep), SecretPlane(places),
                                           ToPlanes(*this, rows, planes), slots));
      for (size_t place = 0; place < slots && expected[place].empty(); ++place)
        found[place].clear();
      EXPECT_TRUE(found == expected) << rows.size() << " rows to " << slots;
    }
  }
}

}  // namespace
}  // namespace tacit
