// Requests that no driver would send. Each gets an error, and the engine goes on.

#include <set>

#include "session/session_fixture.h"

namespace tacit {
namespace {

class MalformedTest : public SessionTest {
 protected:
  MalformedTest() { Result(*client, Inserting({{1, 10}})); }

  void TearDown() override {
    client = Connect(9);
    EXPECT_EQ(Query({{ScanAll()}}), (Cells{{1, 10}}));
  }
};

TEST_F(MalformedTest, AHeaderThatIsNoRequestLeavesTheConnectionUsable) {
  for (const char* header : {"", "{", "[]", "{}", "\xFF", R"({"type": 1})", R"({"type": "what"})",
                             R"({"type": "hello", "version": 2})", R"({"type": "execute"})",
                             R"({"type": "open", "create": true})", R"({"type": 1e999})"}) {
    EXPECT_EQ(client->SendText(header).at(0).header["state"], "08P01") << header;
  }
  EXPECT_EQ(client->Result({{"type", "ping"}}, {1}), "08P01");
  EXPECT_EQ(client->Result({{"type", "ping"}}), "done");
}

TEST_F(MalformedTest, ImpossibleLengthsEndTheConnectionWithAnError) {
  EXPECT_EQ(client->SendBytes(Lengths(2, kMaxBodyBytes + 4)).at(0).header["state"], "54000");
  EXPECT_FALSE(client->connected);
  EXPECT_EQ(Connect(2)->SendBytes(Lengths(2, 3)).at(0).header["state"], "08P01");
  EXPECT_EQ(Client(engine, host, 3).SendBytes(Lengths(kMaxHeaderBytes, 0)).at(0).header["state"],
            "08P01");
}

TEST_F(MalformedTest, BytesThatAreNotTlsEndTheConnection) {
  const std::string noise = "GET / HTTP/1.1\r\n\r\n";
  EXPECT_FALSE(engine.Receive(1, noise.data(), noise.size()));
  EXPECT_FALSE(engine.Receive(1, noise.data(), 0));
  EXPECT_FALSE(engine.Receive(404, noise.data(), noise.size()));
}

TEST_F(MalformedTest, ABodyMustBeAsLongAsItsHeaderSays) {
  auto [header, body] = Request(Inserting({{2, 2}}));
  body.pop_back();
  EXPECT_EQ(client->Result(header, body), "08P01");
  body.resize(body.size() + 2);
  EXPECT_EQ(client->Result(header, body), "08P01");
}

TEST_F(MalformedTest, DeepNestingIsRefusedBeforeItCanExhaustTheStack) {
  json condition = Call("IS_NULL", {ColumnAt(0)}, "BOOLEAN");
  for (size_t depth = 2; depth < kMaxExpressionDepth; ++depth) {
    json outer = Call("NOT", {}, "BOOLEAN");
    outer["arguments"].push_back(std::move(condition));
    condition = std::move(outer);
  }
  EXPECT_EQ(Result(*client, {{ScanAll(), FilterOn(0, condition)}}), "done");
  EXPECT_EQ(Result(*client, {{ScanAll(), FilterOn(0, Call("NOT", {condition}, "BOOLEAN"))}}),
            "54001");
}

// A distributed plan is written out again for the workers, unknown fields and all.
TEST_F(MalformedTest, DeepNestingIsRefusedInAFieldThatTheEngineIgnores) {
  json header = Request({{ScanAll()}}).header;
  header["plan"]["distribution"] = {{"cores", 2}, {"partitionBytes", 1024}, {"forced", false}};
  header["plan"]["unknown"] = "here";
  std::string text = header.dump();
  constexpr size_t kLevels = 500000;
  text.replace(text.find("\"here\""), 6, std::string(kLevels, '[') + std::string(kLevels, ']'));
  EXPECT_EQ(client->SendText(text).at(0).header["state"], "54001");
}

TEST_F(MalformedTest, AHeaderOfTooManyValuesIsRefused) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "Slow, and a header is public";
  std::string text = R"({"type": "ping", "unknown": [0)";
  for (size_t i = 0; i < kMaxHeaderValues; ++i) text += ",0";
  EXPECT_EQ(client->SendText(text + "]}").at(0).header["state"], "54001");
}

// Above an index's probe, a filter is looked into before it is compiled.
TEST_F(MalformedTest, ACallWithoutItsArgumentsIsRefusedWhereverItIs) {
  const json indexed{{"storage", "INDEXED"},
                     {"capacity", 0},
                     {"protection", "OBLIVIOUS"},
                     {"requiresPadded", false}};
  Alter({{"table", 1}, {"options", indexed}});
  schema_version = client->Ask({{"type", "catalog"}}).header["version"];
  json probe = ScanAll();
  probe.update(
      {{"step", "probe"}, {"input", 1}, {"key", {0}}, {"inputKey", {0}}, {"paths", {"INDEX"}}});
  const auto filtered_by = [&](const std::vector<json>& arguments) {
    const json keys{{"step", "project"}, {"input", 0}, {"expressions", {Parameter(0)}}};
    return Result(
        *client,
        {{{{"step", "oneRow"}}, keys, probe, FilterOn(2, Call("EQUAL", arguments, "BOOLEAN"))},
         {{"sink", "reply"}},
         {1}});
  };
  EXPECT_EQ(filtered_by({ColumnAt(0), Parameter(0)}), "done");
  EXPECT_EQ(filtered_by({}), "08P01");
  EXPECT_EQ(filtered_by({ColumnAt(0), ColumnAt(0), Parameter(0)}), "08P01");
}

TEST_F(MalformedTest, ManyUsesOfOneWideValueAreRefusedBeforeTheyTakeLong) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "Slow, and it depends on widths alone";
  constexpr size_t kWords = kMaxTextBytes / sizeof(Word);
  const json text = TypeNamed("TEXT");
  const auto testing_it = [&](size_t times) {
    const json test =
        Call("IS_NULL", {{{"expr", "column"}, {"index", 0}, {"type", text}}}, "BOOLEAN");
    const json values{{"step", "values"}, {"index", 0}, {"types", {text}}};
    json header =
        Request({{values, FilterOn(0, Call("OR", std::vector(times, test), "BOOLEAN"))}}).header;
    header["values"][0] = {{"count", 0},
                           {"columns", {{{"type", text}, {"nullable", false}, {"words", kWords}}}}};
    return client->Result(header);
  };
  EXPECT_EQ(testing_it(2), "done");
  EXPECT_EQ(testing_it(kMaxCircuitWork / kWords + 1), "54001");
}

