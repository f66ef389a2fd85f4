// Stored generated columns. Under valgrind, these show that computing one branches on no secret.

#include "session/session_fixture.h"

namespace tacit {
namespace {

// The score is the id times a secret 10.
class GeneratedTest : public SessionTest {
 protected:
  GeneratedTest() {
    json value = R"({"timed": false, "labelWords": 16,
      "constants": {"count": 1, "columns": [{"nullable": false, "words": 1}]}})"_json;
    value["constants"]["columns"][0]["type"] = TypeNamed("INTEGER");
    value["expr"] = Call("MULTIPLY", {ColumnAt(0), Parameter(0)}, "INTEGER");
    const json rule{{"column", 1}, {"identity", "STORED"}, {"value", value}};
    Alter({{"table", 1}, {"defaults", json::array({rule})}}, Words{10} + Named("id * 10"));
    schema_version = client->Send(Bare("catalog")).header["version"];
    EXPECT_EQ(Result(*client, Inserting({{1, Cell()}, {2, 999}})), "done");
  }
};

TEST_F(GeneratedTest, EveryWriteComputesItWhateverThePlanGives) {
  PlanRun update{{ValuesOf(4)}, SinkInto("update"), {}, {{2, 20, 5, 999}}};
  update.sink["columns"] = {0, 1};
  EXPECT_EQ(Result(*client, update), "done");
  EXPECT_EQ(Query({{ScanAll()}}), (Cells{{1, 10}, {5, 50}}));

  PlanRun upsert = Inserting({{1, 0}, {3, 0}});
  upsert.sink["conflict"] = {
      {"key", {0}},
      {"columns", {0, 1}},
      {"values", {Call("ADD", {ColumnAt(0), ColumnAt(3)}, "INTEGER"), ColumnAt(0)}},
      {"condition", Call("LESS", {ColumnAt(0), ColumnAt(1)}, "BOOLEAN")},
      {"inTurn", false}};
  EXPECT_EQ(Result(*client, upsert), "done");
  EXPECT_EQ(Query({{ScanAll()}}), (Cells{{3, 30}, {5, 50}, {11, 110}}));
}

TEST_F(GeneratedTest, AFaultOfItsExpressionFailsTheWrite) {
  EXPECT_EQ(client->Send(Request(Inserting({{3, 0}, {INT32_MAX, 0}}))).body.at(0),
            Word{1} << static_cast<int>(Fault::kNumberOutOfRange));
  EXPECT_EQ(Query({{ScanAll()}}), (Cells{{1, 10}, {2, 20}}));
}

TEST_F(GeneratedTest, AnUpdateThatLeavesItOutIsRefused) {
  PlanRun update{{ValuesOf(3)}, SinkInto("update"), {}, {{2, 20, 5}}};
  update.sink["columns"] = json::array({0});
  EXPECT_EQ(Result(*client, update), "08P01");
}

}  // namespace
}  // namespace tacit
