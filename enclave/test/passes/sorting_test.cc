#include "passes/sorting.h"

#include <algorithm>

#include "passes/word_rows.h"

namespace tacit {
namespace {

class Sorting : public MachineTest {
 protected:
  auto Order() const {
    return [this](const WordRow& a, const WordRow& b) {
      for (size_t key = 0; key < flips.size(); ++key) {
        const auto x = static_cast<int32_t>(a[key] ^ flips[key]);
        const auto y = static_cast<int32_t>(b[key] ^ flips[key]);
        if (x != y) return x < y;
      }
      return false;
    };
  }

  void ExpectSorted(const Planes& planes, WordRows expected) const {
    WordRows got = ToRows(planes);
    EXPECT_TRUE(std::is_sorted(got.begin(), got.end(), Order()));
    std::sort(got.begin(), got.end());
    std::sort(expected.begin(), expected.end());
    EXPECT_TRUE(got == expected);
  }

  // Calls check(rows, planes) for each size, with each number of keys in turn.
  template <typename Check>
  void ForEachShape(Check check) {
    size_t turn = 0;
    for (const size_t rows : EdgeSizes()) {
      for (size_t repeat = 0; repeat < (rows < kChunkRows || RUNNING_ON_VALGRIND ? 4 : 1);
           ++repeat) {
        flips = random.Words(1 + turn++ % 4);
        SCOPED_TRACE(testing::Message() << rows << " rows, " << flips.size() << " keys");
        check(rows, flips.size() + (rows == 700 ? 70 : random.Below(3)));
      }
    }
  }

  Seeded random{1};
  KeyFlips flips;
};
TACIT_ON_EVERY_SETUP(Sorting);

TEST_P(Sorting, OrdersAndKeepsTheRows) {
  ForEachShape([&](size_t count, size_t planes) {
    WordRows rows = RandomRows(random, count, planes);
    for (WordRow& row : rows) {
      if ((row[0] ^ flips[0]) == ~kTopBit) row[0] ^= 1;  // The greatest key is the padding's.
    }
    ExpectSorted(SortPlanes(context, ToPlanes(*this, rows, planes), flips), rows);
  });
}

TEST_P(Sorting, MergesTwoOrderedInputs) {
  ForEachShape([&](size_t count, size_t planes) {
    WordRows first = RandomRows(random, random.Below(count + 1), planes);
    WordRows second = RandomRows(random, count - first.size(), planes);
    std::sort(first.begin(), first.end(), Order());
    std::sort(second.begin(), second.end(), Order());
    const Planes merged = MergePlanes(context, ToPlanes(*this, first, planes),
                                      ToPlanes(*this, second, planes), flips);
    first.insert(first.end(), second.begin(), second.end());
    ExpectSorted(merged, first);
  });
}

TEST_P(Sorting, SharesASmallBudgetAmongManyThreads) {
  TestMachine crowded(GetParam(), 7);
  Context shared(crowded.machine);
  flips = {kSignedOrder};
  const size_t planes = 12;
  WordRows rows = RandomRows(random, (RUNNING_ON_VALGRIND ? 2 : 32) * kChunkRows, planes);
  for (WordRow& row : rows) row[0] &= ~Word{1};
  ExpectSorted(SortPlanes(shared, ToPlanes(crowded, rows, planes), flips), rows);
}

TEST_P(Sorting, SpillsOnlyWhenTheBudgetIsTooSmall) {
  const size_t planes = 10;
  flips = {kSignedOrder};
  WordRows rows = RandomRows(random, 11 * kChunkRows, planes);
  for (WordRow& row : rows) row[0] &= ~Word{1};
  ExpectSorted(SortPlanes(context, ToPlanes(*this, rows, planes), flips), rows);
  EXPECT_EQ(host.files.count({FileKind::kSpill, 0}), GetParam().spills ? 1U : 0U);
}

}  // namespace
}  // namespace tacit
