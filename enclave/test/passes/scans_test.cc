#include "passes/scans.h"

#include <algorithm>

#include "passes/masks.h"
#include "passes/word_rows.h"

namespace tacit {
namespace {

using Scans = MachineTest;
TACIT_ON_EVERY_SETUP(Scans);

WordRow Folded(Fold fold, const WordRow& earlier, WordRow later) {
  if (fold == Fold::kFirst) return earlier;
  if (fold == Fold::kMax) return std::max(earlier, later);
  uint64_t carry = 0;
  for (size_t i = later.size(); i-- > 0; carry >>= 32) {
    carry += uint64_t{earlier[i]} + later[i];
    later[i] = static_cast<Word>(carry);
  }
  return later;
}

TEST_P(Scans, FoldFromEachHead) {
  Seeded random(4);
  size_t turn = 0;
  for (const size_t count : EdgeSizes()) {
    for (const Fold fold : {Fold::kFirst, Fold::kSum, Fold::kMax}) {
      const size_t planes = 1 + turn++ % 5;
      const std::vector<Word> heads = random.Mask(count);
      const WordRow initial = random.Words(planes);
      WordRows rows = RandomRows(random, count, planes);
      const Planes got =
          Scan(context, SecretPlane(heads), {{fold, ToPlanes(*this, rows, planes), initial}})[0];
      for (size_t row = 0; row < count; ++row) {
        if (heads[row] == 0)
          rows[row] = Folded(fold, row == 0 ? initial : rows[row - 1], rows[row]);
      }
      EXPECT_TRUE(ToRows(got) == rows) << count << " rows, " << planes << " planes";
    }
  }
}

TEST_P(Scans, ReduceEachGroupOfEachChunk) {
  Seeded random(5);
  size_t turn = 0;
  for (const size_t count : EdgeSizes()) {
    for (const Fold fold : {Fold::kSum, Fold::kMax}) {
      const size_t planes = 1 + turn++ / 2 % (fold == Fold::kSum ? 4 : 5);
      const size_t group_count = turn % 3 == 0 ? 1 : turn % 3 == 1 ? 8 : 64;
      const WordRows rows = RandomRows(random, count, planes);
      std::vector<Word> groups(count);
      const size_t width = planes + (fold == Fold::kSum ? 1 : 0);
      WordRows expected(Chunking{count}.chunks() * group_count, WordRow(width));
      for (size_t row = 0; row < count; ++row) {
        groups[row] = random.OneIn(9) ? kAllOnes : static_cast<Word>(random.Below(group_count));
        if (groups[row] == kAllOnes) continue;
        WordRow value = rows[row];
        if (fold == Fold::kSum) value.insert(value.begin(), value[0] >= kTopBit ? kAllOnes : 0);
        WordRow& total = expected[row / kChunkRows * group_count + groups[row]];
        total = Folded(fold, total, value);
      }
      const Planes got = ReduceChunks(context, {fold, ToPlanes(*this, rows, planes)},
                                      SecretPlane(groups), group_count);
      EXPECT_TRUE(ToRows(got) == expected) << count << " rows, " << planes << " planes";
    }
  }
}

TEST_P(Scans, SumMoreValuesThanOneCallTakes) {
  Seeded random(8);
  std::vector<Word> groups(kChunkRows + 9);
  for (Word& group : groups) group = static_cast<Word>(random.Below(5));
  std::vector<Planes> values;
  for (const size_t planes : {1, 4, 4, 3, 2, 4}) {
    values.push_back(ToPlanes(*this, RandomRows(random, groups.size(), planes), planes));
  }
  const Plane secret = SecretPlane(groups);
  const std::vector<Planes> sums = SumChunks(context, values, secret, 4);
  ASSERT_EQ(sums.size(), values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    EXPECT_EQ(ToRows(sums[i]), ToRows(ReduceChunks(context, {Fold::kSum, values[i]}, secret, 4)));
  }
}

TEST_P(Scans, CountAndCompareOnlyTheExactRows) {
  Seeded random(6);
  for (const size_t count : EdgeSizes()) {
    std::vector<Word> words = random.Words(count + 40);
    const Plane plane = SecretPlane(words).Prefix(count);
    words.resize(count);
    std::vector<Word> changes;
    changes.reserve(count);
    for (size_t row = 0; row < count; ++row) {
      changes.push_back(words[row] != (row == 0 ? 0 : words[row - 1]) ? kAllOnes : 0);
    }
    EXPECT_EQ(Unmarked(CountNonzero(context, plane).secret_bits()),
              count - static_cast<size_t>(std::count(words.begin(), words.end(), 0U)));
    EXPECT_EQ(WordsOf(Changes(context, {plane})), changes);
  }
}

}  // namespace
}  // namespace tacit
