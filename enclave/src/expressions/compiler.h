// Checks expressions, and turns them into gates.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "expressions/expr.h"
#include "expressions/value.h"
#include "relation/relation.h"

namespace tacit::expressions {

class Compiler {
 public:
  // The relations must outlive the circuit.
  Compiler(Circuit& circuit, const Relation& rows, const Relation& parameters)
      : circuit_(circuit),
        rows_(rows),
        parameters_(parameters),
        faults_(circuit.zero()),
        earlier_faults_(circuit.zero()) {}

  Value Compile(const Expr& expr) { return Compile(expr, Branch(faults_)); }
  // The mask of the live rows for which it is TRUE.
  Wire CompileCondition(const Expr& condition);

  // All that is compiled from here on sees the rows that a filter or a projection would give.
  void AddStep(const Expr& condition);
  void AddStep(const std::vector<Expr>& expressions);
  Wire Live();
  Value ValueOf(size_t column);

  // The faults that live rows meet in all that was compiled.
  Wire LiveFaults();

 private:
  Value Compile(const Expr& expr, const Branch& branch);
  Value CompileNode(const Expr& expr, const Branch& branch);
  Value CompileBoolean(const Expr& expr, const Branch& branch);
  Value CompileArm(const Expr& arm, const Branch& branch, const Type& type);
  Value Read(const Column& column, bool uniform);
  void EndStep();
  Value Call(const Expr& call, const Branch& branch);
  Value Connective(const Expr& call, const Branch& branch);
  Value Case(const Expr& call, const Branch& branch);
  Value Coalesce(const Expr& call, const Branch& branch);

  Circuit& circuit_;
  const Relation& rows_;
  const Relation& parameters_;
  Wire faults_;
  // What the steps have changed.
  Wire earlier_faults_;
  std::optional<Wire> live_;
  std::optional<std::vector<Value>> columns_;
  size_t depth_ = 0;
};

// The column that an expression of kind kColumn or kParameter names.
const Column& ColumnNamed(const Relation& relation, const Expr& expr);

}  // namespace tacit::expressions
