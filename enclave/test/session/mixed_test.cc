// Plans over an oblivious table and an encrypted one. Under valgrind, these show that plain steps
// branch only on what they expose, and that nothing of the oblivious table is among that.

#include "session/session_fixture.h"

namespace tacit {
namespace {

constexpr int kPatients = 1;
constexpr int kDiseases = 2;

json Scan(int table) { return {{"step", "scan"}, {"table", table}, {"columns", {0, 1}}}; }

json Below(int input, int column, int parameter) {
  return FilterOn(input, Call("LESS", {ColumnAt(column), Parameter(parameter)}, "BOOLEAN"));
}

json Join(int left, int right, const char* kind, int left_key) {
  json join = JoinOn(kind, left_key, 0, {1});
  join.update({{"left", left}, {"right", right}});
  return join;
}

json Probe(int input, int column) {
  json probe = Scan(kDiseases);
  probe.update({{"step", "probe"}, {"input", input}, {"inputKey", {column}}, {"key", {0}}});
  return probe;
}

json Into(const char* kind, int table) {
  json sink = SinkInto(kind);
  sink["table"] = table;
  return sink;
}

// A patient's score is the id of a disease, and a disease's score is its id's last digit.
class Clinic : public ScoresEngine {
 public:
  explicit Clinic(const Cells& patients) {
    CreateTable();
    Protect(kDiseases, "ENCRYPTED");
    Cells diseases;
    for (int id = 99; id >= 0; --id) diseases.push_back({id, id % 10});
    Write(Inserting(patients));
    Write({{ValuesOf(2)}, Into("insert", kDiseases), {}, diseases});
  }

  void Protect(int table, const char* protection) {
    SetOptions(table, protection, false);
    schema_version = client->Ask({{"type", "catalog"}}).header["version"];
  }

  void Write(const PlanRun& run) { EXPECT_EQ(Result(*client, run), "done"); }

  std::string Marking(const std::vector<int>& plain, PlanRun run) {
    run.plain = plain;
    return Result(*client, run);
  }

  // The patients whose disease scores under 3, beside that score.
  static PlanRun Mixed() {
    PlanRun run{{Scan(kDiseases), Below(0, 1, 0), Scan(kPatients), Join(2, 1, "INNER", 1)}};
    run.steps[3]["rightUnique"] = true;
    run.parameters = {3, 0};
    run.plain = {0, 1};
    return run;
  }

  const json reply{{"sink", "reply"}};
};

class MixedTest : public testing::Test, public Clinic {
 protected:
  MixedTest() : Clinic({{1, 12}, {2, 57}, {3, 12}, {4, Cell()}, {5, 90}}) {}
};

TEST_F(MixedTest, OnlyThePlainStepsShowTheirRows) {
  EXPECT_EQ(Query(Mixed()), (Cells{{1, 12, 2}, {3, 12, 2}, {5, 90, 0}}));
  EXPECT_EQ(client->Send(Request(Mixed())).header["revealed"],
            R"([{"step": 0, "reason": "ENCRYPTED_ACCESS", "value": 100},
                {"step": 1, "reason": "ENCRYPTED_ACCESS", "value": 30}])"_json);
}

TEST_F(MixedTest, PlainSearchesSeeWrites) {
  const json keys{{"step", "project"}, {"input", 1}, {"expressions", json::array({ColumnAt(0)})}};
  EXPECT_EQ(Marking({0, 1, 2}, {{Scan(kDiseases), Below(0, 1, 0), keys}, Into("delete", 2), {5}}),
            "done");
  Write({{ValuesOf(2)}, Into("insert", kDiseases), {}, {{11, Cell()}}, {}, false});
  PlanRun probe{{ValuesOf(1), Probe(0, 0)}, reply, {}, {{17}, {10}, {Cell()}, {11}, {17}}};
  probe.plain = {1};
  EXPECT_EQ(Query(probe), (Cells{{11, Cell()}, {17, 7}}));

  json range = Scan(kDiseases);
  range.update(R"({"step": "range", "input": 0, "offset": -1, "count": -1, "shape": {"key": [0],
    "equalities": 0, "lower": "EXCLUSIVE", "upper": "INCLUSIVE", "descending": false}})"_json);
  PlanRun between{{ValuesOf(2), range}, reply, {}, {{8, 15}}};
  between.plain = {1};
  EXPECT_EQ(Query(between), (Cells{{9, 9}, {11, Cell()}, {15, 5}}));
  between.steps[1]["shape"].update({{"key", {0, 0}}, {"equalities", 1}, {"upper", "OPEN"}});
  EXPECT_EQ(Result(*client, between), "08P01");
}

