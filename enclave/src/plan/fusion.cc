#include "plan/fusion.h"

#include <algorithm>
#include <optional>
#include <variant>

namespace tacit {
namespace {

// A projection that draws on a sequence or a default needs its rows whole, and a plain step must
// drop its dead ones.
std::optional<Stage> StageOf(const Step& step) {
  if (step.plain) return std::nullopt;
  if (const auto* filter = std::get_if<FilterStep>(&step.operation)) return &filter->condition;
  const auto* project = std::get_if<ProjectStep>(&step.operation);
  const auto draws = [](const Expr& expr) { return !GeneratedCalls(expr).empty(); };
  if (project == nullptr ||
      std::any_of(project->expressions.begin(), project->expressions.end(), draws)) {
    return std::nullopt;
  }
  return &project->expressions;
}

// A projection that computes from the columns which its filter reads need not read them again.
void FuseFilter(const Plan& plan, const std::vector<size_t>& uses, size_t step, Fusion& fusion) {
  const auto* project = std::get_if<ProjectStep>(&plan.steps[step].operation);
  if (project == nullptr || fusion.absorbed.count(step) != 0) return;
  const size_t below = plan.steps[step].inputs.front();
  const auto* filter = std::get_if<FilterStep>(&plan.steps[below].operation);
  if (filter == nullptr || uses[below] != 1) return;
  std::set<size_t> computed_from;
  for (const Expr& expr : project->expressions) {
    if (expr.kind == Expr::Kind::kCall) AddColumns(expr, computed_from);
  }
  if (computed_from.empty() || !StageOf(plan.steps[step]) || !StageOf(plan.steps[below])) return;
  std::set<size_t> tested;
  AddColumns(filter->condition, tested);
  if (std::includes(tested.begin(), tested.end(), computed_from.begin(), computed_from.end())) {
    fusion.stages[step] = {&filter->condition};
    fusion.absorbed.insert(below);
  }
}

}  // namespace

bool RepeatsProbe(const Plan& plan, const Step& step) {
  const auto* filter = std::get_if<FilterStep>(&step.operation);
  if (filter == nullptr || filter->condition.kind != Expr::Kind::kCall ||
      filter->condition.op != Operator::kEqual) {
    return false;
  }
  const Step& below = plan.steps[step.inputs.front()];
  const auto* probe = std::get_if<ProbeStep>(&below.operation);
  if (probe == nullptr || probe->key.size() != 1) return false;
  const auto* keys = std::get_if<ProjectStep>(&plan.steps[below.inputs.front()].operation);
  const Expr& column = filter->condition.arguments.front();
  const Expr& value = filter->condition.arguments.back();
  if (keys == nullptr || column.kind != Expr::Kind::kColumn ||
      column.index >= probe->scan.columns.size()) {
    return false;
  }
  const Expr& sought = keys->expressions[probe->input_key.front()];
  return probe->scan.columns[column.index] == probe->key.front() &&
         value.kind == Expr::Kind::kParameter && sought.kind == value.kind &&
         sought.index == value.index && value.type == column.type;
}

bool IsRowwise(const Step& step) { return StageOf(step).has_value(); }

std::vector<size_t> UsesOf(const Plan& plan) {
  std::vector<size_t> uses(plan.steps.size());
  for (const Step& step : plan.steps) {
    for (const size_t input : step.inputs) ++uses[input];
  }
  return uses;
}

Fusion FusionOf(const Plan& plan, const std::vector<size_t>& uses) {
  Fusion fusion;
  for (size_t i = 0; i < plan.steps.size(); ++i) {
    const auto* spec = std::get_if<AggregateSpec>(&plan.steps[i].operation);
    if (spec == nullptr || spec->grouping != Grouping::kFused || !IsFusable(*spec) ||
        plan.steps[i].plain) {
      continue;
    }
    std::vector<Stage>& stages = fusion.stages[i];
    for (size_t below = plan.steps[i].inputs.front(); uses[below] == 1;
         below = plan.steps[below].inputs.front()) {
      const std::optional<Stage> stage = StageOf(plan.steps[below]);
      if (!stage) break;
      stages.push_back(*stage);
      fusion.absorbed.insert(below);
    }
    std::reverse(stages.begin(), stages.end());
  }
  for (size_t i = 0; i < plan.steps.size(); ++i) {
    FuseFilter(plan, uses, i, fusion);
    const auto* limit = std::get_if<LimitStep>(&plan.steps[i].operation);
    if (limit != nullptr && uses[plan.steps[i].inputs.front()] == 1) {
      fusion.limits[plan.steps[i].inputs.front()] = limit;
    }
  }
  return fusion;
}

}  // namespace tacit
