#include "expressions/evaluate.h"

#include <cstddef>

#include "expressions/compiler.h"
#include "expressions/program.h"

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

}  // namespace

std::vector<Column> Evaluate(Context& context, const Relation& rows, const Relation& parameters,
                             const std::vector<Expr>& expressions) {
  std::vector<Column> columns(expressions.size());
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
  if (computed.empty()) return columns;

  Circuit circuit(context.isa());
  Compiler compiler(circuit, rows, parameters);
  Wires outputs;
  std::vector<Plane*> destinations;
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
  return columns;
}

Plane EvaluateCondition(Context& context, const Relation& rows, const Relation& parameters,
                        const Expr& condition) {
  Circuit circuit(context.isa());
  Compiler compiler(circuit, rows, parameters);
  const Wires mask = {compiler.CompileCondition(condition)};
  return Run(context, circuit, rows.slots(), mask, compiler.LiveFaults())[0];
}

}  // namespace tacit
