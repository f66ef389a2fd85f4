// Checks expressions, and turns them into gates.
#pragma once

#include <cstddef>

#include "expressions/expr.h"
#include "expressions/value.h"
#include "relation/relation.h"

namespace tacit::expressions {

class Compiler {
 public:
  // The relations must outlive the circuit.
  Compiler(Circuit& circuit, const Relation& rows, const Relation& parameters)
      : circuit_(circuit), rows_(rows), parameters_(parameters), faults_(circuit.zero()) {}

  Value Compile(const Expr& expr) { return Compile(expr, Branch(faults_)); }
  // The mask of the live rows for which it is TRUE.
  Wire CompileCondition(const Expr& condition);

  // The faults that live rows meet in all that was compiled.
  Wire LiveFaults();

 private:
  Value Compile(const Expr& expr, const Branch& branch);
  Value CompileNode(const Expr& expr, const Branch& branch);
  Value CompileBoolean(const Expr& expr, const Branch& branch);
  Value CompileArm(const Expr& arm, const Branch& branch, const Type& type);
  Value Read(const Relation& relation, const Expr& expr, bool uniform);
  Value Call(const Expr& call, const Branch& branch);
  Value Connective(const Expr& call, const Branch& branch);
  Value Case(const Expr& call, const Branch& branch);
  Value Coalesce(const Expr& call, const Branch& branch);

  Circuit& circuit_;
  const Relation& rows_;
  const Relation& parameters_;
  Wire faults_;
  size_t depth_ = 0;
};

// The column that an expression of kind kColumn or kParameter names.
const Column& ColumnNamed(const Relation& relation, const Expr& expr);

}  // namespace tacit::expressions
