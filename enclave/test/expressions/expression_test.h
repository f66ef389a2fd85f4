// Compares the evaluator with plain code.
#pragma once

#include <functional>
#include <vector>

#include "expressions/cells.h"
#include "expressions/evaluate.h"

namespace tacit {

Expr ColumnOf(size_t index, const Type& type);
Expr ParameterOf(size_t index, const Type& type);
Expr ConstantOf(int64_t value, const Type& type);
Expr NullOf(const Type& type);
Expr CallOf(Operator op, std::vector<Expr> arguments, const Type& type);

// What a row should give.
using Reference = std::function<Cell(const Cells& row)>;

class ExpressionTest : public MachineTest {
 protected:
  using Types = std::vector<Type>;
  using Rows = std::vector<Cells>;

  Relation RelationOf(const Types& types, const Rows& rows, const std::vector<bool>& live);
  Relation RelationOf(const Types& types, const Rows& rows);
  // With some NULLs.
  Rows RandomRows(const Types& types, size_t characters = 8);

  // Checks the rows that should not fail together, among dead ones, then some that should, one live
  // row at a time.
  void Check(const Expr& expr, const Types& types, const Rows& rows, const Reference& reference,
             const Relation& parameters = {});

  // Checks an operator on columns, and again with its last argument a parameter. The reference
  // never sees NULL.
  void CheckCall(Operator op, const Types& types, const Type& result, Rows rows,
                 const Reference& reference);
  void CheckCall(Operator op, const Types& types, const Type& result, const Reference& reference);

  // Each example is the arguments, then what they give.
  void CheckExamples(Operator op, const Types& types, const Type& result, const Rows& examples);

  template <typename Choices>
  auto AnyOf(const Choices& choices) {
    return choices[random() % std::size(choices)];
  }

  Random random{20'240'229};

 private:
  void CheckLiveRows(const Expr& expr, const Types& types, const Rows& rows, const Cells& expected,
                     const std::vector<bool>& live, const Relation& parameters);
};

}  // namespace tacit
