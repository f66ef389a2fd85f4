// Each distributed operator against the same plan in one engine. Under valgrind these are its taint
// test.
#include <algorithm>
#include <set>

#include "cluster/jobs.h"

namespace tacit::cluster {
namespace {

constexpr std::array kKinds{"INNER", "LEFT", "FULL", "SEMI", "ANTI", "MARK"};
// Tables in many partitions, and then in two of which either fits one task.
constexpr std::array kPartitionSizes{kMinPartitionBytes, size_t{1} << 20};

// Valgrind needs each path only once.
std::vector<size_t> Sizes(std::vector<size_t> sizes) {
  if (RUNNING_ON_VALGRIND) sizes.resize(1);
  return sizes;
}

json LimitOf(int input) {
  return {{"step", "limit"}, {"input", input}, {"offset", 0}, {"count", 1}};
}

std::vector<json> EveryCall() {
  return {AggregateCallOf("COUNT_ROWS", 0, "BIGINT"), AggregateCallOf("COUNT", 2, "BIGINT"),
          AggregateCallOf("SUM", 2, "BIGINT"),        AggregateCallOf("MIN", 1, "TEXT"),
          AggregateCallOf("MAX", 2, "INTEGER"),       AggregateCallOf("BIT_AND", 2, "INTEGER")};
}

Rows WithUniqueKeys(Rows rows) {
  std::set<Value> seen;
  const auto repeats = [&](const Row& row) { return !seen.insert(row[0]).second; };
  rows.erase(std::remove_if(rows.begin(), rows.end(), repeats), rows.end());
  return rows;
}

TEST_F(ClusterTest, ASortIsStableWhateverAttemptsAreMixed) {
  cluster.speculates = true;
  for (const size_t size : Sizes({150, 0, 15, 16, 17, 1024, 3000, 20000})) {
    Rows rows = RandomTable(random, ShapesOf(1 + size / 3), size);
    tables.clear();
    AddTable(rows, size % 2 == 0);
    const std::vector<SortKey> keys{{1, true, true}, {0, true, true}};
    std::stable_sort(rows.begin(), rows.end(),
                     [&](const Row& a, const Row& b) { return Precedes(a, b, keys); });
    EXPECT_TRUE(Spread({Scan(0), SortBy(0, {1, 0}, true)}).rows == rows) << size;
  }
  EXPECT_GT(cluster.tasks, 0U);
}

TEST_F(ClusterTest, ACompactionKeepsTheOrderWhereverTheLiveRowsAre) {
  cluster.speculates = true;
  for (const size_t kept : Sizes({140, 0, 1, 70, 400, 599})) {
    for (const size_t first : {size_t{0}, 600 - kept}) {
      tables.clear();
      AddTable(Skewed(600, first, kept));
      EXPECT_EQ(ExpectAlike({Scan(0), FilterOn(0, IsBelow(2, 1)), CompactOf(1)}, true).rows.size(),
                kept);
    }
  }
}

TEST_F(ClusterTest, LimitsAndTopRowsAreThoseOfOneEngine) {
  AddTable(200, 20);
  for (const size_t bytes : kPartitionSizes) {
    partition_bytes = bytes;
    for (const size_t count : Sizes({40, 0, 3, 5000})) {
      for (const size_t offset : Sizes({7, 0, 150, 5000})) {
        counts = {offset, count};
        ExpectAlike({Scan(0), LimitOf(0)}, true);
        ExpectAlike({Scan(0), SortBy(0, {0}), LimitOf(1)}, true);
      }
    }
  }
}

TEST_F(ClusterTest, GroupsMaySpanPartitions) {
  cluster.speculates = true;
  for (const size_t variety : Sizes({20, 1, 2, 63, 64, 5000})) {
    tables.clear();
    AddTable(RUNNING_ON_VALGRIND ? 100 : 1500, variety);
    for (const char* grouping : {"SORT", "FEW"}) {
      ExpectAlike({Scan(0), GroupBy(0, {0}, EveryCall(), grouping)}, true);
    }
    ExpectAlike({Scan(0), GroupBy(0, {}, EveryCall())}, true);
    ExpectAlike({Scan(0), GroupBy(0, {1, 0}, {})}, true);
  }
}

TEST_F(ClusterTest, GroupsInOrderMayHaveDeadPartitionsBetweenThem) {
  for (const size_t gap : Sizes({100, 0, 3, 290})) {
    Rows rows = Skewed(300, 5, gap);
    for (size_t i = 0; i < rows.size(); ++i) rows[i][0] = Exact(i / 130);
    tables.clear();
    AddTable(rows, true, {{0}});
    const json outside = Call("NOT", {IsBelow(2, 1)}, "BOOLEAN");
    ExpectAlike({Scan(0), FilterOn(0, outside), GroupBy(1, {0}, EveryCall())}, true);
    ExpectAlike({Scan(0), FilterOn(0, IsBelow(2, 0)), GroupBy(1, {}, EveryCall())}, true);
  }
}

TEST_F(ClusterTest, DistinctValuesCountOnceAcrossPartitions) {
  AddTable(RUNNING_ON_VALGRIND ? 60 : 700, 4);
  const std::vector<json> calls{AggregateCallOf("COUNT", 1, "BIGINT", true),
                                AggregateCallOf("SUM", 2, "BIGINT", true),
                                AggregateCallOf("SUM", 2, "BIGINT")};
  ExpectAlike({Scan(0), GroupBy(0, {}, calls)}, true);
  ExpectAlike({Scan(0), GroupBy(0, {0}, calls)}, true);
  if (!RUNNING_ON_VALGRIND) ExpectAlike({Scan(0), GroupBy(0, {2}, calls)}, true);
}

TEST_F(ClusterTest, RandomNumbersAreDrawnOnceHoweverOftenATaskRuns) {
  cluster.speculates = true;
  AddTable(Skewed(200, 0, 0));
  const json call{{"expr", "constant"}, {"value", 0}, {"type", TypeOf("INTEGER")}};
  const json draw{{"step", "project"},
                  {"input", 0},
                  {"expressions", {ColumnAt(0, "BIGINT"), Call("RANDOM", {call}, "DOUBLE")}}};
  const Rows shuffled = Sorted(Spread({Scan(0), draw, SortBy(1, {1})}).rows);
  ASSERT_EQ(shuffled.size(), 200U);
  for (size_t i = 0; i < shuffled.size(); ++i) EXPECT_TRUE(shuffled[i][0] == Value(Exact(i)));
  EXPECT_GT(cluster.tasks, 0U);
}

TEST_F(ClusterTest, ALookupKeepsTheLeftSidesSlotsByEveryMethod) {
  cluster.speculates = !RUNNING_ON_VALGRIND;
  const json residual = Call("LESS", {ColumnAt(2), ColumnAt(4)}, "BOOLEAN");
  for (const auto& [left, right] : {std::pair(90, 150), {4, 150}, {90, 4}, {0, 150}, {90, 0}}) {
    tables.clear();
    AddTable(left, 120);
    AddTable(WithUniqueKeys(RandomTable(random, ShapesOf(120), right)));
    for (size_t kind = 0; kind < (RUNNING_ON_VALGRIND ? 1 : kKinds.size()); ++kind) {
      if (kKinds[kind] == std::string("FULL")) continue;
      ExpectAlike({Scan(0), Scan(1), JoinOn(kKinds[kind], {0}, true, residual)}, true);
      if (!RUNNING_ON_VALGRIND)
        ExpectAlike({Scan(0), Scan(1), JoinOn(kKinds[kind], {1, 0}, true)}, true);
    }
  }
}

TEST_F(ClusterTest, AKeyThatIsNotUniqueIsAFaultEvenAcrossPartitions) {
  for (const size_t left : Sizes({60, 3})) {
    Rows right = Skewed(128, 0, 0);
    right.back()[0] = right.front()[0];
    tables.clear();
    AddTable(Skewed(left, 0, 0), false);
    AddTable(right, false);
    EXPECT_EQ(ExpectAlike({Scan(0), Scan(1), JoinOn("INNER", {0}, true)}, true).faults,
              Word{1} << static_cast<int>(Fault::kFalseKey));
  }
}

TEST_F(ClusterTest, ManyToManyJoinsOfEveryKindAreThoseOfOneEngine) {
  cluster.speculates = !RUNNING_ON_VALGRIND;
  const json residual = Call("LESS", {ColumnAt(2), ColumnAt(4)}, "BOOLEAN");
  for (const size_t variety : Sizes({30, 1, 500})) {
    for (const size_t right : Sizes({40, 5})) {
      tables.clear();
      AddTable(variety == 500 && right == 40 ? 4 : 30, variety);
      AddTable(right, variety);
      for (const char* kind : kKinds) {
        if (RUNNING_ON_VALGRIND && kind != std::string("FULL")) continue;
        SCOPED_TRACE(kind);
        ExpectAlike({Scan(0), Scan(1), JoinOn(kind, {0}, false, residual)}, false);
        if (!RUNNING_ON_VALGRIND)
          ExpectAlike({Scan(0), Scan(1), JoinOn(kind, {0, 1}, false)}, false);
      }
    }
  }
}

TEST_F(ClusterTest, JoinsWithNoKeysAreThoseOfOneEngine) {
  cluster.speculates = !RUNNING_ON_VALGRIND;
  const json residual = Call("LESS", {ColumnAt(2), ColumnAt(4)}, "BOOLEAN");
  for (const auto& [left, right] : {std::pair(14, 40), {40, 3}, {3, 40}, {0, 40}, {40, 0}}) {
    tables.clear();
    AddTable(left, 10);
    AddTable(right, 10);
    for (const char* kind : kKinds) {
      if (RUNNING_ON_VALGRIND && kind != std::string("ANTI")) continue;
      SCOPED_TRACE(kind);
      const bool in_order = kind != std::string("LEFT") && kind != std::string("FULL");
      ExpectAlike({Scan(0), Scan(1), JoinOn(kind, {}, false, residual)}, in_order);
      ExpectAlike({Scan(0), Scan(1), JoinOn(kind, {}, false)}, in_order);
    }
    if (RUNNING_ON_VALGRIND) return;
    EXPECT_EQ(ExpectAlike({Scan(0), Scan(1), JoinOn("LEFT", {}, true)}, true).faults != 0,
              right > 1);
  }
}

TEST_F(ClusterTest, ALargeProductKeepsOnlyItsPairsWhicheverTileHasThem) {
  const json residual = Call("LESS", {ColumnAt(2), ColumnAt(4)}, "BOOLEAN");
  const size_t size = RUNNING_ON_VALGRIND ? 20 : 600;
  if (RUNNING_ON_VALGRIND) padding = Padding{20, 250};
  AddTable(Skewed(size, size - 12, 12), false);
  AddTable(Skewed(size, 19, size), false);
  const Outcome outcome =
      ExpectAlike({Scan(0), Scan(1), JoinOn("INNER", {}, false, residual)}, true);
  EXPECT_EQ(outcome.rows.size(), 12U * 19U);
  EXPECT_LT(outcome.slots, 300U);
  if (RUNNING_ON_VALGRIND) return;
  for (const size_t bound : {100, 250}) {
    padding = Padding{20, bound};
    EXPECT_EQ(ExpectAlike({Scan(0), Scan(1), JoinOn("INNER", {}, false, residual)}, true).faults,
              bound == 250 ? 0 : Word{1} << static_cast<int>(Fault::kJoinBound));
  }
}

TEST_F(ClusterTest, ACrossJoinOfFilteredTablesListsItsPairs) {
  const size_t size = RUNNING_ON_VALGRIND ? 24 : 140;
  for (const size_t kept : Sizes({9, 130})) {
    AddTable(Skewed(size, 3, kept), false);
    json join = JoinOn("INNER", {}, false);
    join["left"] = join["right"] = 1;
    EXPECT_EQ(ExpectAlike({Scan(0), FilterOn(0, IsBelow(2, 1)), join}, true).rows.size(),
              kept * kept);
    tables.clear();
  }
}

TEST_F(ClusterTest, ACrossJoinIsCutUntilEachTileFitsATask) {
  const size_t lefts = RUNNING_ON_VALGRIND ? 16 : 100;
  AddTable(Skewed(lefts, 0, 0), false);
  AddTable(Skewed(20, 0, 0), false);
  partition_bytes = 4096;
  size_t most_tasks = 0;
  cluster.tamper_with_inputs = [&](NodeId /*stage*/, size_t part, Blocks& /*inputs*/) {
    most_tasks = std::max(most_tasks, part + 1);
  };
  EXPECT_EQ(ExpectAlike({Scan(0), Scan(1), JoinOn("INNER", {}, false)}, true).rows.size(),
            lefts * 20);
  // A pair has five columns and a live bit, of a word or more each.
  EXPECT_GE(most_tasks, sizeof(Word) * 6 * lefts * 20 / partition_bytes);
}

TEST_F(ClusterTest, UnlessForcedOnlyLargeInputsOfSortsLeaveTheServer) {
  forced = false;
  AddTable(Skewed(300, 0, 200));
  AddTable(Skewed(3, 0, 0), false);
  ExpectAlike({Scan(0), FilterOn(0, IsBelow(2, 1)), CompactOf(1), GroupBy(2, {}, EveryCall())},
              true);
  ExpectAlike({Scan(1), SortBy(0, {0}, true)}, true);
  EXPECT_EQ(cluster.tasks, 0U);
  ExpectAlike({Scan(0), FilterOn(0, IsBelow(2, 1)), CompactOf(1), SortBy(2, {0}, true)}, true);
  EXPECT_GT(cluster.tasks, 0U);
  ExpectAlike({Scan(1), Scan(0), JoinOn("LEFT", {0}, true)}, true);
}

TEST_F(ClusterTest, AUnionHasTheSlotsOfEachInputInTurn) {
  AddTable(200, 10);
  AddTable(3, 10);
  ExpectAlike({Scan(0), Scan(1), {{"step", "union"}, {"inputs", {0, 1, 0}}}}, true);
}

TEST_F(ClusterTest, AWorkersFaultReachesTheServer) {
  AddTable(Skewed(200, 199, 1));
  const json quotient = Call("DIVIDE", {ColumnAt(2), ColumnAt(2)}, "INTEGER");
  counts = {0, 1};
  const Steps steps{
      Scan(0), {{"step", "project"}, {"input", 0}, {"expressions", {quotient}}}, LimitOf(1)};
  EXPECT_EQ(ExpectAlike(steps, true).faults, Word{1} << static_cast<int>(Fault::kDivisionByZero));
}

TEST_F(ClusterTest, PaddedModeRevealsNothingAndKeepsItsBounds) {
  AddTable(RUNNING_ON_VALGRIND ? 10 : 100, 10);
  AddTable(30, 10);
  const Steps steps{Scan(0), Scan(1), JoinOn("INNER", {0}, false),
                    GroupBy(2, {0}, EveryCall(), "FEW"), CompactOf(3)};
  padding = Padding{20, RUNNING_ON_VALGRIND ? 60U : 600U};
  const Outcome outcome = ExpectAlike(steps, true);
  EXPECT_EQ(outcome.faults, 0U);
  EXPECT_EQ(outcome.slots, 20U);
  EXPECT_TRUE(outcome.revealed.empty());
  if (RUNNING_ON_VALGRIND) return;
  padding = Padding{2, 600};
  EXPECT_EQ(ExpectAlike(steps, true).faults, Word{1} << static_cast<int>(Fault::kResultBound));
  padding = Padding{20, 50};
  EXPECT_EQ(ExpectAlike(steps, true).faults, Word{1} << static_cast<int>(Fault::kJoinBound));
}

// Both pairs of tables give 256 pairs, of which the filter keeps half.
TEST(ClusterTrace, SkewChangesNothingThatAHostSees) {
  const auto seen = [](size_t rows_per_key, size_t first_kept, size_t kept) {
    Jobs jobs;
    for (const Exact side : {1, 2}) {
      Rows rows = Skewed(256, first_kept, kept);
      for (size_t i = 0; i < rows.size(); ++i) {
        const bool pairs = i < 256 / rows_per_key;
        rows[i][0] = pairs ? Exact(i / rows_per_key) : 1000 * side + Exact(i);
      }
      jobs.AddTable(rows, false);
    }
    jobs.Spread({Scan(0), Scan(1), JoinOn("INNER", {0}, false), FilterOn(2, IsBelow(2, 1)),
                 CompactOf(3), GroupBy(4, {0}, EveryCall())});
    return jobs.cluster.Seen();
  };
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "The other tests take these paths";
  const std::vector<std::string> even = seen(1, 128, 128);
  EXPECT_TRUE(even == seen(16, 0, 8));
  EXPECT_FALSE(even == seen(16, 0, 4));
}

TEST(ClusterTrace, NoHostSeesWhichTilesHaveThePairs) {
  const auto seen = [](size_t first_low, size_t low, size_t high) {
    Jobs jobs;
    jobs.AddTable(Skewed(600, first_low, low), false);
    jobs.AddTable(Skewed(600, high, 600), false);
    const json residual = Call("LESS", {ColumnAt(2), ColumnAt(4)}, "BOOLEAN");
    jobs.Spread({Scan(0), Scan(1), JoinOn("INNER", {}, false, residual)});
    return jobs.cluster.Seen();
  };
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "The other tests take these paths";
  const std::vector<std::string> even = seen(0, 600, 1);
  EXPECT_TRUE(even == seen(570, 30, 20));
  EXPECT_FALSE(even == seen(570, 30, 10));
}

}  // namespace
}  // namespace tacit::cluster
