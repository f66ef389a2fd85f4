#include "cluster/jobs.h"

#include "cluster/shape.h"
#include "plan/parse.h"

namespace tacit::cluster {

json TypeOf(const char* kind) { return {{"kind", kind}, {"precision", 0}, {"scale", 0}}; }

json ColumnAt(int index, const char* kind) {
  return {{"expr", "column"}, {"index", index}, {"type", TypeOf(kind)}};
}

json Call(const char* op, const std::vector<json>& arguments, const char* kind) {
  return {{"expr", "call"}, {"operator", op}, {"arguments", arguments}, {"type", TypeOf(kind)}};
}

json IsBelow(int column, int value) {
  const json bound{{"expr", "constant"}, {"value", value}, {"type", TypeOf("INTEGER")}};
  return Call("LESS", {ColumnAt(column), bound}, "BOOLEAN");
}

Rows Skewed(size_t rows, size_t first_zero, size_t zeros) {
  Rows table;
  for (size_t i = 0; i < rows; ++i) {
    const bool is_zero = i >= first_zero && i < first_zero + zeros;
    table.push_back({Exact(i), std::string("a"), Exact{is_zero ? 0 : 1}});
  }
  return table;
}

json Scan(int table) {
  return {{"step", "scan"}, {"table", kFirstTableId + table}, {"columns", {0, 1, 2}}};
}

json FilterOn(int input, const json& condition) {
  return {{"step", "filter"}, {"input", input}, {"condition", condition}};
}

json CompactOf(int input) { return {{"step", "compact"}, {"input", input}}; }

json SortBy(int input, const std::vector<int>& columns, bool descending) {
  json keys = json::array();
  for (const int column : columns) {
    keys.push_back({{"column", column}, {"descending", descending}, {"nullsFirst", descending}});
  }
  return {{"step", "sort"}, {"input", input}, {"keys", keys}};
}

json AggregateCallOf(const char* function, int column, const char* kind, bool distinct) {
  return {
      {"function", function}, {"column", column}, {"distinct", distinct}, {"type", TypeOf(kind)}};
}

json GroupBy(int input, const std::vector<int>& keys, const std::vector<json>& calls,
             const char* grouping) {
  return {{"step", "aggregate"},
          {"input", input},
          {"keys", keys},
          {"calls", calls},
          {"grouping", grouping}};
}

json JoinOn(const char* kind, const std::vector<int>& keys, bool unique,
            const std::optional<json>& residual) {
  json pairs = json::array();
  for (const int key : keys)
    pairs.push_back({{"left", key}, {"right", key}, {"nullsEqual", key == 1}});
  const json always{{"expr", "constant"}, {"value", 1}, {"type", TypeOf("BOOLEAN")}};
  return {{"step", "join"},
          {"left", 0},
          {"right", 1},
          {"kind", kind},
          {"keys", pairs},
          {"carry", {1, 2}},
          {"residual", residual.value_or(always)},
          {"rightUnique", unique},
          {"lookup", "CHEAPEST"}};
}

Jobs::Jobs(Hardware* server_hardware, Hardware* workers_hardware)
    : TestMachine({SupportedIsas().back(), true}, 0),
      cluster(workers_hardware),
      coordinator_(server_hardware) {}

Shapes Jobs::ShapesOf(size_t variety) {
  return {{kBigint, true, variety}, {kText, true, 3}, {kInteger, true, 40}};
}

void Jobs::AddTable(const Rows& rows, bool dead_rows, const std::vector<SortKey>& order) {
  tables.push_back(ToRelation(*this, random, ShapesOf(1), rows, dead_rows));
  tables.back().order = order;
}

Outcome Jobs::Alone(const Steps& steps) { return Run(steps, false); }

Outcome Jobs::Spread(const Steps& steps) { return Run(steps, true); }

Outcome Jobs::ExpectAlike(const Steps& steps, bool in_order) {
  const Outcome alone = Alone(steps);
  Outcome spread = Spread(steps);
  EXPECT_EQ(spread.faults, alone.faults);
  EXPECT_EQ(spread.slots, alone.slots);
  if (alone.faults != 0) return spread;
  EXPECT_EQ(spread.revealed, alone.revealed);
  EXPECT_TRUE(in_order ? spread.rows == alone.rows : Sorted(spread.rows) == Sorted(alone.rows));
  return spread;
}

Outcome Jobs::Run(const Steps& steps, bool spread) {
  json text{{"schemaVersion", 0}, {"steps", steps}, {"sink", {{"sink", "reply"}}}};
  if (spread)
    text["distribution"] = {{"cores", 2}, {"partitionBytes", partition_bytes}, {"forced", forced}};
  const Plan plan = ParsePlan(Json::Parse(text.dump()));
  Context context({spread ? cluster : host, pool, workers, machine.isa}, &canceled);
  context.set_padding(padding);
  std::set<std::string> methods;
  context.set_watcher(
      [&](const StepReport& step) { methods.insert(step.methods.begin(), step.methods.end()); });
  const Arguments arguments{DenseRelation(pool, 1, {}), {}, counts};
  const Relation rows = spread ? coordinator_.Execute(context, plan, arguments, *this, policy)
                               : Execute(context, plan, arguments, *this);
  Outcome outcome{{},
                  rows.slots(),
                  Unmarked(context.faults().secret_bits()),
                  {},
                  BytesOf(rows, rows.slots()),
                  methods};
  if (outcome.faults == 0) outcome.rows = LiveRows(rows);
  for (const Revealed& each : context.revealed()) {
    outcome.revealed.insert(
        outcome.revealed.end(),
        {static_cast<uint64_t>(each.step), static_cast<uint64_t>(each.reason), each.value});
  }
  return outcome;
}

std::optional<Edition> Jobs::EditionOf(TableId table) const {
  const auto found = editions.find(table - kFirstTableId);
  return found == editions.end() ? std::nullopt : std::optional(found->second);
}

Relation Jobs::Read(const ScanStep& scan) {
  return SelectColumns(tables.at(scan.table - kFirstTableId), scan.columns);
}

}  // namespace tacit::cluster
