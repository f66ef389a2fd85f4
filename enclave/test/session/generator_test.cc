// Sequences and defaults, as requests define them and plans use them.

#include "session/session_fixture.h"

namespace tacit {
namespace {

constexpr int kSequence = 2;

json Constant(int value) {
  return {{"expr", "constant"}, {"value", value}, {"type", TypeNamed("INTEGER")}};
}

json NextValue() { return Call("NEXTVAL", {Constant(kSequence), Constant(0)}, "BIGINT"); }
json CurrentValue() { return Call("CURRVAL", {Constant(kSequence)}, "BIGINT"); }

json SetValue() {
  const json yes{{"expr", "constant"}, {"value", 1}, {"type", TypeNamed("BOOLEAN")}};
  return Call("SETVAL",
              {Constant(kSequence), Constant(0), Call("CAST", {Parameter(0)}, "BIGINT"), yes},
              "BIGINT");
}

json Project(int input, const std::vector<json>& expressions) {
  return {{"step", "project"}, {"input", input}, {"expressions", expressions}};
}

PlanRun Selecting(const json& value, Cell parameter = {}) {
  return {{{{"step", "oneRow"}}, Project(0, {value})}, {{"sink", "reply"}}, {parameter}};
}

// The score's default is the next of 10, 20 and so on, up to 50.
class GeneratorTest : public SessionTest {
 protected:
  GeneratorTest() {
    json header = R"({"type": "alterSchema", "autoCommit": true, "changes": {
      "newSequences": [{"owner": 1}], "droppedSequences": [],
      "alterations": [{"table": 1, "namesKey": false, "indexes": [], "checks": [], "foreignKeys": [],
        "dropped": {"indexes": [], "checks": [], "foreignKeys": [], "defaults": []},
        "defaults": [{"column": 1, "identity": "NONE", "value": {
          "constants": {"count": 1, "columns": []}, "timed": false, "labelWords": 16}}]}]}})"_json;
    header["schemaVersion"] = schema_version;
    header["changes"]["alterations"][0]["defaults"][0]["value"]["expr"] =
        Call("CAST", {NextValue()}, "INTEGER");
    const Words body = Named("s") + Words{10, 0, 10, 0, 1, 0, 50, 0, 0, 0} + Named("next");
    EXPECT_EQ(client->Result(header, body + Words{0}), "08P01");
    EXPECT_EQ(client->Result(header, {body.begin(), body.end() - 1}), "08P01");
    EXPECT_EQ(client->Result(header, body), "done");
    schema_version = client->Send(Bare("catalog")).header["version"];
  }

  // The ids whose flag is 1.
  static PlanRun InsertingDefaults(const Cells& flagged_ids) {
    return {{ValuesOf(2), FilterOn(0, Call("EQUAL", {ColumnAt(1), Constant(1)}, "BOOLEAN")),
             Project(1, {ColumnAt(0), Call("DEFAULT", {Constant(1), Constant(0)}, "INTEGER")})},
            SinkInto("insert"),
            {},
            flagged_ids};
  }

  Word FaultsOf(const PlanRun& run) { return client->Send(Request(run)).body.at(0); }

  static Word Bit(Fault fault) { return Word{1} << static_cast<int>(fault); }
};

TEST_F(GeneratorTest, OnlyLiveRowsDrawAndTheSessionRemembersTheLast) {
  EXPECT_EQ(FaultsOf(InsertingDefaults({{9, 0}})), 0U);
  EXPECT_EQ(FaultsOf(Selecting(CurrentValue())), Bit(Fault::kNoCurrentValue));
  EXPECT_EQ(FaultsOf(InsertingDefaults({{1, 0}, {2, 1}, {3, 0}, {4, 1}, {5, 0}})), 0U);
  EXPECT_EQ(Query({{ScanAll()}}), (Cells{{2, 10}, {4, 20}}));
  EXPECT_EQ(
      Query({{ScanAll(), FilterOn(0, Call("EQUAL", {ColumnAt(1), CurrentValue()}, "BOOLEAN"))}}),
      (Cells{{4, 20}}));
}

TEST_F(GeneratorTest, AnUpdateDrawsOnlyOnTheDefaultsOfItsOwnColumns) {
  const json drawn = Call("DEFAULT", {Constant(1), Constant(0)}, "INTEGER");
  PlanRun update{{ScanAll(), Project(0, {ColumnAt(0), ColumnAt(1), drawn})}, SinkInto("update")};
  EXPECT_EQ(Result(*client, update), "done");
  update.sink["columns"] = json::array({0});
  EXPECT_EQ(Result(*client, update), "08P01");
}

TEST_F(GeneratorTest, ASequenceKeepsWithinItsBounds) {
  EXPECT_EQ(FaultsOf(Selecting(SetValue(), 51)), Bit(Fault::kNumberOutOfRange));
  EXPECT_EQ(FaultsOf(Selecting(SetValue(), 35)), 0U);
  EXPECT_EQ(Query(Selecting(NextValue())), Cells{{45}});
  EXPECT_EQ(FaultsOf(Selecting(NextValue())), Bit(Fault::kSequenceExhausted));
}

TEST_F(GeneratorTest, TheLastValueFollowsASettingOfTheSequenceLastDrawnOn) {
  const PlanRun last = Selecting(Call("CURRVAL", {Constant(0)}, "BIGINT"));
  EXPECT_EQ(FaultsOf(Selecting(SetValue(), 20)), 0U);
  EXPECT_EQ(FaultsOf(last), Bit(Fault::kNoCurrentValue));
  EXPECT_EQ(Query(Selecting(NextValue())), Cells{{30}});
  EXPECT_EQ(FaultsOf(Selecting(SetValue(), 15)), 0U);
  EXPECT_EQ(Query(last), Cells{{15}});
}

TEST_F(GeneratorTest, AUserReachesASequenceOnlyThroughADefaultOrAGrant) {
  AddUser("ann", kMayInsert);
  const auto ann = LogIn("ann", 2);
  EXPECT_EQ(Result(*ann, InsertingDefaults({{1, 1}})), "done");
  EXPECT_EQ(Result(*ann, Selecting(Call("DEFAULT", {Constant(1), Constant(0)}, "INTEGER"))),
            "08P01");
  for (const json& call : {NextValue(), CurrentValue(), SetValue()}) {
    EXPECT_EQ(Result(*ann, Selecting(call, 1)), "42501");
  }
  client->Send(Granting(schema_version, kSequence, "ann", kMayInsert));
  EXPECT_EQ(Result(*ann, Selecting(NextValue())), "done");
  EXPECT_EQ(Result(*ann, Selecting(SetValue(), 1)), "42501");
}

}  // namespace
}  // namespace tacit