TEST_F(MixedTest, ADictionarySearchSeesTheDelta) {
  json rewrite = R"({"primaryKey": [0], "columns": [{"nullable": false, "kept": 0},
    {"nullable": true, "kept": 1, "encoding": {"kind": 5, "largestBucket": 3}}]})"_json;
  for (json& column : rewrite["columns"]) column["type"] = TypeNamed("INTEGER");
  Alter({{"table", kDiseases}, {"names", 4}, {"rewrite", rewrite}},
        Named("disease") + Named("id") + Named("score") + Named("key"));
  schema_version = client->Ask({{"type", "catalog"}}).header["version"];
  Cells gone;
  for (int id = 23; id < 100; id += 10) gone.push_back({id});
  Write({{ValuesOf(1)}, Into("delete", kDiseases), {}, gone});
  Write({{ValuesOf(2)}, Into("insert", kDiseases), {}, {{100, 3}}});

  json search = Scan(kDiseases);
  search.update(R"({"step": "search", "input": 0, "column": 1, "sought": "ANY_OF",
    "lower": "OPEN", "upper": "OPEN"})"_json);
  PlanRun run{{ValuesOf(1), search}, reply, {}, {{3}}};
  run.plain = {1};
  EXPECT_EQ(Query(run), (Cells{{3, 3}, {13, 3}, {100, 3}}));
}

TEST_F(MixedTest, AForgedPlanIsRefused) {
  EXPECT_EQ(Marking({0}, Mixed()), "done");
  for (const int step : {2, 3, 4, -1}) EXPECT_EQ(Marking({0, step}, Mixed()), "08P01") << step;
  EXPECT_EQ(Marking({1}, {{Scan(kPatients), Probe(0, 1)}}), "08P01");
  EXPECT_EQ(Marking({0}, {{Scan(kDiseases)}, Into("insert", kPatients)}), "08P01");

  PlanRun shared = Mixed();
  shared.steps.push_back(Below(3, 0, 1));
  EXPECT_EQ(Marking({1}, shared), "done");
  shared.steps.back() = Below(3, 0, 0);
  EXPECT_EQ(Marking({1}, shared), "08P01");
}

TEST_F(MixedTest, APlanIsCheckedAgainOnceItsTableIsOblivious) {
  Protect(kDiseases, "OBLIVIOUS");
  EXPECT_EQ(Result(*client, Mixed()), "08P01");
}

TEST_F(MixedTest, AnOlderSnapshotRunsNoPlainStepOnceItsTableIsOblivious) {
  const auto reader = Connect(2);
  PlanRun open = Mixed();
  open.auto_commit = false;
  const auto [header, body] = Request(open);
  EXPECT_EQ(reader->Result(header, body), "done");
  Protect(kDiseases, "OBLIVIOUS");
  EXPECT_EQ(reader->Result(header, body), "40001");
}

TEST_F(MixedTest, APaddedSessionHasNoPlainSteps) {
  client->Ask(R"({"type": "configure", "lockTimeoutMillis": 0,
    "mode": {"padded": true, "maxResultRows": 0, "maxJoinRows": 0}})"_json);
  EXPECT_EQ(Result(*client, Mixed()), "08P01");
  EXPECT_EQ(Marking({}, Mixed()), "done");
}

// The host's trace is too coarse to show where dead slots are, but an owner's scan has them in
// place.
TEST(MixedWriteTest, WhatAnObliviousFilterDroppedLeavesNoMarkInAnEncryptedTable) {
  const auto stored = [](const Cells& patients) {
    Clinic clinic(patients);
    clinic.CreateTable();
    clinic.Protect(3, "ENCRYPTED");
    clinic.Write({{Scan(kPatients), Below(0, 1, 0)}, Into("insert", 3), {50}});
    const auto [header, body] = clinic.Request({{Scan(3)}});
    return clinic.client->SendText(header.dump(), body).front().body;
  };
  EXPECT_EQ(stored({{1, 99}, {2, 99}, {5, 7}}), stored({{5, 7}, {8, 60}, {9, 70}}));
}

TEST(MixedWriteTest, ATableThatBecomesEncryptedKeepsNoMarkOfItsDeletedRows) {
  const auto stored = [](const Cells& patients) {
    Clinic clinic(patients);
    const json keys{{"step", "project"}, {"input", 1}, {"expressions", json::array({ColumnAt(0)})}};
    clinic.Write({{Scan(kPatients), Below(0, 1, 0), keys}, Into("delete", kPatients), {50}});
    clinic.Protect(kPatients, "ENCRYPTED");
    const auto [header, body] = clinic.Request({{Scan(kPatients)}});
    return clinic.client->SendText(header.dump(), body).front().body;
  };
  EXPECT_EQ(stored({{1, 9}, {2, 9}, {5, 70}}), stored({{5, 70}, {8, 6}, {9, 7}}));
}

}  // namespace
}  // namespace tacit
