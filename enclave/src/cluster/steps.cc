#include "cluster/steps.h"

#include <algorithm>
#include <optional>
#include <set>
#include <variant>

#include "cluster/aggregate.h"
#include "cluster/compact.h"
#include "cluster/join.h"
#include "cluster/shape.h"
#include "cluster/sort.h"
#include "cluster/window.h"
#include "plan/fusion.h"

namespace tacit::cluster {
namespace {

// Each gives nothing if the step is for the server.
struct SpreadRunner {
  using Result = std::optional<Shards>;

  template <typename Operation>
  Result operator()(const Operation& /*operation*/) const {
    if (!IsRowwise(step)) return std::nullopt;
    const RowWork run = [&own = step](const Task& task, const std::vector<Relation>& rows) {
      return RunRowwise(task.context, own, rows.front(), task.parameters);
    };
    return Map(job, inputs, run, Effort::kLight);
  }

  Result operator()(const CompactStep& compact) const {
    return Select(job, inputs.front(), compact.methods);
  }

  Result operator()(const SortStep& sort) const {
    if (limit == nullptr) return Sort(job, inputs.front(), sort.keys);
    return TopRows(job, inputs.front(), sort.keys, Reach(*limit));
  }

  Result operator()(const LimitStep& own) const {
    const size_t offset = job.DecideOne([&](Server& server) {
      return std::min<uint64_t>(OffsetOf(own, server.arguments()), kMaxSlots);
    });
    return Limit(job, inputs.front(), offset, std::max(Reach(own), offset) - offset);
  }

  Result operator()(const AggregateSpec& spec) const {
    return Aggregate(job, inputs.front(), spec);
  }

  Result operator()(const JoinSpec& spec) const {
    return Join(job, inputs.front(), inputs.back(), spec);
  }

  Result operator()(const SweepStep& sweep) const {
    if (sweep.window == nullptr) return std::nullopt;
    return ComputeWindow(job, inputs.front(), *sweep.window);
  }

  Result operator()(const UnionStep& /*step*/) const { return Union(job, inputs); }

  size_t Reach(const LimitStep& own) const {
    return job.DecideOne([&](Server& server) {
      return std::min<uint64_t>(ReachOf(own, server.arguments()).value_or(kMaxSlots), kMaxSlots);
    });
  }

  Job& job;
  const Step& step;
  const std::vector<Shards>& inputs;
  const LimitStep* limit;
};

// A task may run more than once, and must give the same rows each time.
bool IsForServer(const Step& step) {
  const std::vector<const Expr*> expressions = ExpressionsOf(step);
  return step.plain || std::any_of(expressions.begin(), expressions.end(),
                                   [](const Expr* expr) { return IsRandom(*expr); });
}

// The server makes a pass over its rows sooner than it could seal and send them. So they stay until
// a step may have to sort them, or to pair each with many.
bool TakesManyPasses(const Step& step) {
  const auto* grouping = std::get_if<AggregateSpec>(&step.operation);
  const auto* join = std::get_if<JoinSpec>(&step.operation);
  if (join != nullptr) return !join->keys.empty() || !join->is_lookup();
  if (grouping == nullptr) {
    const auto* sweep = std::get_if<SweepStep>(&step.operation);
    return std::holds_alternative<SortStep>(step.operation) ||
           (sweep != nullptr && sweep->window != nullptr);
  }
  return (!grouping->keys.empty() && grouping->grouping != Grouping::kFew) ||
         std::any_of(grouping->calls.begin(), grouping->calls.end(), SkipsRepeats);
}

// The rows of a step. A scan's partitions may be with the cluster already, and will stay there.
Shards SpreadRowsOf(Job& job, const Step& step, const Shards& rows) {
  Shards spread = Spread(job, rows);
  const auto* scan = std::get_if<ScanStep>(&step.operation);
  if (spread.node == rows.node || scan == nullptr || step.plain) return spread;
  const Numbers cached =
      job.Decide([&](Server& server) { return server.Cache(spread.node, *scan); });
  if (cached.empty()) return spread;
  NumberReader reader(cached);
  spread.node = reader.Take(spread.node);
  job.graph().set_key(spread.node, reader.Take());
  return spread;
}

Shards RunOnServer(Job& job, const Step& step, std::vector<Shards> inputs, const LimitStep* limit) {
  for (Shards& input : inputs) input = Gather(job, input);
  const Shards rows = Hold(job, [&](Server& server) {
    std::vector<Relation> held;
    for (const Shards& input : inputs) {
      held.push_back(server.Held(input.node));
      held.back().order = input.shape.order;
    }
    return RunStep(server.context(), step, held, server.arguments(), server.tables(), limit);
  });
  const bool spreads = job.distribution().forced && TableReadBy(step) != nullptr && !step.plain;
  return spreads ? SpreadRowsOf(job, step, rows) : rows;
}

// Drops what the server holds that neither a later step nor a stage can need.
void Tidy(Job& job, const std::vector<Shards>& results, const std::vector<size_t>& uses_left) {
  std::set<NodeId> needed{kParameters, results.back().node};
  size_t words = 0;
  for (size_t step = 0; step < results.size(); ++step) {
    if (uses_left[step] == 0) continue;
    needed.insert(results[step].node);
    RequireRowFits(words += WordsOf(results[step].shape));
  }
  job.OnServer([&](Server& server) {
    for (NodeId id = 0; id < job.graph().size(); ++id) {
      needed.insert(job.graph()[id].inputs.begin(), job.graph()[id].inputs.end());
    }
    server.HoldOnly(needed);
  });
}

}  // namespace

Shards RunSteps(Job& job, const Plan& plan) {
  job.set_parameters_shape(
      Hold(job, [](Server& server) { return server.arguments().parameters; }).shape);
  const std::vector<size_t> uses = UsesOf(plan);
  std::vector<size_t> uses_left = uses;
  const Fusion fusion = FusionOf(plan, uses);
  std::vector<Shards> results;
  job.OnServer([](Server& server) { server.context().ReportStep(kNoStep, 0); });
  for (const Step& step : plan.steps) {
    const size_t i = results.size();
    job.OnServer([&](Server& server) {
      server.context().RequireNotCanceled();
      server.context().set_step(static_cast<int>(i));
    });
    std::vector<Shards> inputs;
    inputs.reserve(step.inputs.size());
    for (const size_t input : step.inputs) {
      --uses_left[input];
      const Shards& rows = results[input];
      const bool spreads =
          !IsForServer(step) && TakesManyPasses(step) && !IsSmall(job, rows.shape, rows.slots);
      inputs.push_back(spreads ? SpreadRowsOf(job, plan.steps[input], rows) : rows);
    }
    const auto is_held = [](const Shards& input) { return input.is_held(); };
    std::optional<Shards> rows;
    if (!IsForServer(step) && !std::all_of(inputs.begin(), inputs.end(), is_held)) {
      rows = std::visit(SpreadRunner{job, step, inputs, fusion.LimitOf(i)}, step.operation);
    }
    if (!rows) rows = RunOnServer(job, step, inputs, fusion.LimitOf(i));
    if (i + 1 == plan.steps.size()) rows = Gather(job, *rows);
    results.push_back(uses[i] > 1 ? Keep(job, *rows) : *rows);
    Tidy(job, results, uses_left);
    job.OnServer([&](Server& server) {
      server.context().ReportStep(static_cast<int>(i), results.back().slots);
    });
  }
  job.OnServer([](Server& server) { server.context().set_step(kNoStep); });
  return results.back();
}

}  // namespace tacit::cluster
