#include "plan/needs.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <variant>

#include "operators/keys.h"

namespace tacit {
namespace {

// For each column of a step, the stored column that it repeats, or none if it depends on no row.
using Origins = std::vector<std::optional<size_t>>;

bool ReadsColumns(const Expr& expr) {
  return expr.kind == Expr::Kind::kColumn ||
         std::any_of(expr.arguments.begin(), expr.arguments.end(), ReadsColumns);
}

// Nothing if the projection computes from a column.
std::optional<Origins> Follow(const ProjectStep& project, const Origins& input) {
  Origins origins;
  for (const Expr& expr : project.expressions) {
    if (expr.kind == Expr::Kind::kColumn && expr.index < input.size()) {
      origins.push_back(input[expr.index]);
    } else if (ReadsColumns(expr)) {
      return std::nullopt;
    } else {
      origins.emplace_back();
    }
  }
  return origins;
}

// Nothing unless the plan hands every row of its own table to the sink, and looks at none.
std::optional<Origins> OriginsAtSink(const Plan& plan) {
  const auto* scan = std::get_if<ScanStep>(&plan.steps.front().operation);
  if (scan == nullptr || scan->table != plan.sink.table) return std::nullopt;
  std::optional<Origins> origins = Origins(scan->columns.begin(), scan->columns.end());
  for (size_t i = 1; origins && i < plan.steps.size(); ++i) {
    const Step& step = plan.steps[i];
    if (step.inputs != std::vector{i - 1}) return std::nullopt;
    if (const auto* project = std::get_if<ProjectStep>(&step.operation)) {
      origins = Follow(*project, *origins);
    } else if (!std::holds_alternative<CompactStep>(step.operation)) {
      return std::nullopt;
    }
  }
  return origins;
}

// Any other UPDATE or DELETE could test a guess at a row, by its count or by whether it fails.
bool IsBlindWrite(const Plan& plan, const std::vector<size_t>& written_key) {
  const std::optional<Origins> origins = OriginsAtSink(plan);
  if (!origins) return false;
  if (plan.sink.kind == Sink::Kind::kDelete) {
    return *origins == Origins(written_key.begin(), written_key.end());
  }
  const size_t assigned = std::min(plan.sink.assigned.size(), origins->size());
  const std::vector<size_t> old_row = ColumnRange(0, origins->size() - assigned);
  Origins blind(old_row.begin(), old_row.end());
  blind.resize(origins->size());
  return *origins == blind;
}

// What a default draws needs no privilege.
void AddSequences(const Expr& expr, Needs& needs) {
  for (const Expr* call : GeneratedCalls(expr)) {
    if (call->op == Operator::kDefault || SubjectOf(*call) == 0) continue;
    needs[SubjectOf(*call)] |= call->op == Operator::kCurrval   ? kMayCallCurrval
                               : call->op == Operator::kNextval ? kMayCallNextval
                                                                : kMayUpdate;
  }
}

Needs SequenceNeeds(const Plan& plan) {
  Needs needs;
  for (const Step& step : plan.steps) {
    for (const Expr* expr : ExpressionsOf(step)) AddSequences(*expr, needs);
  }
  for (const Expr& expr : plan.sink.returning) AddSequences(expr, needs);
  if (plan.sink.conflict) {
    for (const Expr& expr : plan.sink.conflict->values) AddSequences(expr, needs);
  }
  return needs;
}

}  // namespace

Needs NeedsOf(const Plan& plan, const std::vector<size_t>& written_key) {
  const Sink& sink = plan.sink;
  Needs needs = SequenceNeeds(plan);
  for (const TableId table : sink.locks.tables) needs[table] |= kMayLock;
  if (sink.kind == Sink::Kind::kInsert) {
    const bool looks = !sink.returning.empty() || (sink.conflict && !sink.conflict->key.empty());
    needs[sink.table] |=
        kMayInsert | (looks ? kMaySelect : 0) | (sink.assigned.empty() ? 0 : kMayUpdate);
  } else if (sink.kind != Sink::Kind::kReply) {
    needs[sink.table] |= sink.kind == Sink::Kind::kUpdate ? kMayUpdate : kMayDelete;
    if (sink.returning.empty() && IsBlindWrite(plan, written_key)) return needs;
    needs[sink.table] |= kMaySelect;
  }
  for (const Step& step : plan.steps) {
    if (const ScanStep* scan = TableReadBy(step)) needs[scan->table] |= kMaySelect;
  }
  return needs;
}

}  // namespace tacit
