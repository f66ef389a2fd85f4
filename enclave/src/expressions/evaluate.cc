#include "expressions/evaluate.h"

#include <cstddef>
#include <string_view>

#include "expressions/compiler.h"
#include "expressions/program.h"
#include "platform/error.h"

namespace tacit {

using expressions::Circuit;
using expressions::Compiler;
using expressions::Value;
using expressions::Wires;

namespace {

// Null unless the expression is a column that the rows or the parameters have already.
const Column* Given(const Relation& rows, const Relation& parameters, const Expr& expr) {
  if (expr.kind == Expr::Kind::kColumn) return &expressions::ColumnNamed(rows, expr);
  // A circuit makes any word but zero a BOOLEAN's 1.
  const bool is_whole = expr.kind == Expr::Kind::kParameter && rows.slots() == 1 &&
                        parameters.slots() == 1 && expr.type.kind != TypeKind::kBoolean;
  return is_whole ? &expressions::ColumnNamed(parameters, expr) : nullptr;
}

// There may be no condition.
Relation InOneCircuit(Context& context, const Relation& rows, const Relation& parameters,
                      const std::vector<Expr>& expressions, const Expr* condition) {
  Relation result{std::vector<Column>(expressions.size()), rows.live, false, {}};
  std::vector<Column>& columns = result.columns;
  std::vector<size_t> computed;
  size_t words = 0;
  for (size_t i = 0; i < columns.size(); ++i) {
    if (const Column* given = Given(rows, parameters, expressions[i])) {
      RequireRowFits(words += given->words.size());
      columns[i] = *given;
    } else {
      computed.push_back(i);
    }
  }
  if (computed.empty() && condition == nullptr) return result;

  Circuit circuit(context.isa());
  Compiler compiler(circuit, rows, parameters);
  Wires outputs;
  std::vector<Plane*> destinations;
  if (condition != nullptr) {
    compiler.AddStep(*condition);
    outputs.push_back(compiler.Live());
    destinations.push_back(&result.live);
  }
  for (const size_t i : computed) {
    Column& column = columns[i];
    Value value = compiler.Compile(expressions[i]);
    RequireRowFits(words += value.words.size());
    value.words = StoredWords(value);
    column = {value.type, Planes(value.words.size()), {}};
    outputs.insert(outputs.end(), value.words.begin(), value.words.end());
    for (Plane& plane : column.words) destinations.push_back(&plane);
    if (!IsZero(value.null)) {
      outputs.push_back(value.null);
      destinations.push_back(&column.nulls);
    }
  }
  const Planes planes = Run(context, circuit, rows.slots(), outputs, compiler.LiveFaults());
  for (size_t i = 0; i < planes.size(); ++i) *destinations[i] = planes[i];
  return result;
}

}  // namespace

std::vector<Column> Evaluate(Context& context, const Relation& rows, const Relation& parameters,
                             const std::vector<Expr>& expressions) {
  return InOneCircuit(context, rows, parameters, expressions, nullptr).columns;
}

Relation EvaluateWhere(Context& context, const Relation& rows, const Relation& parameters,
                       const std::vector<Expr>& expressions, const Expr& condition) {
  try {
    return InOneCircuit(context, rows, parameters, expressions, &condition);
  } catch (const Error& error) {
    // Each may yet fit a circuit of its own. No row has been read.
    if (std::string_view(error.state()) != sqlstate::kTooComplex) throw;
  }
  const Relation kept{
      rows.columns, EvaluateCondition(context, rows, parameters, condition), false, {}};
  return InOneCircuit(context, kept, parameters, expressions, nullptr);
}

Plane EvaluateCondition(Context& context, const Relation& rows, const Relation& parameters,
                        const Expr& condition) {
  Circuit circuit(context.isa());
  Compiler compiler(circuit, rows, parameters);
  const Wires mask = {compiler.CompileCondition(condition)};
  return Run(context, circuit, rows.slots(), mask, compiler.LiveFaults())[0];
}

}  // namespace tacit
