// Sinks that return rows, settle conflicts, drop repeated keys and take locks.

#include "session/session_fixture.h"

namespace tacit {
namespace {

json Less(int left, int right) {
  return Call("LESS", {ColumnAt(left), ColumnAt(right)}, "BOOLEAN");
}

PlanRun Returning(PlanRun run, const std::vector<json>& expressions = {ColumnAt(0), ColumnAt(1)}) {
  run.sink["returning"] = expressions;
  return run;
}

PlanRun Skipping(const Cells& rows, const std::vector<int>& key = {}) {
  PlanRun run = ScoresEngine::Inserting(rows);
  run.sink["conflict"] = {{"key", key},
                          {"columns", json::array()},
                          {"values", json::array()},
                          {"condition", Less(1, 3)},
                          {"inTurn", false}};
  return run;
}

// Adds a new score to an old one that is less.
PlanRun Adding(const Cells& rows) {
  PlanRun run = Skipping(rows, {0});
  run.sink["conflict"]["columns"] = json::array({1});
  run.sink["conflict"]["values"] =
      json::array({Call("ADD", {ColumnAt(1), ColumnAt(3)}, "INTEGER")});
  return run;
}

PlanRun Locking() {
  const json locks{{"tables", {1}}, {"waits", true}, {"needsTransaction", false}};
  return {{ScanAll()}, {{"sink", "reply"}, {"locks", locks}}};
}

class WritesTest : public SessionTest {
 protected:
  WritesTest() { Result(*client, Inserting({{1, 10}, {2, 20}})); }

  // The last column of the reply, with zero for a dead slot.
  Words Replied(const PlanRun& run) {
    const auto [header, body] = Request(run);
    const Parcel rows = client->SendText(header.dump(), body).front();
    return {rows.body.end() - rows.header.at("layout").at("count").get<int>(), rows.body.end()};
  }

  // With all privileges but these.
  std::string Without(Privileges taken, const PlanRun& run) {
    if (ann == nullptr) {
      AddUser("ann", 0);
      ann = LogIn("ann", 2);
    }
    const Privileges all = kMaySelect | kMayInsert | kMayUpdate | kMayDelete;
    client->Send(Granting(schema_version, 1, "ann", all & ~taken, taken));
    return Result(*ann, run);
  }

  std::unique_ptr<Client> ann;
};

TEST_F(WritesTest, AConflictIsSkippedOrUpdated) {
  EXPECT_EQ(Replied(Returning(Skipping({{1, 5}, {3, 30}, {3, 31}}))), (Words{0, 30, 0}));
  EXPECT_EQ(Replied(Returning(Adding({{4, 40}, {1, 11}, {2, 2}, {3, {}}}))), (Words{40, 21, 0, 0}));
  EXPECT_EQ(client->Send(Request(Adding({{5, 1}, {5, 0}}))).body.at(0),
            Word{1} << static_cast<int>(Fault::kRowTwice));
  EXPECT_EQ(Query({{ScanAll()}}), (Cells{{1, 21}, {2, 20}, {3, 30}, {4, 40}}));
}

TEST_F(WritesTest, OfTheEntriesOfABatchTheLastUpdateCounts) {
  PlanRun run = Adding({{1, 15}, {3, 5}, {1, 12}, {3, 7}, {1, 0}, {4, 4}, {3, 6}});
  run.sink["conflict"]["inTurn"] = true;
  EXPECT_EQ(Replied(run), (Words{1, 1, 1, 1, 0, 1, 1}));
  EXPECT_EQ(Query({{ScanAll()}}), (Cells{{1, 22}, {2, 20}, {3, 11}, {4, 4}}));
}

TEST_F(WritesTest, OfSeveralRowsForOneKeyTheFirstIsWritten) {
  PlanRun run{{ValuesOf(3)}, SinkInto("update"), {}, {{2, 20, 7}, {1, 10, 8}, {2, 20, 9}}};
  run.sink["keysRepeat"] = true;
  EXPECT_EQ(Replied(Returning(run, {ColumnAt(2)})), (Words{7, 8, 0}));
  EXPECT_EQ(Query({{ScanAll()}}), (Cells{{1, 8}, {2, 7}}));
}

TEST_F(WritesTest, WhatShowsOrChangesAStoredRowNeedsThatPrivilege) {
  const PlanRun deleting{{{{"step", "scan"}, {"table", 1}, {"columns", {0}}}}, SinkInto("delete")};
  EXPECT_EQ(Without(kMaySelect, Returning(deleting, {ColumnAt(0)})), "42501");
  EXPECT_EQ(Without(kMaySelect, Returning(Inserting({{3, 3}}))), "42501");
  EXPECT_EQ(Without(kMaySelect, Skipping({{1, 1}}, {0})), "42501");
  EXPECT_EQ(Without(kMaySelect | kMayUpdate, Skipping({{1, 1}})), "done");
  for (const Privileges needed : {kMaySelect, kMayInsert, kMayUpdate}) {
    EXPECT_EQ(Without(needed, Adding({{1, 1}})), "42501");
  }
  EXPECT_EQ(Without(kMayDelete, Returning(Adding({{1, 1}}))), "done");
  EXPECT_EQ(Without(kMayInsert | kMayUpdate | kMayDelete, Locking()), "42501");
  EXPECT_EQ(Without(kMayInsert | kMayDelete, Locking()), "done");
  EXPECT_EQ(Without(kMaySelect, deleting), "done");
}

TEST_F(WritesTest, AMalformedSinkIsRefused) {
  EXPECT_EQ(Result(*client, Skipping({{1, 1}}, {1})), "08P01");
  EXPECT_EQ(Result(*client, Returning(Inserting({{3, 3}}), {ColumnAt(2)})), "08P01");
  for (const auto& [field, value] :
       std::vector<std::pair<const char*, json>>{{"key", json::array()},
                                                 {"columns", json::array({7})},
                                                 {"columns", {1, 1}},
                                                 {"values", json::array({Less(0, 1)})}}) {
    PlanRun run = Adding({{1, 11}});
    run.sink["conflict"][field] = value;
    EXPECT_EQ(Result(*client, run), "08P01") << field;
  }
  EXPECT_EQ(Query({{ScanAll()}}), (Cells{{1, 10}, {2, 20}}));
}

}  // namespace
}  // namespace tacit
