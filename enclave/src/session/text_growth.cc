#include "session/text_growth.h"

#include <algorithm>
#include <variant>
#include <vector>

#include "operators/keys.h"
#include "transaction/conform.h"
#include "transaction/generated.h"

namespace tacit {
namespace {

// For each column, the words of the widest text that it may be a copy of.
using Widths = std::vector<size_t>;

Widths WidthsOf(const Relation& rows) {
  Widths widths;
  for (const Column& column : rows.columns) widths.push_back(column.words.size());
  return widths;
}

void Append(Widths& widths, const Widths& input, const std::vector<size_t>& columns) {
  for (const size_t column : columns) widths.push_back(input.at(column));
}

bool GivesAnArgument(Operator op) {
  return op == Operator::kCast || op == Operator::kAssign || op == Operator::kCase ||
         op == Operator::kCoalesce || op == Operator::kSingleValue;
}

// Follows a plan that has run, and so is well formed.
class Copies {
 public:
  Copies(const Transaction& transaction, const Plan& plan, const Arguments& arguments)
      : transaction_(transaction), plan_(plan), arguments_(arguments) {
    std::vector<size_t> last_reader(plan.steps.size());
    for (size_t i = 0; i < plan.steps.size(); ++i) {
      for (const size_t input : plan.steps[i].inputs) last_reader[input] = i;
    }
    for (size_t i = 0; i < plan.steps.size(); ++i) {
      steps_.push_back(Of(plan.steps[i]));
      // It so holds no more columns at once than the run did, which limits them.
      for (const size_t input : plan.steps[i].inputs) {
        if (last_reader[input] == i) steps_[input] = Widths();
      }
    }
  }

  const Widths& at_sink() const { return steps_.back(); }

  Widths OfConflict(const Conflict& conflict) const {
    const Table& table = transaction_.table(plan_.sink.table);
    Widths pair = Of(ScanStep{table.id, ColumnRange(0, table.declared_columns())});
    if (conflict.in_turn) {
      // The old row may then be an earlier entry.
      for (size_t i = 0; i < pair.size(); ++i) pair[i] = std::max(pair[i], at_sink().at(i));
    }
    pair.insert(pair.end(), at_sink().begin(), at_sink().end());
    return Of(ProjectStep{conflict.values}, pair);
  }

 private:
  Widths Of(const Step& step) const {
    return std::visit([&](const auto& operation) { return Of(operation, step); }, step.operation);
  }

  template <typename Operation>
  Widths Of(const Operation& operation, const Step& step) const {
    if constexpr (kIsAmong<Operation, ScanStep, ProbeStep, RangeStep, SearchStep>) {
      return Of(*TableReadBy(step));
    } else if constexpr (kIsAmong<Operation, OneRowStep>) {
      return {};
    } else if constexpr (kIsAmong<Operation, ValuesStep>) {
      return WidthsOf(arguments_.values[operation.index]);
    } else if constexpr (kIsAmong<Operation, JoinSpec>) {
      return Of(operation, steps_[step.inputs.front()], steps_[step.inputs.back()]);
    } else if constexpr (kIsAmong<Operation, FilterStep, CompactStep, SortStep, LimitStep,
                                  UnionStep>) {
      return WidestOf(step.inputs);
    } else {
      return Of(operation, steps_[step.inputs.front()]);
    }
  }

  Widths WidestOf(const std::vector<size_t>& inputs) const {
    Widths widest = steps_[inputs.front()];
    for (const size_t other : inputs) {
      for (size_t i = 0; i < widest.size(); ++i) {
        widest[i] = std::max(widest[i], steps_[other].at(i));
      }
    }
    return widest;
  }

  Widths Of(const ScanStep& scan) const {
    const Table& table = transaction_.table(scan.table);
    Widths widths;
    for (const size_t column : scan.columns) widths.push_back(table.columns[column].words);
    return widths;
  }

  Widths Of(const ProjectStep& project, const Widths& input) const {
    Widths widths;
    for (const Expr& expr : project.expressions) {
      widths.push_back(Of(expr, input, arguments_.parameters));
    }
    return widths;
  }

  static Widths Of(const AggregateSpec& spec, const Widths& input) {
    Widths widths;
    Append(widths, input, spec.keys);
    for (const AggregateCall& call : spec.calls) {
      widths.push_back(call.type.is_text() ? input.at(call.column) : 0);
    }
    return widths;
  }

  static Widths Of(const SweepStep& sweep, Widths widths) {
    for (const SweepStep::Added& added : sweep.added) {
      widths.push_back(added.text_copied ? widths.at(*added.text_copied) : 0);
    }
    return widths;
  }

  static Widths Of(const JoinSpec& spec, Widths left, const Widths& right) {
    if (spec.kind == JoinKind::kMark) {
      left.push_back(0);
    } else if (spec.kind != JoinKind::kSemi && spec.kind != JoinKind::kAnti) {
      Append(left, right, spec.carry);
    }
    return left;
  }

  size_t Of(const Expr& expr, const Widths& input, const Relation& parameters) const {
    if (!expr.type.is_text()) return 0;
    if (expr.kind == Expr::Kind::kColumn) return input.at(expr.index);
    if (expr.kind == Expr::Kind::kParameter) return parameters.columns.at(expr.index).words.size();
    if (expr.kind != Expr::Kind::kCall) return 0;
    if (expr.op == Operator::kDefault) {
      const Formula& formula =
          *transaction_.table(plan_.sink.table).rules->DefaultOf(SubjectOf(expr));
      return Of(formula.expr, {}, formula.constants);
    }
    if (!GivesAnArgument(expr.op)) return 0;
    size_t widest = 0;
    for (const Expr& argument : expr.arguments) {
      widest = std::max(widest, Of(argument, input, parameters));
    }
    return widest;
  }

  const Transaction& transaction_;
  const Plan& plan_;
  const Arguments& arguments_;
  std::vector<Widths> steps_;
};

}  // namespace

Relation LimitTextGrowth(Context& context, const Transaction& transaction, const Plan& plan,
                         const Arguments& arguments, Relation rows) {
  const Sink& sink = plan.sink;
  if (sink.kind == Sink::Kind::kDelete) return rows;
  const Table& table = transaction.table(sink.table);
  const bool inserts = sink.kind == Sink::Kind::kInsert;
  const Ordinals stored = inserts ? ColumnRange(0, table.declared_columns()) : sink.assigned;
  const size_t first = inserts ? 0 : table.columns.size();
  RequireWellFormed(rows.columns.size() == first + stored.size(), "a write has the wrong columns");

  const Copies copies(transaction, plan, arguments);
  for (size_t i = 0; i < stored.size(); ++i) {
    RequireWellFormed(stored[i] < table.columns.size(), "an update assigns a missing column");
    Column& column = rows.columns[first + i];
    if (!column.type.is_text() || IsGenerated(table, stored[i])) continue;
    const size_t words = std::max(table.columns[stored[i]].words, copies.at_sink().at(first + i));
    column = NarrowText(context, column, rows.live, words, Fault::kTextGrowth,
                        FaultDetail(table.id, stored[i]));
  }
  return rows;
}

std::vector<size_t> CopiedOnConflict(const Transaction& transaction, const Plan& plan,
                                     const Conflict& conflict, const Arguments& arguments) {
  return Copies(transaction, plan, arguments).OfConflict(conflict);
}

}  // namespace tacit
