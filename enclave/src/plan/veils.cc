#include "plan/veils.h"

#include <algorithm>
#include <set>
#include <type_traits>
#include <utility>
#include <variant>

#include "platform/error.h"

namespace tacit {
namespace {

// What is known of one step's result.
struct Veils {
  // A column that does not exist is refused when its step runs.
  bool Has(size_t column) const { return column < veiled.size() && veiled[column]; }

  template <typename Columns>
  bool HasAny(const Columns& columns) const {
    return std::any_of(columns.begin(), columns.end(), [&](size_t column) { return Has(column); });
  }

  bool AreRead(const Expr& expr) const {
    std::set<size_t> columns;
    AddColumns(expr, columns);
    return HasAny(columns);
  }

  bool Order(const std::vector<SortKey>& keys) const {
    return std::any_of(keys.begin(), keys.end(), [&](SortKey key) { return Has(key.column); });
  }

  bool HasAny() const { return std::find(veiled.begin(), veiled.end(), true) != veiled.end(); }

  void Add(bool is_veiled) { veiled.push_back(is_veiled); }

  std::vector<bool> veiled;  // For each column.
  bool mixes_rows = false;   // Whether a row may hold values of several stored ones.
  bool unveils = false;      // Whether its own step would.
};

template <typename Operation, typename... Listed>
using IfAmong = std::enable_if_t<kIsAmong<Operation, Listed...>>;

struct Tracer {
  // These read a table, or keep their columns. They are listed so that a new step must be decided.
  template <typename Operation, typename = IfAmong<Operation, ScanStep, ProbeStep, RangeStep,
                                                   SearchStep, OneRowStep, CompactStep, LimitStep>>
  Veils operator()(const Operation& /*operation*/) const {
    return input;
  }

  Veils operator()(const ValuesStep& step) const { return {std::vector<bool>(step.types.size())}; }

  Veils operator()(const FilterStep& step) const {
    return Passed(input.mixes_rows && input.AreRead(step.condition));
  }

  Veils operator()(const SortStep& step) const { return Passed(input.Order(step.keys)); }

  Veils operator()(const ProjectStep& step) const {
    Veils row{{}, input.mixes_rows};
    for (const Expr& expr : step.expressions) row.Add(input.AreRead(expr));
    return row;
  }

  Veils operator()(const AggregateSpec& spec) const {
    Veils row{{}, true, input.HasAny(spec.keys)};
    for (const size_t key : spec.keys) row.Add(input.Has(key));
    for (const AggregateCall& call : spec.calls) {
      const bool reads = call.function != AggregateFunction::kCountRows && input.Has(call.column);
      row.unveils |= reads && call.distinct;
      row.Add(reads || (call.function == AggregateFunction::kCoMoment && input.Has(call.second)));
    }
    return row;
  }

  Veils operator()(const SweepStep& step) const {
    Veils row = Passed(input.HasAny(step.partition) || input.Order(step.order) ||
                       input.HasAny(step.killing));
    row.mixes_rows = true;
    for (const SweepStep::Added& added : step.added) row.Add(input.HasAny(added.sources));
    return row;
  }

  Veils operator()(const JoinSpec& spec) const {
    const Veils& right = earlier[inputs.back()];
    Veils pair = input;
    for (const size_t column : spec.carry) pair.Add(right.Has(column));
    const auto is_veiled_key = [&](const JoinKey& key) {
      return input.Has(key.left) || right.Has(key.right);
    };
    const bool unveils = std::any_of(spec.keys.begin(), spec.keys.end(), is_veiled_key) ||
                         (spec.residual && pair.AreRead(*spec.residual));
    const bool pairs = spec.kind == JoinKind::kInner || spec.kind == JoinKind::kLeft ||
                       spec.kind == JoinKind::kFull;
    Veils row = pairs ? pair : input;
    if (spec.kind == JoinKind::kMark) row.Add(false);
    row.mixes_rows |= pairs;
    row.unveils = unveils;
    return row;
  }

  Veils operator()(const UnionStep& /*step*/) const {
    Veils row = input;
    for (const size_t other : inputs) {
      for (size_t i = 0; i < row.veiled.size(); ++i) {
        if (earlier[other].Has(i)) row.veiled[i] = true;
      }
      row.mixes_rows |= earlier[other].mixes_rows;
    }
    return row;
  }

  Veils Passed(bool unveils) const { return {input.veiled, input.mixes_rows, unveils}; }

  const std::vector<Veils>& earlier;
  const std::vector<size_t>& inputs;
  const Veils input = inputs.empty() ? Veils() : earlier[inputs.front()];
};

}  // namespace

std::vector<size_t> UnveilingSteps(const std::vector<Step>& steps, const VeilTest& is_veiled) {
  std::vector<Veils> rows;
  std::vector<size_t> unveiling;
  size_t traced = 0;
  for (const Step& step : steps) {
    // A union goes over its first input's columns once for each input.
    if (!step.inputs.empty()) traced += step.inputs.size() * rows[step.inputs[0]].veiled.size();
    if (traced > kMaxTracedColumns) {
      throw Error(sqlstate::kTooComplex,
                  "The statement has too many steps for so many columns. Split it up.");
    }
    const Tracer tracer{rows, step.inputs};
    Veils row;
    if (const ScanStep* read = TableReadBy(step)) {
      for (const size_t column : read->columns) row.Add(is_veiled(read->table, column));
      const auto* probe = std::get_if<ProbeStep>(&step.operation);
      row.unveils =
          probe != nullptr ? tracer.input.HasAny(probe->input_key) : tracer.input.HasAny();
    } else {
      row = std::visit(tracer, step.operation);
    }
    if (std::exchange(row.unveils, false)) unveiling.push_back(rows.size());
    rows.push_back(std::move(row));
  }
  return unveiling;
}

}  // namespace tacit
