// Joins on an inequality with many pairs, and the sizes of tasks. Under valgrind, a taint test.
#include <algorithm>

#include "cluster/jobs.h"

namespace tacit::cluster {
namespace {

// Pairs each left row that has a zero with each right row that has a one.
Steps Inequality() {
  return {Scan(0), Scan(1),
          JoinOn("INNER", {}, false, Call("LESS", {ColumnAt(2), ColumnAt(4)}, "BOOLEAN"))};
}

bool Balances(const Outcome& outcome) { return outcome.methods.count("balanced tiles") > 0; }

TEST_F(ClusterTest, BalancedTilesGiveThePairsOfOneEngineInOrder) {
  cluster.speculates = !RUNNING_ON_VALGRIND;
  const size_t size = RUNNING_ON_VALGRIND ? 128 : 600;
  const size_t corner = RUNNING_ON_VALGRIND ? 16 : 45;
  if (RUNNING_ON_VALGRIND) padding = Padding{20, corner * corner};
  // All in one corner, one left row with them all, and one right row.
  for (const auto& [lefts, rights] : {std::pair(corner, corner), {1, size}, {size, 1}}) {
    tables.clear();
    AddTable(Skewed(size, size - lefts, size), false);
    AddTable(Skewed(size, rights, size), false);
    const Outcome outcome = ExpectAlike(Inequality(), true);
    EXPECT_EQ(outcome.rows.size(), lefts * rights);
    EXPECT_TRUE(Balances(outcome));
    if (RUNNING_ON_VALGRIND) return;
  }
}

TEST_F(ClusterTest, BalancedTilesHoldThePairsOfRowsThatMayBeDeadOrNull) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "The first test takes these paths";
  const json equal = Call("EQUAL", {ColumnAt(2), ColumnAt(4)}, "BOOLEAN");
  partition_bytes = 4096;
  padding = Padding{20, 2000};
  // Both sides are sliced, and then only one.
  for (const auto& [left, right] : {std::pair(250, 233), {1100, 50}, {50, 1100}}) {
    tables.clear();
    AddTable(RandomTable(random, ShapesOf(10), left), left > right);
    AddTable(RandomTable(random, ShapesOf(10), right), right > left);
    const Outcome outcome =
        ExpectAlike({Scan(0), Scan(1), JoinOn("INNER", {}, false, equal)}, true);
    EXPECT_GT(outcome.rows.size(), 500U);
    EXPECT_TRUE(Balances(outcome)) << left;
  }
}

TEST_F(ClusterTest, BalancedTilesPastAPaddedBoundAreAFault) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "The first test takes these paths";
  AddTable(Skewed(600, 0, 40), false);
  AddTable(Skewed(600, 40, 600), false);
  for (const size_t bound : {1599, 1600}) {
    padding = Padding{20, bound};
    const Outcome outcome = ExpectAlike(Inequality(), true);
    EXPECT_EQ(outcome.faults, bound == 1600 ? 0 : Word{1} << static_cast<int>(Fault::kJoinBound));
    EXPECT_TRUE(Balances(outcome));
  }
}

TEST(ClusterTrace, NoHostSeesWhichRowsHaveThePartners) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "The other tests take these paths";
  const auto seen = [](size_t lefts, size_t rights) {
    Jobs jobs;
    jobs.AddTable(Skewed(600, 600 - lefts, lefts), false);
    jobs.AddTable(Skewed(600, rights, 600), false);
    EXPECT_TRUE(Balances(jobs.Spread(Inequality())));
    return jobs.cluster.Seen();
  };
  const std::vector<std::string> even = seen(60, 60);
  EXPECT_TRUE(even == seen(600, 6));
  EXPECT_TRUE(even == seen(6, 600));
  EXPECT_FALSE(even == seen(60, 30));
}

// The live rows, and the inequality's pairs, all come together.
TEST_F(ClusterTest, NoTaskReadsOrWritesMoreThanAQuarterOfALargeResult) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "The other tests take these paths";
  constexpr size_t kRows = 1 << 16;
  constexpr size_t kSide = 1 << 11;
  const auto expect_small_tasks = [&](const Steps& steps) {
    cluster.most_task_bytes = 0;
    const Outcome outcome = Spread(steps);
    EXPECT_LT(cluster.most_task_bytes, outcome.bytes / 4) << steps.back();
  };
  partition_bytes = 32 << 10;
  AddTable(Skewed(kRows, 0, kRows / 2), false);
  AddTable(Skewed(kRows, 0, 0), false);
  expect_small_tasks({Scan(0), SortBy(0, {2, 0}, true)});
  expect_small_tasks({Scan(0), FilterOn(0, IsBelow(2, 1)), CompactOf(1)});
  expect_small_tasks({Scan(0), GroupBy(0, {1, 0, 2}, {})});
  expect_small_tasks({Scan(0), Scan(1), JoinOn("INNER", {0}, true)});
  expect_small_tasks({Scan(0), Scan(1), JoinOn("INNER", {0}, false)});
  tables.clear();
  AddTable(Skewed(kSide, 0, 256), false);
  AddTable(Skewed(kSide, 256, kSide), false);
  expect_small_tasks(Inequality());
}

}  // namespace
}  // namespace tacit::cluster
