#include "session/session_fixture.h"

namespace tacit {
namespace {

// Gives the layout of nullable integers, and appends their planes.
json Encode(const Cells& rows, Words& body) {
  json columns = json::array();
  for (size_t column = 0; column < rows.front().size(); ++column) {
    columns.push_back({{"type", TypeNamed("INTEGER")}, {"nullable", true}, {"words", 1}});
    // Neither the flag nor the word of a NULL is what the engine would send.
    for (const auto& row : rows) body.push_back(row[column] ? 0 : 2);
    for (const auto& row : rows) body.push_back(row[column].value_or(777));
  }
  return {{"count", rows.size()}, {"columns", columns}};
}

// Keeps the low word of each value.
void Decode(const Parcel& reply, Cells& rows) {
  const json& layout = reply.header["layout"];
  const size_t count = layout["count"];
  for (size_t slot = 0; slot < count; ++slot) {
    std::vector<Cell> row;
    size_t at = slot;
    for (const json& column : layout["columns"]) {
      const bool is_null = column["nullable"] == true && reply.body[at += count] != 0;
      at += column["words"].get<size_t>() * count;
      row.push_back(is_null ? Cell() : Cell(reply.body[at]));
    }
    if (reply.body[slot] != 0) rows.push_back(row);
  }
}

}  // namespace

json TypeNamed(const char* kind) { return {{"kind", kind}, {"precision", 0}, {"scale", 0}}; }

json ColumnAt(int index) {
  return {{"expr", "column"}, {"index", index}, {"type", TypeNamed("INTEGER")}};
}

json Parameter(int index) {
  json parameter = ColumnAt(index);
  parameter["expr"] = "parameter";
  return parameter;
}

json Call(const char* op, const std::vector<json>& arguments, const char* kind) {
  return {{"expr", "call"}, {"operator", op}, {"arguments", arguments}, {"type", TypeNamed(kind)}};
}

json ScanAll() { return {{"step", "scan"}, {"table", 1}, {"columns", {0, 1}}}; }

json ValuesOf(size_t columns) {
  return {{"step", "values"}, {"index", 0}, {"types", std::vector(columns, TypeNamed("INTEGER"))}};
}

json FilterOn(int input, const json& condition) {
  return {{"step", "filter"}, {"input", input}, {"condition", condition}};
}

json JoinOn(const char* kind, int left_key, int right_key, const std::vector<int>& carry) {
  const json key{{"left", left_key}, {"right", right_key}, {"nullsEqual", false}};
  return {{"step", "join"},
          {"left", 0},
          {"right", 1},
          {"kind", kind},
          {"keys", json::array({key})},
          {"carry", carry},
          {"residual", {{"expr", "constant"}, {"value", 1}, {"type", TypeNamed("BOOLEAN")}}},
          {"rightUnique", false},
          {"lookup", "CHEAPEST"}};
}

json SinkInto(const char* kind) { return {{"sink", kind}, {"table", 1}, {"columns", {1}}}; }

ScoresEngine::ScoresEngine(Hardware* hardware)
    : engine(host, hardware, kQuickHashes), client(Connect(1)) {
  CreateTable();
}

void ScoresEngine::CreateTable(bool keyed) {
  const json column{{"type", TypeNamed("INTEGER")}, {"nullable", true}};
  Words names(48);  // Three, of 64 bytes each.
  for (size_t i = 0; i < names.size(); ++i) names[i] = static_cast<Word>(i);
  EXPECT_EQ(client->Result({{"type", "createTable"},
                            {"schemaVersion", client->Ask({{"type", "catalog"}}).header["version"]},
                            {"autoCommit", true},
                            {"columns", {column, column}},
                            {"primaryKey", std::vector<int>(keyed ? 1 : 0)}},
                           names),
            "done");
  schema_version = client->Ask({{"type", "catalog"}}).header["version"];
}

void ScoresEngine::Alter(const json& alteration, const Words& secrets) const {
  json header = R"({"type": "alterSchema", "autoCommit": true, "changes": {
    "newSequences": [], "droppedSequences": [],
    "alterations": [{"namesKey": false, "indexes": [], "checks": [], "foreignKeys": [],
      "dropped": {"indexes": [], "checks": [], "foreignKeys": [], "defaults": []},
      "defaults": []}]}})"_json;
  header["schemaVersion"] = schema_version;
  header["changes"]["alterations"][0].update(alteration);
  EXPECT_EQ(client->Result(header, secrets), "done");
}

void ScoresEngine::SetOptions(int table, const char* protection, bool requires_padded) const {
  const json options{{"storage", "AUTO"},
                     {"capacity", 0},
                     {"protection", protection},
                     {"requiresPadded", requires_padded}};
  Alter({{"table", table}, {"options", options}});
}

ScoresEngine::~ScoresEngine() {
  engine.Stop();
  lent_.join();
}

std::unique_ptr<Client> ScoresEngine::Connect(uint64_t session) {
  auto connected = std::make_unique<Client>(engine, host, session);
  EXPECT_EQ(connected->Try(Opening(key)), "welcome");
  return connected;
}

void ScoresEngine::AddUser(const std::string& name, Privileges privileges) const {
  EXPECT_EQ(client->Try(AboutUser("createUser", name, password)), "done");
  EXPECT_EQ(client->Try(Granting(schema_version, 1, name, privileges)), "done");
}

std::unique_ptr<Client> ScoresEngine::LogIn(const std::string& name, uint64_t session) {
  auto connected = std::make_unique<Client>(engine, host, session);
  EXPECT_EQ(connected->Try(AboutUser("login", name, password)), "admitted");
  return connected;
}

Parcel ScoresEngine::Request(const PlanRun& run) const {
  Words body;
  const json parameters = Encode({run.parameters}, body);
  json values = json::array();
  if (!run.values.empty()) values.push_back(Encode(run.values, body));
  return {{{"type", "execute"},
           {"slot", 3},
           {"plan",
            {{"schemaVersion", schema_version},
             {"steps", run.steps},
             {"sink", run.sink},
             {"plain", run.plain}}},
           {"autoCommit", run.auto_commit},
           {"counts", run.counts},
           {"parameters", parameters},
           {"values", values}},
          body};
}

std::string ScoresEngine::Result(Client& by, const PlanRun& run) const {
  const auto [header, body] = Request(run);
  return by.Result(header, body);
}

Cells ScoresEngine::Query(const PlanRun& run) {
  const auto [header, body] = Request(run);
  const std::vector<Parcel> replies = client->SendText(header.dump(), body);
  EXPECT_EQ(replies.back().body, Words(4)) << replies.back().header;
  Cells rows;
  for (size_t i = 0; i + 1 < replies.size(); ++i) Decode(replies[i], rows);
  return rows;
}

PlanRun ScoresEngine::Inserting(const Cells& rows, bool auto_commit) {
  return {{ValuesOf(2)}, SinkInto("insert"), {}, rows, {}, auto_commit};
}

}  // namespace tacit
