#include "plan/execute.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "expressions/evaluate.h"
#include "operators/compact.h"
#include "operators/select.h"
#include "operators/sort.h"
#include "operators/top_rows.h"
#include "operators/union.h"
#include "plain/aggregate.h"
#include "plain/find.h"
#include "plain/gather.h"
#include "plain/join.h"
#include "plain/scan.h"
#include "plain/sort.h"
#include "plan/fusion.h"
#include "platform/error.h"

namespace tacit {
namespace {

// As much of the input's order as the expressions pass through unchanged.
std::vector<SortKey> ProjectOrder(const Relation& input, const std::vector<Expr>& expressions) {
  std::vector<SortKey> order;
  for (SortKey key : input.order) {
    const auto found = std::find_if(expressions.begin(), expressions.end(), [&](const Expr& expr) {
      return expr.kind == Expr::Kind::kColumn && expr.index == key.column;
    });
    if (found == expressions.end()) break;
    key.column = static_cast<size_t>(found - expressions.begin());
    order.push_back(key);
  }
  return order;
}

size_t WordsInRow(const Relation& rows) {
  size_t words = 0;
  for (const Column& column : rows.columns) words += column.words.size();
  return words;
}

std::optional<uint64_t> CountAt(const Arguments& arguments, std::optional<size_t> position) {
  if (!position) return std::nullopt;
  RequireWellFormed(*position < arguments.counts.size(), "a limit names a missing count");
  return arguments.counts[*position];
}

Relation Filtered(Context& context, const Relation& rows, const Relation& parameters,
                  const FilterStep& step) {
  return WithLive(rows, EvaluateCondition(context, rows, parameters, step.condition));
}

Relation Projected(const Relation& rows, std::vector<Column> columns, const ProjectStep& step) {
  return {std::move(columns), rows.live, rows.dense, ProjectOrder(rows, step.expressions)};
}

struct StepRunner {
  Relation operator()(const ScanStep& step) const { return tables.Read(step); }

  Relation operator()(const ProbeStep& step) const { return tables.Find(step.scan, Sought(step)); }

  Relation operator()(const RangeStep& step) const { return tables.Find(step.scan, Sought(step)); }

  // No dictionary can be searched obliviously.
  Relation operator()(const SearchStep& step) const { return tables.Read(step.scan); }

  KeyProbe Sought(const ProbeStep& step) const {
    return {step.key, SelectColumns(inputs.front(), step.input_key), Wanted::kAll, step.paths};
  }

  KeyRange Sought(const RangeStep& step) const {
    std::optional<uint64_t> rows = ReachOf(step.limit, arguments);
    if (step.is_result && context.padding() && context.padding()->max_result_rows != 0) {
      rows = context.padding()->max_result_rows + 1;
    }
    return {step.shape, inputs.front(), rows, step.paths};
  }

  Relation operator()(const ValuesStep& step) const {
    RequireWellFormed(step.index < arguments.values.size(), "a step names missing values");
    const Relation& rows = arguments.values[step.index];
    const auto has_type = [](const Column& column, const Type& type) {
      return column.type == type;
    };
    RequireWellFormed(std::equal(rows.columns.begin(), rows.columns.end(), step.types.begin(),
                                 step.types.end(), has_type),
                      "values lack the types that the plan gives them");
    return rows;
  }

  Relation operator()(const OneRowStep&) const { return DenseRelation(context.pool(), 1, {}); }

  Relation operator()(const FilterStep& step) const {
    return Filtered(context, inputs.front(), arguments.parameters, step);
  }

  Relation operator()(const ProjectStep& step) const {
    const Relation& rows = inputs.front();
    if (stages != nullptr) {
      Relation kept = EvaluateWhere(context, rows, arguments.parameters, step.expressions,
                                    *std::get<const Expr*>(stages->front()));
      kept.order = ProjectOrder(rows, step.expressions);
      return kept;
    }
    return Projected(rows, tables.Compute(context, rows, arguments.parameters, step.expressions),
                     step);
  }

