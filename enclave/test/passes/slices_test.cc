#include "passes/slices.h"

#include <algorithm>

#include "support/seeded.h"

namespace tacit {
namespace {

class Slices : public MachineTest {
 protected:
  std::vector<Word> Numbers(size_t rows, size_t bits) {
    std::vector<Word> numbers = random.Words(rows);
    for (Word& number : numbers) number &= (Word{1} << bits) - 1;
    return numbers;
  }

  static bool BitAt(const std::vector<Word>& words, size_t row) {
    return (words[row / kSliceRows] >> row % kSliceRows & 1) != 0;
  }

  Seeded random{3};
};
TACIT_ON_EVERY_SETUP(Slices);

TEST_P(Slices, EachPlaneHoldsOneBitOfEveryNumber) {
  for (const size_t rows : EdgeSizes()) {
    const size_t bits = 1 + random.Below(29);
    const std::vector<Word> numbers = Numbers(rows, bits);
    const Planes slices = PackBits(context, SecretPlane(numbers), bits);
    ASSERT_EQ(slices.size(), bits);
    const std::vector<Word> top = WordsOf(slices.back());
    for (size_t row = 0; row < rows; ++row) {
      ASSERT_EQ(BitAt(top, row), numbers[row] >> (bits - 1) != 0) << row << " of " << rows;
    }
    EXPECT_EQ(WordsOf(UnpackBits(context, slices, rows)), numbers);
  }
}

TEST_P(Slices, RunsMarkJustTheirNumbers) {
  for (size_t trial = 0; trial < Trials(40); ++trial) {
    const size_t bits = 1 + random.Below(12);
    const std::vector<Word> numbers = Numbers(trial == 1 ? 40 * kChunkRows + 5 : 700, bits);
    std::vector<NumberRun> runs(random.Below(3));
    for (NumberRun& run : runs) {
      const std::vector<Word> ends = Numbers(2, bits);
      const bool wraps = ends[0] > ends[1] || (ends[0] == ends[1] && random.OneIn(2));
      run = {ends[0], ends[1], wraps ? kAllOnes : 0};
    }
    std::vector<NumberRun> secret = runs;
    MarkSecret(secret.data(), secret.size() * sizeof(NumberRun));
    const std::vector<Word> marks =
        WordsOf(MarkRuns(context, PackBits(context, SecretPlane(numbers), bits), secret));
    for (size_t row = 0; row < numbers.size(); ++row) {
      const auto has = [number = numbers[row]](NumberRun run) {
        return run.wraps != 0 ? number >= run.first || number < run.end
                              : number >= run.first && number < run.end;
      };
      ASSERT_EQ(BitAt(marks, row), std::any_of(runs.begin(), runs.end(), has)) << row;
    }
  }
}

}  // namespace
}  // namespace tacit
