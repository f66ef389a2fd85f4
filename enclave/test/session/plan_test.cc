// Every kind of step and sink, from TLS in to TLS and files out.

#include "session/session_fixture.h"

namespace tacit {
namespace {

constexpr Cell kNull;

class PlanTest : public SessionTest {
 protected:
  PlanTest() {
    EXPECT_EQ(Result(*client, Inserting({{3, 10}, {1, 30}, {4, kNull}, {2, 10}})), "done");
  }

  Parcel Done(const PlanRun& run) {
    const auto [header, body] = Request(run);
    return client->Ask(header, body);
  }

  const json reply{{"sink", "reply"}};
  const json low_scores = FilterOn(0, Call("LESS", {ColumnAt(1), Parameter(0)}, "BOOLEAN"));
};

json Project(int input, const std::vector<json>& expressions) {
  return {{"step", "project"}, {"input", input}, {"expressions", expressions}};
}

TEST_F(PlanTest, AScanIsInKeyOrder) {
  EXPECT_EQ(Query({{ScanAll()}}), (Cells{{1, 30}, {2, 10}, {3, 10}, {4, kNull}}));
}

TEST_F(PlanTest, FilterCompactAndProjectUseTheParameters) {
  const json compact{{"step", "compact"}, {"input", 1}};
  const json sum = Project(2, {Call("ADD", {ColumnAt(0), Parameter(1)}, "INTEGER")});
  EXPECT_EQ(Query({{ScanAll(), low_scores, compact, sum}, reply, {20, 100}}),
            (Cells{{102}, {103}}));
}

TEST_F(PlanTest, SortAndLimitUseTheCounts) {
  const json sort = R"({"step": "sort", "input": 0, "keys": [
      {"column": 1, "descending": true, "nullsFirst": true},
      {"column": 0, "descending": true, "nullsFirst": true}]})"_json;
  const json limit{{"step", "limit"}, {"input", 1}, {"offset", 1}, {"count", 0}};
  EXPECT_EQ(Query({{ScanAll(), sort, limit}, reply, {}, {}, {2, 1}}), (Cells{{1, 30}, {3, 10}}));
}

TEST_F(PlanTest, AProjectionThatMovesColumnsDoesNotMisleadASort) {
  const json sort = R"({"step": "sort", "input": 1,
      "keys": [{"column": 0, "descending": false, "nullsFirst": false}]})"_json;
  const json negated = Project(0, {Call("NEGATE", {ColumnAt(0)}, "INTEGER"), ColumnAt(0)});
  EXPECT_EQ(Query({{ScanAll(), negated, sort}}), (Cells{{-4, 4}, {-3, 3}, {-2, 2}, {-1, 1}}));
}

TEST_F(PlanTest, GroupsAreCountedAndSummed) {
  const auto call = [](const char* function, int column) {
    return json{{"function", function},
                {"column", column},
                {"distinct", false},
                {"type", TypeNamed("BIGINT")}};
  };
  for (const char* grouping : {"SORT", "FEW"}) {
    const json aggregate{{"step", "aggregate"},
                         {"input", 0},
                         {"keys", {1}},
                         {"calls", {call("COUNT_ROWS", -1), call("SUM", 0)}},
                         {"grouping", grouping}};
    EXPECT_EQ(Query({{ScanAll(), aggregate}}), (Cells{{10, 2, 5}, {30, 1, 1}, {kNull, 1, 4}}));
  }
}

TEST_F(PlanTest, AFusedAggregateLeavesAFilterThatAnotherStepReads) {
  const json doubled = Project(1, {Call("ADD", {ColumnAt(0), ColumnAt(0)}, "INTEGER")});
  const json greatest = R"({"step": "aggregate", "input": 2, "keys": [], "grouping": "FUSED",
      "calls": [{"function": "MAX", "column": 0, "distinct": false,
                 "type": {"kind": "INTEGER", "precision": 0, "scale": 0}}]})"_json;
  EXPECT_EQ(Query({{ScanAll(), low_scores, doubled, greatest}, reply, {20}}), (Cells{{6}}));
  const json both{{"step", "union"}, {"inputs", {3, 4}}};
  EXPECT_EQ(Query({{ScanAll(), low_scores, doubled, greatest, Project(1, {ColumnAt(0)}), both},
                   reply,
                   {20}}),
            (Cells{{6}, {2}, {3}}));
}

TEST_F(PlanTest, AWindowNumbersEachPartitionsLiveRows) {
  const json window = R"({"step": "window", "input": 1, "partition": [1],
      "order": [{"column": 0, "descending": true, "nullsFirst": true}],
      "calls": [{"function": "ROW_NUMBER", "arguments": [],
                 "type": {"kind": "BIGINT", "precision": 0, "scale": 0},
                 "frame": {"unit": "ROWS", "exclusion": "NO_OTHERS",
                           "start": {"edge": "UNBOUNDED", "columns": []},
                           "end": {"edge": "CURRENT", "columns": []}}}]})"_json;
  EXPECT_EQ(Query({{ScanAll(), low_scores, window}, reply, {31}}),
            (Cells{{3, 10, 1}, {2, 10, 2}, {1, 30, 1}}));
}