  Relation operator()(const CompactStep& step) const {
    return Select(context, inputs.front(), step.methods);
  }

  Relation operator()(const SortStep& step) const {
    if (limit == nullptr) return Sort(context, inputs.front(), step.keys);
    return TopRows(context, inputs.front(), step.keys,
                   ReachOf(*limit, arguments).value_or(kMaxSlots));
  }

  Relation operator()(const LimitStep& step) const {
    return Limit(context, inputs.front(), OffsetOf(step, arguments),
                 CountAt(arguments, step.count));
  }

  Relation operator()(const AggregateSpec& spec) const {
    if (stages == nullptr) return Aggregate(context, inputs.front(), spec);
    return FusedAggregate(context, inputs.front(), arguments.parameters, *stages, spec);
  }

  Relation operator()(const JoinSpec& spec) const {
    return Join(context, inputs.front(), inputs.back(), arguments.parameters, spec);
  }

  Relation operator()(const SweepStep& step) const {
    const Relation& rows = inputs.front();
    return step.run(context, Sort(context, rows, OrderOfWindow(rows, step.partition, step.order)));
  }

  Relation operator()(const UnionStep&) const {
    RequireUnionFits(inputs);
    return Union(context, inputs);
  }

  Context& context;
  const Arguments& arguments;
  TableReader& tables;
  std::vector<Relation> inputs;
  const std::vector<Stage>* stages;  // Null unless the step does the work of others too.
  const LimitStep* limit;            // Null unless only a limit reads the step.
};

// A step that has no plain operator of its own runs the oblivious one.
struct PlainRunner {
  template <typename Operation>
  Relation operator()(const Operation& operation) const {
    return oblivious(operation);
  }

  Relation operator()(const ScanStep& step) const {
    return oblivious.tables.ReadPlainly(
        step.table, [&](const Table& table) { return plain::Scan(context, table, step.columns); });
  }

  Relation operator()(const ProbeStep& step) const { return Find(step); }

  Relation operator()(const RangeStep& step) const { return Find(step); }

  Relation operator()(const SearchStep& step) const {
    return oblivious.tables.ReadPlainly(step.scan.table, [&](const Table& table) {
      return plain::Search(context, table, step.shape, inputs.front(), step.scan.columns);
    });
  }

  Relation operator()(const CompactStep&) const { return inputs.front(); }

  Relation operator()(const SortStep& step) const {
    return plain::Sort(context, inputs.front(), step.keys);
  }

  Relation operator()(const LimitStep& step) const {
    return plain::Limit(context, inputs.front(), OffsetOf(step, oblivious.arguments),
                        CountAt(oblivious.arguments, step.count));
  }

  Relation operator()(const AggregateSpec& spec) const {
    return plain::Aggregate(context, inputs.front(), spec);
  }

  Relation operator()(const JoinSpec& spec) const {
    return plain::Join(context, inputs.front(), inputs.back(), oblivious.arguments.parameters,
                       spec);
  }

  template <typename Search>
  Relation Find(const Search& step) const {
    return oblivious.tables.ReadPlainly(step.scan.table, [&](const Table& table) {
      return plain::Find(context, table, oblivious.Sought(step), step.scan.columns);
    });
  }

