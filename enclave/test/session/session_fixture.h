// An engine with one table of integers, and the JSON of plans over it.
#pragma once

#include <optional>
#include <thread>

#include "session/client.h"
#include "session/credentials.h"

namespace tacit {

// An INTEGER, or NULL.
using Cell = std::optional<int32_t>;
using Cells = std::vector<std::vector<Cell>>;

json TypeNamed(const char* kind);
json ColumnAt(int index);
json Parameter(int index);
json Call(const char* op, const std::vector<json>& arguments, const char* kind);

// All columns of the table.
json ScanAll();
// As many integer columns, from the statement's first values.
json ValuesOf(size_t columns);
json FilterOn(int input, const json& condition);
json JoinOn(const char* kind, int left_key, int right_key, const std::vector<int>& carry);
json SinkInto(const char* kind);

// One run of a plan.
struct PlanRun {
  std::vector<json> steps;
  json sink = {{"sink", "reply"}};
  std::vector<Cell> parameters = {};
  Cells values = {};
  std::vector<int> counts = {};
  bool auto_commit = true;
  std::vector<int> plain = {};
};

constexpr EngineSettings kQuickHashes{kDefaultMemoryBytes, std::nullopt, std::nullopt, 10};

// CREATE TABLE (id INTEGER PRIMARY KEY, score INTEGER), with no rows.
class ScoresEngine {
 public:
  explicit ScoresEngine(Hardware* hardware = nullptr);
  ScoresEngine(const ScoresEngine&) = delete;
  ScoresEngine& operator=(const ScoresEngine&) = delete;
  ~ScoresEngine();

  // It has shown the key.
  std::unique_ptr<Client> Connect(uint64_t session);
  // Another of the same shape.
  void CreateTable(bool keyed = true);
  // These leave `schema_version` as it was. An alteration's lists are empty unless it has them.
  void Alter(const json& alteration, const Words& secrets = {}) const;
  void SetOptions(int table, const char* protection, bool requires_padded) const;

  // With `password`, and the privileges on the first table.
  void AddUser(const std::string& name, Privileges privileges) const;
  std::unique_ptr<Client> LogIn(const std::string& name, uint64_t session);

  Parcel Request(const PlanRun& run) const;
  std::string Result(Client& by, const PlanRun& run) const;
  // The live rows.
  Cells Query(const PlanRun& run);
  static PlanRun Inserting(const Cells& rows, bool auto_commit = true);

  const Words key = Secret(0x5EC2E7);
  const Words password = Secret(0x9A55);
  RelayHost host;
  Engine engine;
  std::unique_ptr<Client> client;
  json schema_version;

 private:
  std::thread lent_{[this] { engine.LendThread(); }};
};

class SessionTest : public testing::Test, public ScoresEngine {};

}  // namespace tacit
