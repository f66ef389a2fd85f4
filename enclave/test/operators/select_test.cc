#include "operators/select.h"

#include <algorithm>
#include <string>

#include "operators/tables.h"

namespace tacit {
namespace {

using Method = SelectMethod;

constexpr std::array kMoving{Method::kSmall, Method::kRouting, Method::kHash, Method::kNaive};

// The rows that a mask keeps, by their numbers.
using Keeps = std::function<bool(size_t row)>;

Relation Numbered(TestMachine& test, size_t slots, size_t planes, const Keeps& keeps) {
  std::vector<Word> live(slots);
  std::vector<Word> words(slots);
  for (size_t row = 0; row < slots; ++row) live[row] = keeps(row) ? kAllOnes : 0;
  Relation rows{{}, test.SecretPlane(live), false, {{0}}};
  for (size_t plane = 0; plane < planes; ++plane) {
    for (size_t row = 0; row < slots; ++row) words[row] = static_cast<Word>(row + plane);
    rows.columns.push_back(IntegerColumn(test.SecretPlane(words)));
  }
  return rows;
}

class Selects : public OperatorTest {
 protected:
  void Check(Method method, size_t slots, size_t planes, const Keeps& keeps) {
    Rows expected;
    for (size_t row = 0; row < slots; ++row) {
      if (!keeps(row)) continue;
      Row& cells = expected.emplace_back();
      for (size_t plane = 0; plane < planes; ++plane) cells.emplace_back(Exact{row + plane});
    }
    const Relation result = Select(context, Numbered(*this, slots, planes, keeps), {method});
    EXPECT_TRUE(LiveRows(result) == expected) << static_cast<int>(method) << " of " << slots;
    EXPECT_LE(result.slots(), std::max<size_t>(64, expected.size() * 9 / 8));
  }

  std::string Chosen(size_t slots, size_t kept) {
    std::string chosen;
    context.set_watcher([&](const StepReport& report) { chosen = report.methods.at(0); });
    Select(context, Numbered(*this, slots, 4, [&](size_t row) { return row < kept; }));
    context.ReportStep(0, 0);
    context.set_watcher({});
    return chosen;
  }
};
TACIT_ON_EVERY_SETUP(Selects);

TEST_P(Selects, EachMethodKeepsTheLiveRowsOfAnyTypesInOrder) {
  const Shapes shapes = {{kText, true, 50}, {kBigint, false, 999}, {kDouble, true, 9}};
  for (const Method method : kMoving) {
    for (const size_t count : {0, 1, 70, 300}) {
      const Rows rows = RandomTable(random, shapes, count);
      const Relation input = ToRelation(*this, random, shapes, rows, true);
      EXPECT_TRUE(LiveRows(Select(context, input, {method})) == rows);
    }
  }
}

TEST_P(Selects, EachMethodWorksAcrossChunksAndShares) {
  for (const Method method : kMoving) {
    const bool slow = method == Method::kNaive;
    const size_t slots = (slow || RUNNING_ON_VALGRIND ? 1 : 9) * kChunkRows + 77;
    Check(method, 200, 40, [](size_t row) { return row % 3 == 0; });
    if (slow && (RUNNING_ON_VALGRIND || !GetParam().spills)) continue;
    Check(method, slots, 1, [](size_t row) { return row % 997 == 76; });
    Check(method, slots, 2, [&](size_t row) { return row % 7 == 0 || row + 99 > slots; });
  }
}

// Each lane of a bucket has five places, and a block has two buckets. With one bucket in all, most
// of these rows find none.
TEST_P(Selects, AHashSelectThatOverflowsLosesNothingAndRevealsOnlyTheSize) {
  Check(Method::kHash, 60 * kBlockRows, 2, [](size_t row) { return row % kBlockRows == 5; });
  ASSERT_EQ(context.revealed().size(), 1U);
  EXPECT_EQ(context.revealed()[0].reason, Reason::kLiveRows);
}

TEST_P(Selects, AForcedLargeSelectKeepsEverySlot) {
  const Relation rows = Numbered(*this, 500, 1, [](size_t row) { return row == 9; });
  const Relation result = Select(context, rows, {Method::kLarge});
  EXPECT_EQ(result.slots(), 500U);
  EXPECT_TRUE(LiveRows(result) == Rows{{Exact{9}}});
}

TEST_P(Selects, TheRevealedSizeDecidesTheMethod) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "It needs large tables, and decides by public facts";
  EXPECT_EQ(Chosen(100'000, 10), "small select");
  EXPECT_EQ(Chosen(100'000, 60'000), "routing select");
  EXPECT_EQ(Chosen(100'000, 90'000), "large select");
}

TEST_P(Selects, APaddedResultMeetsItsBoundOrFaults) {
  for (const Method method : kMoving) {
    for (const size_t live : {10, 11}) {
      Context padded(machine);
      padded.set_padding(Padding{10, 0});
      const Relation rows = Numbered(*this, 300, 1, [&](size_t row) { return row >= 300 - live; });
      const Relation result = Select(padded, rows, {method});
      EXPECT_EQ(result.slots(), 10U);
      EXPECT_EQ(LiveRows(result).size(), 10U);
      EXPECT_EQ(Unmarked(padded.faults().secret_bits()) != 0, live > 10);
      EXPECT_EQ(padded.revealed().size(), method == Method::kNaive ? 1U : 0U);
    }
  }
}

// The naive select's pages follow its random leaves, so they differ from run to run.
TEST(SelectTraceTest, TheHostSeesTheSameSpillsWhereverTheLiveRowsAre) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "It needs large tables";
  for (const Method method : {Method::kSmall, Method::kRouting, Method::kHash}) {
    const auto trace = [&](const Keeps& keeps) {
      TestMachine test({SupportedIsas().back(), true}, 0);
      Context context(test.machine);
      Select(context, Numbered(test, 200'000, 9, keeps), {method});
      return test.host.trace;
    };
    const std::vector<std::string> clustered = trace([](size_t row) { return row < 3125; });
    EXPECT_GT(clustered.size(), 50U);
    EXPECT_TRUE(trace([](size_t row) { return row % 64 == 0; }) == clustered);
  }
}

}  // namespace
}  // namespace tacit