TEST_F(MalformedTest, ManyStepsOfManyColumnsAreRefusedBeforeTheirSensitivityIsTraced) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "Slow, and a plan is public";
  SetOptions(1, "ENCRYPTED", false);
  schema_version = client->Ask({{"type", "catalog"}}).header["version"];
  PlanRun run{{ScanAll()}};
  run.plain = {0};
  run.steps[0]["columns"] = std::vector(kMaxListLength, 0);
  run.steps.resize(2 + kMaxTracedColumns / kMaxListLength, {{"step", "compact"}, {"input", 0}});
  run.steps.push_back(run.steps.back());
  EXPECT_EQ(Result(*client, run), "54001");
}

TEST_F(MalformedTest, CopiesOfAWideColumnAreRefusedBeforeTheyFillTheMemory) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "Slow, and it depends on widths alone";
  constexpr size_t kWords = kMaxTextBytes / sizeof(Word);
  constexpr size_t kCopies = kMaxRowWords / kWords + 1;
  const json text = TypeNamed("TEXT");
  const auto leaf = [&](const char* kind) {
    return json{{"expr", kind}, {"index", 0}, {"type", text}};
  };
  const auto project = [](int input, const json& expr, size_t copies) {
    return json{{"step", "project"}, {"input", input}, {"expressions", std::vector(copies, expr)}};
  };
  const auto aggregate = [&](size_t keys, size_t calls) {
    const json call{{"function", "MAX"}, {"column", 0}, {"distinct", false}, {"type", text}};
    return json{{"step", "aggregate"},
                {"input", 1},
                {"keys", std::vector(keys, 0)},
                {"calls", std::vector(calls, call)},
                {"grouping", "SORT"}};
  };
  const auto unite = [](const std::vector<int>& inputs) {
    return json{{"step", "union"}, {"inputs", inputs}};
  };
  // Step 1 has one wide column, and step 2 a narrow one.
  const auto after_inputs = [&](std::vector<json> steps) {
    steps.insert(
        steps.begin(),
        {{{"step", "oneRow"}}, project(0, leaf("parameter"), 1), project(0, leaf("null"), 1)});
    json header = Request({steps}).header;
    header["parameters"]["columns"][0] = {{"type", text}, {"nullable", false}, {"words", kWords}};
    return client->Result(header, Words(kWords));
  };
  std::vector<int> mostly_narrow(kCopies, 2);
  mostly_narrow.back() = 1;

  EXPECT_EQ(after_inputs({project(1, leaf("column"), 2), aggregate(1, 2), unite({1, 2})}), "done");
  EXPECT_EQ(after_inputs({aggregate(2, 2)}), "08P01");
  for (const json& step :
       {project(1, leaf("column"), kCopies), project(1, leaf("parameter"), kCopies),
        aggregate(1, kCopies - 1), aggregate(0, kCopies), unite(std::vector(kCopies, 1)),
        unite(mostly_narrow)}) {
    EXPECT_EQ(after_inputs({step}), "54000");
  }
  EXPECT_EQ(after_inputs(std::vector(kCopies, project(1, leaf("column"), 1))), "54000");
}