  const StepRunner& oblivious;
  Context& context = oblivious.context;
  const std::vector<Relation>& inputs = oblivious.inputs;
};

// No plain step has an effect but its faults, and those are the same if it runs again.
Relation RunPlainly(const StepRunner& runner, const Step& step) {
  Context& context = runner.context;
  Relation rows;
  try {
    rows = plain::DropDead(context, std::visit(PlainRunner{runner}, step.operation));
  } catch (const OverBudget&) {
    context.NoteMethod("oblivious for want of memory");
    rows = std::visit(runner, step.operation);
  }
  context.Reveal(SecretCount(rows.slots()), Reason::kEncryptedAccess);
  return rows;
}

// Nothing unless the step only picks among its input's columns. Those can then be moved, where
// Evaluate would copy the handle of each plane.
std::optional<std::vector<size_t>> PickedBy(const Step& step, const StepRunner& runner) {
  const auto* project = std::get_if<ProjectStep>(&step.operation);
  if (project == nullptr || runner.stages != nullptr) return std::nullopt;
  const std::vector<Column>& columns = runner.inputs.front().columns;
  std::vector<size_t> picked;
  picked.reserve(project->expressions.size());
  for (const Expr& expr : project->expressions) {
    if (expr.kind != Expr::Kind::kColumn || expr.index >= columns.size() ||
        !(columns[expr.index].type == expr.type)) {
      return std::nullopt;
    }
    picked.push_back(expr.index);
  }
  return picked;
}

Relation Run(StepRunner runner, const Step& step) {
  if (step.plain) return RunPlainly(runner, step);
  const std::optional<std::vector<size_t>> picked = PickedBy(step, runner);
  return picked ? SelectColumns(std::move(runner.inputs.front()), *picked)
                : std::visit(runner, step.operation);
}

}  // namespace

Relation RunStep(Context& context, const Step& step, std::vector<Relation> inputs,
                 const Arguments& arguments, TableReader& tables, const LimitStep* limit) {
  return Run({context, arguments, tables, std::move(inputs), nullptr, limit}, step);
}

Relation RunRowwise(Context& context, const Step& step, const Relation& rows,
                    const Relation& parameters) {
  const auto* project = std::get_if<ProjectStep>(&step.operation);
  if (project == nullptr)
    return Filtered(context, rows, parameters, std::get<FilterStep>(step.operation));
  return Projected(rows, Evaluate(context, rows, parameters, project->expressions), *project);
}

uint64_t OffsetOf(const LimitStep& step, const Arguments& arguments) {
  return CountAt(arguments, step.offset).value_or(0);
}

std::optional<uint64_t> ReachOf(const LimitStep& step, const Arguments& arguments) {
  const std::optional<uint64_t> count = CountAt(arguments, step.count);
  return count ? std::optional(*count + OffsetOf(step, arguments)) : std::nullopt;
}

Relation Execute(Context& context, const Plan& plan, const Arguments& arguments,
                 TableReader& tables) {
  std::vector<size_t> uses_left = UsesOf(plan);
  const Fusion fusion = FusionOf(plan, uses_left);
  std::vector<Relation> results(plan.steps.size());
  size_t held_words = 0;  // In one row of each result that is still kept.
  context.ReportStep(kNoStep, 0);
  for (size_t i = 0; i < plan.steps.size(); ++i) {
    context.RequireNotCanceled();
    size_t input_words = 0;
    StepRunner runner{context, arguments, tables, {}, fusion.StagesOf(i), fusion.LimitOf(i)};
    for (const size_t input : plan.steps[i].inputs) {
      const size_t words = WordsInRow(results[input]);
      RequireRowFits(input_words += words);
      const bool is_last_use = --uses_left[input] == 0;
      runner.inputs.push_back(is_last_use ? std::exchange(results[input], {}) : results[input]);
      if (is_last_use) held_words -= words;
    }
    context.set_step(static_cast<int>(i));
    const bool is_needless =
        fusion.absorbed.count(i) != 0 || (!runner.inputs.empty() && runner.inputs.front().exact &&
                                          RepeatsProbe(plan, plan.steps[i]));
    results[i] =
        is_needless ? std::move(runner.inputs.front()) : Run(std::move(runner), plan.steps[i]);
    RequireRowFits(held_words += WordsInRow(results[i]));
    context.ReportStep(static_cast<int>(i), results[i].slots());
  }
  context.set_step(kNoStep);
  return std::move(results.back());
}

}  // namespace tacit
