// Windows across partitions against the same in one engine. Under valgrind these are their taint
// test.
#include <algorithm>

#include "cluster/jobs.h"
#include "operators/random_windows.h"

namespace tacit::cluster {
namespace {

template <typename Enum>
const char* NameOf(Enum value, const std::vector<const char*>& names) {
  return names.at(static_cast<size_t>(value));
}

json JsonOf(const FrameBound& bound) {
  return {{"edge", NameOf(bound.edge, {"UNBOUNDED", "PRECEDING", "CURRENT", "FOLLOWING"})},
          {"columns", bound.columns}};
}

json JsonOf(const WindowCall& call) {
  const Frame& frame = call.frame;
  const TypeKind kind = call.type.kind;
  return {
      {"function", NameOf(call.function, {"ROW_NUMBER", "RANK", "DENSE_RANK", "LAG", "LEAD",
                                          "NTH_VALUE", "LAST_VALUE", "COUNT_ROWS", "COUNT", "SUM",
                                          "MIN", "MAX", "BIT_AND", "BIT_OR", "CO_MOMENT"})},
      {"arguments", call.arguments},
      {"frame",
       {{"unit", NameOf(frame.unit, {"ROWS", "RANGE", "GROUPS"})},
        {"start", JsonOf(frame.start)},
        {"end", JsonOf(frame.end)},
        {"exclusion", NameOf(frame.exclusion, {"NO_OTHERS", "CURRENT_ROW", "GROUP", "TIES"})}}},
      {"type", TypeOf(call.type.is_text()          ? "TEXT"
                      : kind == TypeKind::kDouble  ? "DOUBLE"
                      : kind == TypeKind::kInteger ? "INTEGER"
                                                   : "BIGINT")}};
}

Steps StepsOf(const WindowSpec& spec) {
  json scan = Scan(0);
  for (size_t column = scan["columns"].size(); column < kWidth; ++column) {
    scan["columns"].push_back(column);
  }
  json window{{"step", "window"},
              {"input", 0},
              {"partition", spec.partition},
              {"order", json::array()},
              {"calls", json::array()}};
  for (const SortKey& key : spec.order) {
    window["order"].push_back(
        {{"column", key.column}, {"descending", key.descending}, {"nullsFirst", key.nulls_first}});
  }
  for (const WindowCall& call : spec.calls) window["calls"].push_back(JsonOf(call));
  return {scan, window};
}

class ClusterWindows : public ClusterTest {
 protected:
  void SetTable(const Rows& rows, bool dead_rows = true) {
    tables = {ToRelation(*this, random, windows.shapes, rows, dead_rows)};
  }

  // Peers may fall either way, so one engine gets the rows as the cluster has ordered them.
  void ExpectAsOneEngine(const WindowSpec& spec) {
    const Steps steps = StepsOf(spec);
    SCOPED_TRACE(steps.back().dump());
    const Outcome spread = Spread(steps);
    EXPECT_EQ(spread.slots, tables[0].slots());
    EXPECT_EQ(spread.faults, 0U);
    EXPECT_TRUE(spread.revealed.empty());
    Rows rows = spread.rows;
    for (Row& row : rows) row.resize(kWidth);
    EXPECT_TRUE(Sorted(rows) == Sorted(LiveRows(tables[0])));
    const std::vector<SortKey> order = OrderOfWindow(tables[0], spec.partition, spec.order);
    EXPECT_TRUE(std::is_sorted(rows.begin(), rows.end(),
                               [&](const Row& a, const Row& b) { return Precedes(a, b, order); }));
    SetTable(rows, false);
    tables[0].order = order;
    EXPECT_TRUE(spread.rows == Alone(steps).rows);
  }

