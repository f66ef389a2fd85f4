// Functions that need no more than the values of their arguments. Each family lists its own, in its
// own file. Stored checks and defaults hold a function's place, so a list grows only at its end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "expressions/expr.h"
#include "expressions/value.h"

namespace tacit::expressions {

constexpr size_t kManyArguments = SIZE_MAX;

// Refuses a plan whose types do not fit an operator.
void RequireTypes(bool fit);

// One call of a function. The accessors check the types that they rely on.
struct Invocation {
  const Wires& Text(size_t argument) const;
  Number Integer(size_t argument) const;
  // Of an argument that must be a constant in the plan.
  int64_t Constant(size_t argument) const;
  // Checked against the call's type.
  Value IntegerResult(const Number& number) const;
  Value TextResult(const Wires& text) const;

  Circuit& circuit;
  const Expr& call;
  const std::vector<Value>& arguments;
  const Branch& branch;
  // Any wire that is read from the rows, for a gate whose output differs from row to row.
  Wire each_row;
};

struct Function {
  std::string_view name;  // As in Operator.java.
  size_t least_arguments;
  size_t most_arguments;
  Value (*apply)(const Invocation&);
  // If so, a NULL argument gives NULL and no fault, whatever `apply` does with its row.
  bool strict = true;
};

using Family = std::vector<Function>;

// Fresh secret words for each row. Within a circuit, calls with the same number are one call.
Wires RandomWords(const Invocation& in, int64_t call, size_t count);

const Family& ControlFunctions();
const Family& DatetimeFunctions();
const Family& CharacterFunctions();
const Family& SearchFunctions();
const Family& ExactFunctions();
const Family& RealFunctions();

std::optional<Operator> FunctionNamed(std::string_view name);
// Null for an operator that has a name in expr.h, and for a number that is no operator.
const Function* FunctionOf(Operator op);

}  // namespace tacit::expressions