TEST_F(PlanTest, JoinsPairValuesWithTheTable) {
  const Cells scores{{10}, {20}};
  Cells pairs = Query({{ValuesOf(1), ScanAll(), JoinOn("LEFT", 0, 1, {0})}, reply, {}, scores});
  std::sort(pairs.begin(), pairs.end());
  EXPECT_EQ(pairs, (Cells{{10, 2}, {10, 3}, {20, kNull}}));
  EXPECT_EQ(Query({{ValuesOf(1), ScanAll(), JoinOn("ANTI", 0, 1, {})}, reply, {}, scores}),
            (Cells{{20}}));
}

TEST_F(PlanTest, AStepMayFeedSeveralOthers) {
  const json all{{"step", "union"}, {"inputs", {1, 2, 1}}};
  const json one_row{{"step", "oneRow"}};
  EXPECT_EQ(Query({{one_row, Project(0, {Parameter(0)}), Project(0, {Parameter(1)}), all},
                   reply,
                   {7, kNull}}),
            (Cells{{7}, {kNull}, {7}}));
}

TEST_F(PlanTest, UpdateAndDeleteCountTheirLiveRows) {
  const json raised = Project(1, {ColumnAt(0), ColumnAt(1), Parameter(0)});
  EXPECT_EQ(Done({{ScanAll(), low_scores, raised}, SinkInto("update"), {25}}).body,
            (Words{0, 0, 2, 0}));
  EXPECT_EQ(Query({{ScanAll()}}), (Cells{{1, 30}, {2, 25}, {3, 25}, {4, kNull}}));

  const Parcel done =
      Done({{ScanAll(), low_scores, Project(1, {ColumnAt(0)})}, SinkInto("delete"), {31}});
  EXPECT_EQ(done.body, (Words{0, 0, 3, 0}));
  EXPECT_EQ(done.header, R"({"type": "done",
      "revealed": [{"step": -1, "reason": "WRITE_FAILED", "value": 0}]})"_json);
  EXPECT_EQ(client->sizes, (Words{1, 4}));
  EXPECT_EQ(Query({{ScanAll()}}), (Cells{{4, kNull}}));
}

TEST_F(PlanTest, AWriteWithAFaultSaysWhichAndChangesNothing) {
  EXPECT_EQ(Done(Inserting({{9, 9}, {kNull, 9}})).body, (Words{1 << 10, FaultDetail(1, 0), 0, 0}));
  EXPECT_EQ(Done(Inserting({{9, 9}, {1, 9}})).body, (Words{1 << 11, FaultDetail(1, 0), 0, 0}));
  const json divided = Project(
      0, {ColumnAt(0), ColumnAt(1), Call("DIVIDE", {ColumnAt(1), Parameter(0)}, "INTEGER")});
  EXPECT_EQ(Done({{ScanAll(), divided}, SinkInto("update"), {0}}).body, (Words{1 << 2, 0, 0, 0}));
  EXPECT_EQ(Query({{ScanAll()}}), (Cells{{1, 30}, {2, 10}, {3, 10}, {4, kNull}}));
}

TEST_F(PlanTest, DeadSlotsAndNullsAreSentAsZeros) {
  const json later = FilterOn(0, Call("GREATER", {ColumnAt(0), Parameter(0)}, "BOOLEAN"));
  const auto [header, body] = Request({{ScanAll(), later}, reply, {2}});
  EXPECT_EQ(client->SendText(header.dump(), body).front().body,
            (Words{0, 0, kAllOnes, kAllOnes, /* id */ 0, 0, 3, 4,
                   /* score */ 0, 0, 0, kAllOnes, 0, 0, 10, 0}));
}

TEST_F(PlanTest, AReadLooksTheSameWithAFaultAsWithout) {
  const json divided = Project(0, {Call("DIVIDE", {ColumnAt(1), Parameter(0)}, "INTEGER")});
  host.trace.clear();
  EXPECT_EQ(Done({{ScanAll(), divided}, reply, {0}}).body[0], 1U << 2);
  const std::vector<std::string> with_fault = std::exchange(host.trace, {});
  EXPECT_EQ(Done({{ScanAll(), divided}, reply, {5}}).body[0], 0U);
  EXPECT_EQ(host.trace, with_fault);
}

TEST_F(PlanTest, ALargeResultComesWholeInSeveralMessages) {
  Cells rows(RUNNING_ON_VALGRIND ? 10'000 : 150'000);
  for (size_t i = 0; i < rows.size(); ++i) rows[i] = {static_cast<int>(i), static_cast<int>(i % 7)};
  EXPECT_TRUE(Query({{ValuesOf(2)}, reply, {}, rows}) == rows);
}

std::vector<std::string> TraceOfLife(int first_id, Cell score) {
  ScoresEngine scores;
  const json keys = Project(1, {ColumnAt(0)});
  const json one = FilterOn(0, Call("EQUAL", {ColumnAt(0), Parameter(0)}, "BOOLEAN"));
  scores.Result(*scores.client, ScoresEngine::Inserting({{first_id, score}, {5, 5}}));
  scores.Result(*scores.client, {{ScanAll(), one, keys}, SinkInto("delete"), {1}});
  scores.client->Ask(
      {{"type", "vacuum"}, {"schemaVersion", scores.schema_version}, {"tables", {1}}});
  scores.Query({{ScanAll()}});
  return scores.host.trace;
}

TEST(TraceTest, TwoLivesWithDifferentSecretsLookTheSameFromTheHandshakeOn) {
  const std::vector<std::string> trace = TraceOfLife(1, 1);
  for (size_t run = 0; run < Trials(10); ++run) EXPECT_EQ(TraceOfLife(1'000'000, kNull), trace);
}

}  // namespace
}  // namespace tacit