  RandomWindows windows{random};
};

TEST_F(ClusterWindows, EveryFunctionAndFrameIsThatOfOneEngine) {
  cluster.speculates = !RUNNING_ON_VALGRIND;
  for (const size_t size : {14, 130}) {
    if (RUNNING_ON_VALGRIND && size != 14) break;
    for (int round = 0; round < (RUNNING_ON_VALGRIND ? 7 : 14); ++round) {
      SetTable(windows.Table(size), round % 3 != 0);
      WindowSpec spec = windows.Spec(2);
      if (round % 2 == 0) spec.partition.clear();
      ExpectAsOneEngine(spec);
    }
  }
  EXPECT_GT(cluster.tasks, 0U);
}

TEST_F(ClusterWindows, AFrameMayLieInAnyPartitionsBeforeOrAfterItsRow) {
  const size_t size = RUNNING_ON_VALGRIND ? 30 : 1100;
  Rows rows = windows.Table(size);
  const FrameBound near{FrameEdge::kFollowing, {kStart}};
  const FrameBound far{FrameEdge::kFollowing, {kEnd}};
  WindowSpec spec{{}, {{kNumber}}, {}};
  for (const Frame& frame :
       {Frame{FrameUnit::kRows, near, far},
        Frame{FrameUnit::kGroups, {FrameEdge::kPreceding, {kEnd}}, {FrameEdge::kCurrent}}}) {
    spec.calls.push_back({WindowFunction::kSum, {kNumber}, frame, kBigint});
  }
  for (const auto& [start, end] : {std::pair(400, 407), {3, 700}, {9, 2}}) {
    for (Row& row : rows) {
      row[kStart] = Exact{start};
      row[kEnd] = Exact{end};
    }
    SetTable(rows, false);
    ExpectAsOneEngine(spec);
    if (RUNNING_ON_VALGRIND) break;
  }
}

TEST_F(ClusterWindows, RowsThatAreInOrderMayHaveDeadOnesAmongThem) {
  Rows rows = windows.Table(RUNNING_ON_VALGRIND ? 20 : 200);
  const std::vector<SortKey> order{{kKey}};
  std::stable_sort(rows.begin(), rows.end(),
                   [&](const Row& a, const Row& b) { return Precedes(a, b, order); });
  SetTable(rows);
  tables[0].order = order;
  ExpectAsOneEngine({{}, order, {{WindowFunction::kLead, {kWord}, {}, kText}}});
}

TEST_F(ClusterWindows, ASumMayOverflowThoughNoPartitionsShareCould) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "The other tests take these paths";
  constexpr Type kNarrow{TypeKind::kDecimal, 5, 0};
  tables = {ToRelation(*this, random, {{kNarrow, false, 1}}, Rows(12000, {Exact{99999}}), false)};
  const Frame all{FrameUnit::kRows, {FrameEdge::kUnbounded}, {FrameEdge::kUnbounded}};
  Steps steps = StepsOf({{}, {}, {{WindowFunction::kSum, {0}, all, kBigint}}});
  steps[0]["columns"] = json::array({0});
  steps[1]["calls"][0]["type"] = {{"kind", "DECIMAL"}, {"precision", 9}, {"scale", 0}};
  EXPECT_EQ(Spread(steps).faults, Word{1} << static_cast<int>(Fault::kNumberOutOfRange));
}

TEST(ClusterTrace, AWindowsPartitionsAndOffsetsChangeNothingThatAHostSees) {
  const auto seen = [](size_t partitions, Exact offset) {
    Jobs jobs;
    RandomWindows windows{jobs.random};
    const WindowSpec spec = windows.Spec(14);
    Rows rows = windows.Table(40);
    for (size_t i = 0; i < rows.size(); ++i) {
      rows[i][kPart] = Exact(i % partitions);
      rows[i][kStart] = rows[i][kEnd] = rows[i][kDistance] = offset;
    }
    jobs.tables = {ToRelation(jobs, jobs.random, windows.shapes, rows, false)};
    jobs.Spread(StepsOf(spec));
    return jobs.cluster.Seen();
  };
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "The other tests take these paths";
  const std::vector<std::string> one = seen(1, 30);
  EXPECT_FALSE(one.empty());
  EXPECT_TRUE(one == seen(40, 0));
}

}  // namespace
}  // namespace tacit::cluster
