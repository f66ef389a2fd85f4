#include "plan/plan.h"

namespace tacit {

std::vector<const Expr*> ExpressionsOf(const Step& step) {
  std::vector<const Expr*> expressions;
  const auto add = [&](const auto& operation) {
    using Operation = std::decay_t<decltype(operation)>;
    if constexpr (kIsAmong<Operation, ProjectStep>) {
      for (const Expr& expr : operation.expressions) expressions.push_back(&expr);
    } else if constexpr (kIsAmong<Operation, FilterStep, JoinSpec>) {
      if (const Expr* condition = ConditionOf(step)) expressions.push_back(condition);
    } else {
      static_assert(
          kIsAmong<Operation, ScanStep, ProbeStep, RangeStep, SearchStep, ValuesStep, OneRowStep,
                   CompactStep, SortStep, LimitStep, AggregateSpec, UnionStep, SweepStep>);
    }
  };
  std::visit(add, step.operation);
  return expressions;
}

}  // namespace tacit
