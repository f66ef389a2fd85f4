#include "plan/parse.h"

#include <array>
#include <limits>
#include <set>
#include <string>
#include <utility>

#include "plan/needs.h"
#include "platform/error.h"

namespace tacit {
namespace {

constexpr int64_t kMinLong = std::numeric_limits<int64_t>::min();
constexpr int64_t kMaxLong = std::numeric_limits<int64_t>::max();
constexpr int64_t kMaxInt = std::numeric_limits<int32_t>::max();
constexpr int64_t kAbsent = -1;
constexpr int64_t kResultBound = -2;

const std::initializer_list<std::string_view> kTypeNames{
    "BOOLEAN", "SMALLINT",    "INTEGER",  "BIGINT", "DECIMAL", "REAL",
    "DOUBLE",  "CHAR",        "VARCHAR",  "TEXT",   "DATE",    "TIMESTAMP",
    "TIME",    "TIMESTAMPTZ", "INTERVAL", "UUID",   "BYTEA",   "CLOCK"};

Operator ParseOperator(const Json& name) {
  const std::optional<Operator> op = OperatorNamed(name.Text());
  if (!op) name.Refuse("is not one that this engine knows");
  return *op;
}

Expr ParseExprAt(const Json& json, size_t depth) {
  if (depth > kMaxExpressionDepth) {
    throw Error(sqlstate::kTooComplex, "An expression is nested over " +
                                           std::to_string(kMaxExpressionDepth) + " levels deep");
  }
  Expr expr;
  expr.kind = json["expr"].OneOf<Expr::Kind>({"column", "parameter", "null", "constant", "call"});
  expr.type = ParseType(json["type"]);
  if (expr.kind == Expr::Kind::kColumn || expr.kind == Expr::Kind::kParameter) {
    expr.index = json["index"].Natural();
  } else if (expr.kind == Expr::Kind::kConstant) {
    expr.value = json["value"].Integer(kMinLong, kMaxLong);
  } else if (expr.kind == Expr::Kind::kCall) {
    expr.op = ParseOperator(json["operator"]);
    expr.arguments = json["arguments"].Map(
        [&](const Json& argument) { return ParseExprAt(argument, depth + 1); });
    RequireWellFormed(TakesArguments(expr.op, expr.arguments.size()), "wrong number of arguments");
  }
  return expr;
}

std::optional<size_t> ParseCountPosition(const Json& position) {
  if (position.Integer(kAbsent, kMaxInt) == kAbsent) return std::nullopt;
  return position.Natural();
}

AggregateCall ParseAggregateCall(const Json& call) {
  const auto function = call["function"].OneOf<AggregateFunction>(
      {"COUNT_ROWS", "COUNT", "SUM", "MIN", "MAX", "ANY_VALUE", "BIT_AND", "BIT_OR", "CO_MOMENT"});
  const size_t column = function == AggregateFunction::kCountRows ? 0 : call["column"].Natural();
  const size_t second = function == AggregateFunction::kCoMoment ? call["second"].Natural() : 0;
  return {function, column, call["distinct"].Boolean(), ParseType(call["type"]), second};
}

AggregateSpec ParseAggregate(const Json& step) {
  const std::vector<size_t> keys = step["keys"].Naturals();
  RequireWellFormed(std::set(keys.begin(), keys.end()).size() == keys.size(),
                    "a grouping repeats a key");
  return {keys, step["calls"].Map(ParseAggregateCall),
          step["grouping"].OneOf<Grouping>({"SORT", "FEW", "FUSED"})};
}

JoinKey ParseJoinKey(const Json& key) {
  return {key["left"].Natural(), key["right"].Natural(), key["nullsEqual"].Boolean()};
}

JoinSpec ParseJoin(const Json& step) {
  JoinSpec spec;
  spec.kind = step["kind"].OneOf<JoinKind>({"INNER", "LEFT", "FULL", "SEMI", "ANTI", "MARK"});
  spec.keys = step["keys"].Map(ParseJoinKey);
  spec.carry = step["carry"].Naturals();
  Expr residual = ParseExpr(step["residual"]);
  const bool is_true = residual.kind == Expr::Kind::kConstant &&
                       residual.type.kind == TypeKind::kBoolean && residual.value == 1;
  if (!is_true) spec.residual = std::move(residual);
  spec.right_unique = step["rightUnique"].Boolean();
  spec.method = step["lookup"].OneOf<LookupMethod>({"CHEAPEST", "ALL_PAIRS", "MERGE"});
  return spec;
}

ScanStep ParseScan(const Json& step) {
  return {ParseTableId(step["table"]), step["columns"].Naturals()};
}

LimitStep ParseLimit(const Json& step) {
  return {ParseCountPosition(step["offset"]), ParseCountPosition(step["count"])};
}

RangeEnd ParseEnd(const Json& end) {
  return end.OneOf<RangeEnd>({"OPEN", "INCLUSIVE", "EXCLUSIVE"});
}

RangeShape ParseRangeShape(const Json& shape) {
  return {shape["key"].Naturals(), shape["equalities"].Natural(), ParseEnd(shape["lower"]),
          ParseEnd(shape["upper"]), shape["descending"].Boolean()};
}

SearchStep ParseSearch(const Json& step) {
  const auto sought = step["sought"].OneOf<plain::Sought>({"ANY_OF", "RANGE", "PATTERN"});
  return {ParseScan(step),
          {step["column"].Natural(), sought, ParseEnd(step["lower"]), ParseEnd(step["upper"])}};
}

Paths ParsePaths(const Json& step) {
  if (!step.Has("paths")) return {};
  Paths paths{false, false, false};
  const std::array flags{&paths.index, &paths.continuous, &paths.scan};
  for (const Json& path : step["paths"].Elements(flags.size())) {
    *flags.at(path.OneOf<size_t>({"INDEX", "CONTINUOUS", "SCAN"})) = true;
  }
  return paths;
}

RangeStep ParseRange(const Json& step) {
  const bool is_result = step["count"].Integer(kResultBound, kMaxInt) == kResultBound;
  return {ParseScan(step), ParseRangeShape(step["shape"]),
          is_result ? LimitStep() : ParseLimit(step), ParsePaths(step), is_result};
}

CompactStep ParseCompact(const Json& step) {
  if (!step.Has("methods")) return {};
  CompactStep compact{step["methods"].Map([](const Json& method) {
    return method.OneOf<SelectMethod>({"SMALL", "LARGE", "ROUTING", "HASH", "NAIVE"});
  })};
  RequireWellFormed(!compact.methods.empty(), "a compaction has no methods");
  return compact;
}

Step ParseStep(const Json& step) {
  const std::string& kind = step["step"].Text();
  if (kind == "scan") return {{}, ParseScan(step)};
  if (kind == "values")
    return {{}, ValuesStep{step["index"].Natural(), step["types"].Map(ParseType)}};
  if (kind == "oneRow") return {{}, OneRowStep{}};
  if (kind == "join") return {{step["left"].Natural(), step["right"].Natural()}, ParseJoin(step)};
  if (kind == "union") {
    std::vector<size_t> inputs = step["inputs"].Naturals();
    RequireWellFormed(!inputs.empty(), "a union has no inputs");
    return {std::move(inputs), UnionStep{}};
  }
  const std::vector<size_t> input{step["input"].Natural()};
  if (kind == "probe") {
    return {input, ProbeStep{ParseScan(step), step["key"].Naturals(), step["inputKey"].Naturals(),
                             ParsePaths(step)}};
  }
  if (kind == "range") return {input, ParseRange(step)};
  if (kind == "search") return {input, ParseSearch(step)};
  if (kind == "filter") return {input, FilterStep{ParseExpr(step["condition"])}};
  if (kind == "project") return {input, ProjectStep{step["expressions"].Map(ParseExpr)}};
  if (kind == "compact") return {input, ParseCompact(step)};
  if (kind == "sort") return {input, SortStep{step["keys"].Map(ParseSortKey)}};
  if (kind == "aggregate") return {input, ParseAggregate(step)};
  for (const SweepKind& sweep : kSweepKinds) {
    if (kind == sweep.name) return {input, sweep.parse(step)};
  }
  if (kind != "limit") step["step"].Refuse("is not one that this engine knows");
  return {input, ParseLimit(step)};
}

Distribution ParseDistribution(const Json& plan) {
  const Json json = plan["distribution"];
  return {
      static_cast<size_t>(json["cores"].Integer(1, kMaxInt)),
      static_cast<size_t>(json["partitionBytes"].Integer(kMinPartitionBytes, kMaxPartitionBytes)),
      json["forced"].Boolean(), plan.Dump()};
}

}  // namespace

Plan ParsePlan(const Json& json) {
  Plan plan{ParseSchemaVersion(json), {}, ParseSink(json["sink"])};
  for (const Json& element : json["steps"].Elements(kMaxPlanSteps)) {
    Step step = ParseStep(element);
    for (const size_t input : step.inputs) {
      RequireWellFormed(input < plan.steps.size(), "a step comes before its input");
    }
    const Expr* condition = ConditionOf(step);
    plan.tests_drawn_values |= condition != nullptr && !GeneratedCalls(*condition).empty();
    plan.steps.push_back(std::move(step));
  }
  RequireWellFormed(!plan.steps.empty(), "a plan has no steps");
  if (json.Has("plain")) {
    for (const Json& step : json["plain"].Elements(kMaxPlanSteps)) {
      plan.steps[step.Natural(plan.steps.size() - 1)].plain = true;
    }
  }
  if (json.Has("distribution")) plan.distribution = ParseDistribution(json);
  for (const auto& [id, privileges] : NeedsOf(plan, {})) plan.named.push_back(id);
  return plan;
}

Expr ParseExpr(const Json& json) { return ParseExprAt(json, 1); }

Type ParseType(const Json& json) {
  Type type{json["kind"].OneOf<TypeKind>(kTypeNames)};
  type.precision = static_cast<uint32_t>(json["precision"].Integer(0, kMaxInt));
  type.scale = static_cast<uint32_t>(json["scale"].Natural());
  if (!type.is_valid()) json.Refuse("has a precision or a scale that its kind cannot have");
  return type;
}

SortKey ParseSortKey(const Json& key) {
  return {key["column"].Natural(), key["descending"].Boolean(), key["nullsFirst"].Boolean()};
}

TableId ParseTableId(const Json& id) {
  return static_cast<TableId>(id.Integer(kFirstTableId, kMaxInt));
}

uint64_t ParseSchemaVersion(const Json& holder) {
  return static_cast<uint64_t>(holder["schemaVersion"].Integer(kMinLong, kMaxLong));
}

std::string_view NameOf(TypeKind kind) { return kTypeNames.begin()[static_cast<size_t>(kind)]; }

}  // namespace tacit
