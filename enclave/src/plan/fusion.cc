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

}  // namespace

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
  return fusion;
}

}  // namespace tacit
