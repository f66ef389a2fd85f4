#include "session/generator.h"

#include <algorithm>
#include <utility>

#include "expressions/evaluate.h"
#include "passes/masks.h"
#include "platform/error.h"

namespace tacit {
namespace {

constexpr Type kBigint{TypeKind::kBigint};
constexpr int kWordBits = 32;

uint64_t Joined(Word high, Word low) { return uint64_t{high} << kWordBits | low; }

void Note(DrawnValue& drawn, SecretBool happened, uint64_t value) {
  drawn.exists = drawn.exists | happened;
  drawn.secret_bits = SelectBits(happened, value, drawn.secret_bits);
}

// Calls visit(pins, row) for every slot in turn.
template <typename Visit>
void ForEachSlot(const Planes& planes, Visit visit) {
  const Chunking chunking = planes.front().chunking();
  for (size_t chunk = 0; chunk < chunking.chunks(); ++chunk) {
    const ReadPins pins(planes, chunk);
    for (size_t row = 0; row < chunking.RowsIn(chunk); ++row) visit(pins, row);
  }
}

}  // namespace

Generator::Generator(const Statement& statement, const Sink& sink, Moment moment)
    : statement_(statement), context_(statement.context), sink_(sink), moment_(std::move(moment)) {}

std::vector<Column> Generator::Compute(const Relation& rows, const Relation& parameters,
                                       const std::vector<Expr>& expressions) {
  const auto is_plain = [](const Expr& expr) { return GeneratedCalls(expr).empty(); };
  if (std::all_of(expressions.begin(), expressions.end(), is_plain)) {
    return Evaluate(context_, rows, parameters, expressions);
  }
  Expansion expansion{rows, parameters};
  std::vector<Expr> expanded = expressions;
  for (Expr& expr : expanded) Expand(expansion, expr);
  return Evaluate(context_, expansion.rows, parameters, expanded);
}

Plan Generator::BindDrawnValues(Plan plan, Relation& parameters) {
  for (Step& step : plan.steps) {
    if (Expr* condition = ConditionOf(step)) BindCalls(*condition, parameters);
  }
  return plan;
}

void Generator::Expand(Expansion& expansion, Expr& expr) {
  for (Expr& argument : expr.arguments) Expand(expansion, argument);
  if (!IsGenerated(expr)) return;
  const uint32_t subject = SubjectOf(expr);
  std::vector<Column>& columns = expansion.rows.columns;
  size_t column = columns.size();
  if (expr.op != Operator::kCurrval) {
    const auto call = std::tuple(expr.op, subject, expr.arguments[1].value);
    column = expansion.columns.try_emplace(call, column).first->second;
  }
  if (column == columns.size()) columns.push_back(Generate(expansion, expr));
  expr = {Expr::Kind::kColumn, expr.type, column, 0, {}, {}};
}

Column Generator::Generate(Expansion& expansion, const Expr& call) {
  const uint32_t subject = SubjectOf(call);
  if (call.op == Operator::kDefault) return Default(expansion.rows, subject);
  if (call.op == Operator::kSetval) {
    expansion.drawn.clear();
    return SetValues(expansion, call);
  }
  if (call.op == Operator::kNextval) {
    const Column values = NextValues(expansion.rows, subject);
    return expansion.drawn[kAnySequence] = expansion.drawn[subject] = values;
  }
  // Each row sees what it has just drawn itself.
  const auto own = expansion.drawn.find(subject);
  return own != expansion.drawn.end() ? own->second : CurrentValues(expansion.rows, subject);
}

void Generator::BindCalls(Expr& expr, Relation& parameters) {
  for (Expr& argument : expr.arguments) BindCalls(argument, parameters);
  if (!IsGenerated(expr) || expr.op != Operator::kCurrval) return;
  parameters.columns.push_back(CurrentValues(parameters, SubjectOf(expr)));
  expr = {Expr::Kind::kParameter, expr.type, parameters.columns.size() - 1, 0, {}, {}};
}

Column Generator::Default(const Relation& rows, size_t column) {
  // AdmitsMode answers only for the sequences of the columns that are written.
  const bool assigns = sink_.kind == Sink::Kind::kInsert ||
                       (sink_.kind == Sink::Kind::kUpdate && Covers(sink_.assigned, {column}));
  RequireWellFormed(assigns, "a default of a column that is not written");
  const Formula* formula = statement_.transaction.table(sink_.table).rules->DefaultOf(column);
  RequireWellFormed(formula != nullptr, "no such default");
  return Compute(SelectColumns(rows, {}), ParametersAt(*formula, moment_), {formula->expr}).front();
}

Column Generator::NextValues(const Relation& rows, TableId sequence) {
  const SequenceOptions& options = statement_.transaction.sequence(sequence)->options;
  Column values{kBigint, AllocatePlanes(context_.pool(), 2, rows.slots()), {}};
  DrawnValue last;
  SecretBool exhausted;
  const auto draw = [&](SequencePosition& position) {
    for (size_t chunk = 0; chunk < rows.chunking().chunks(); ++chunk) {
      const ReadPins live(rows.live, chunk);
      const WritePins words(values.words, chunk);
      for (size_t row = 0; row < rows.chunking().RowsIn(chunk); ++row) {
        const SecretBool wanted = SecretBool::Nonzero(live[0][row]);
        exhausted = exhausted | Advance(options, wanted, position);
        Note(last, wanted & !exhausted, position.value);
        // A dead slot gets nothing, or it would hold a value that was never drawn for its client.
        words[0][row] = static_cast<Word>(position.value >> kWordBits) & wanted.word_mask();
        words[1][row] = static_cast<Word>(position.value) & wanted.word_mask();
      }
    }
  };
  const bool unseen = statement_.commits_at_once && sink_.kind != Sink::Kind::kReply;
  statement_.transaction.DrawFrom(context_, sequence, rows.slots(),
                                  unseen ? Counters::Shown::kAfterCommit : Counters::Shown::kAtOnce,
                                  draw);
  context_.faults().Raise(exhausted, Fault::kSequenceExhausted, sequence);
  Note(DrawnFrom(sequence), last.exists, last.secret_bits);
  Note(DrawnFrom(kAnySequence), last.exists, last.secret_bits);
  for (auto& [id, drawn] : *statement_.drawn) {
    drawn.latest = id == sequence ? drawn.latest | last.exists : drawn.latest & !last.exists;
  }
  return values;
}

Column Generator::SetValues(const Expansion& expansion, const Expr& call) {
  const TableId sequence = SubjectOf(call);
  const SequenceOptions& options = statement_.transaction.sequence(sequence)->options;
  RequireWellFormed(call.arguments[2].type == kBigint && call.arguments[3].type == Type{},
                    "setval takes a BIGINT and a BOOLEAN");
  Relation arguments = expansion.rows;
  arguments.columns = Evaluate(context_, expansion.rows, expansion.parameters,
                               {call.arguments[2], call.arguments[3]});
  arguments = WithoutNulls(context_, arguments);
  Column values = arguments.columns[0];
  values.nulls = Apply(context_, WordOp::kXor, arguments.live, kAllOnes);

  const SecretBool sound = !context_.faults().any();
  DrawnValue last;
  SecretBool outside;
  statement_.transaction.SetSequence(context_, sequence, [&](SequencePosition& position) {
    ForEachSlot({arguments.live, values.words[0], values.words[1], arguments.columns[1].words[0]},
                [&](const ReadPins& pins, size_t row) {
                  const SecretBool wanted = SecretBool::Nonzero(pins[0][row]) & sound & !outside;
                  const SecretBool called = SecretBool::Nonzero(pins[3][row]);
                  const uint64_t value = Joined(pins[1][row], pins[2][row]);
                  outside = outside | MoveTo(options, wanted, {value, called.mask()}, position);
                  Note(last, wanted & called & !outside, value);
                });
  });
  context_.faults().Raise(outside, Fault::kNumberOutOfRange);
  DrawnValue& drawn = DrawnFrom(sequence);
  Note(drawn, last.exists, last.secret_bits);
  Note(DrawnFrom(kAnySequence), last.exists & drawn.latest, last.secret_bits);
  return values;
}

Column Generator::CurrentValues(const Relation& rows, TableId sequence) {
  if (sequence == kAnySequence) {
    // Which of them was drawn on last is a secret.
    Needs needs;
    for (const auto& [id, value] : *statement_.drawn) {
      if (statement_.transaction.sequences().count(id) != 0) needs[id] = kMayCallCurrval;
    }
    statement_.principal.RequirePrivileges(context_, needs);
  }
  const DrawnValue drawn = DrawnFrom(sequence);
  context_.faults().Raise(AnyNonzero(context_, rows.live) & !drawn.exists, Fault::kNoCurrentValue);
  const auto filled = [&](uint64_t bits) {
    return Plane::Filled(context_.pool(), rows.slots(), static_cast<Word>(bits));
  };
  return {kBigint, {filled(drawn.secret_bits >> kWordBits), filled(drawn.secret_bits)}, {}};
}

DrawnValue& Generator::DrawnFrom(TableId sequence) {
  if (sequence == kAnySequence) return (*statement_.drawn)[sequence];
  const std::shared_ptr<Counter>& source = statement_.transaction.sequence(sequence)->counter;
  DrawnValue& drawn = (*statement_.drawn)[sequence];
  if (drawn.source.lock() != source) drawn = {{}, 0, source};
  return drawn;
}

}  // namespace tacit