TEST_F(MalformedTest, ATableMustBeOneThatCanBeStored) {
  const auto create = [&](const json& type, size_t columns, const std::vector<int>& primary_key) {
    return client->Result(
        {{"type", "createTable"},
         {"schemaVersion", schema_version},
         {"autoCommit", true},
         {"columns", std::vector(columns, json{{"type", type}, {"nullable", true}})},
         {"primaryKey", primary_key}},
        Words(16 * (1 + columns)));
  };
  EXPECT_EQ(create(TypeNamed("INTEGER"), 2, {2}), "08P01");
  EXPECT_EQ(create(TypeNamed("INTEGER"), 2, {0, 0}), "08P01");
  EXPECT_EQ(create(TypeNamed("VARCHAR"), 1, {}), "08P01");
  EXPECT_EQ(create(TypeNamed("DECIMAL"), 1, {}), "08P01");
  EXPECT_EQ(create(TypeNamed("INTEGER"), kMaxColumns + 1, {}), "54011");
}

// Each scalar of a request that has every kind of step is replaced in turn.
TEST_F(MalformedTest, AnyOneWrongFieldIsRefusedOrHarmless) {
  const std::vector<json> steps{
      ScanAll(),
      ValuesOf(1),
      JoinOn("INNER", 0, 0, {0}),
      FilterOn(2, Call("LESS", {ColumnAt(0), Parameter(0)}, "BOOLEAN")),
      R"({"step": "aggregate", "input": 3, "keys": [0], "grouping": "SORT", "calls": [
          {"function": "MAX", "column": 1, "distinct": false,
           "type": {"kind": "INTEGER", "precision": 0, "scale": 0}}]})"_json,
      R"({"step": "sort", "input": 4,
          "keys": [{"column": 1, "descending": true, "nullsFirst": true}]})"_json,
      {{"step", "limit"}, {"input", 5}, {"offset", -1}, {"count", 0}},
      {{"step", "union"}, {"inputs", {6, 0}}},
      {{"step", "compact"}, {"input", 7}},
      {{"step", "project"},
       {"input", 8},
       {"expressions", {ColumnAt(0), ColumnAt(1), ColumnAt(0)}}}};
  const auto [header, body] = Request({steps, SinkInto("update"), {5}, {{1}}, {3}, false});
  ASSERT_EQ(client->Result(header, body), "done");

  const json wrong = R"([null, -2, 0, 1, 2, 9, 70000, 18446744073709551615, 0.5, true, [], {},
                         "TEXT", "BIGINT", "DOUBLE", "FULL", "SUM", "LIKE", "delete"])"_json;
  const std::set<std::string> clean{"done", "stale", "08P01", "0A000"};
  const json fields = header.flatten();
  size_t trial = 0;
  for (const auto& field : fields.items()) {
    for (const json& value : wrong) {
      if (RUNNING_ON_VALGRIND && ++trial % 40 != 0) continue;
      client->Ask({{"type", "rollback"}});
      json changed = header;
      changed[json::json_pointer(field.key())] = value;
      if (changed["autoCommit"] == true) continue;
      const std::string result = client->Result(changed, body);
      ASSERT_EQ(clean.count(result), 1U) << field.key() << " = " << value << " gave " << result;
    }
  }
}

}  // namespace
}  // namespace tacit
