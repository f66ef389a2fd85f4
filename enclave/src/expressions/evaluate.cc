#include "expressions/evaluate.h"

#include <cstddef>

#include "expressions/compiler.h"
#include "expressions/program.h"

namespace tacit {

using expressions::Circuit;
using expressions::Compiler;
using expressions::Value;
using expressions::Wires;

std::vector<Column> Evaluate(Context& context, const Relation& rows, const Relation& parameters,
                             const std::vector<Expr>& expressions) {
  Circuit circuit(context.isa());
  Compiler compiler(circuit, rows, parameters);
  std::vector<Column> columns(expressions.size());
  Wires outputs;
  std::vector<Plane*> destinations;
  size_t words = 0;
  for (size_t i = 0; i < columns.size(); ++i) {
    Column& column = columns[i];
    if (expressions[i].kind == Expr::Kind::kColumn) {
      column = expressions::ColumnNamed(rows, expressions[i]);
      RequireRowFits(words += column.words.size());
      continue;
    }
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
