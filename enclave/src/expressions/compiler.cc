#include "expressions/compiler.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "expressions/cast.h"
#include "expressions/family.h"
#include "expressions/functions.h"
#include "expressions/text.h"
#include "platform/error.h"

namespace tacit::expressions {
namespace {

Wire IsTrue(const Value& boolean) { return boolean.words[0] & ~boolean.null; }

Value Null(Circuit& circuit, const Type& type) {
  return {type, Wires(std::max<size_t>(1, type.words()), circuit.zero()), circuit.ones(), 0};
}

Value Constant(Circuit& circuit, const Expr& expr, const Branch& branch) {
  const Value integer = NumberValue(Type{TypeKind::kBigint}, Number::Constant(circuit, expr.value));
  if (expr.type.kind != TypeKind::kBoolean) return Cast(branch, integer, expr.type, false);
  return BooleanValue(expr.value != 0 ? circuit.ones() : circuit.zero());
}

// `otherwise` is absent for the first arm of a choice.
Value Choose(Wire taken, const Value& arm, const std::optional<Value>& otherwise) {
  if (!otherwise) return arm;
  return {arm.type, Select(taken, arm.words, otherwise->words),
          Select(taken, arm.null, otherwise->null), std::max(arm.bits, otherwise->bits)};
}

Value NotDistinct(const Branch& branch, const std::vector<Value>& pair) {
  const Wire equal = ApplyFunction(branch, Operator::kEqual, pair, Type{}).words[0];
  return BooleanValue(Select(pair[0].null | pair[1].null, pair[0].null & pair[1].null, equal));
}

Value SingleValue(const Branch& branch, Value value, const Value& rows) {
  RequireWellFormed(rows.type.is_integer(), "a count of rows is not an integer");
  branch.Where(~rows.null).Raise(Greater(NumberOf(rows), 1), Fault::kManyRows);
  value.null = value.null | rows.null;
  return value;
}

}  // namespace

const Column& ColumnNamed(const Relation& relation, const Expr& expr) {
  RequireWellFormed(expr.index < relation.columns.size(), "no such column or parameter");
  const Column& column = relation.columns[expr.index];
  RequireWellFormed(column.type == expr.type, "a column or parameter has another type");
  return column;
}

Wire Compiler::CompileCondition(const Expr& condition) {
  return IsTrue(CompileBoolean(condition, Branch(faults_))) & Live();
}

void Compiler::AddStep(const Expr& condition) {
  const Wire passing = CompileCondition(condition);
  EndStep();
  live_ = passing;
}

void Compiler::AddStep(const std::vector<Expr>& expressions) {
  std::vector<Value> values;
  size_t words = 0;
  for (const Expr& expr : expressions) {
    RequireRowFits(words += values.emplace_back(Compile(expr)).words.size());
  }
  EndStep();
  columns_ = std::move(values);
}

void Compiler::EndStep() {
  earlier_faults_ = LiveFaults();
  faults_ = circuit_.zero();
}

Wire Compiler::Live() { return live_ ? *live_ : circuit_.Read(rows_.live, false); }

Value Compiler::ValueOf(size_t column) {
  RequireWellFormed(column < (columns_ ? columns_->size() : rows_.columns.size()),
                    "no such column or parameter");
  return columns_ ? (*columns_)[column] : Read(rows_.columns[column], false);
}

Wire Compiler::LiveFaults() {
  return IsZero(faults_) ? earlier_faults_ : earlier_faults_ | (faults_ & Live());
}

Value Compiler::Compile(const Expr& expr, const Branch& branch) {
  RequireWellFormed(expr.type.is_valid(), "no such type");
  if (++depth_ > kMaxExpressionDepth) {
    throw Error(sqlstate::kTooComplex, "An expression is nested over " +
                                           std::to_string(kMaxExpressionDepth) +
                                           " deep. Simplify it.");
  }
  Value value = CompileNode(expr, branch);
  --depth_;
  circuit_.Spend(value.words.size());
  RequireWellFormed(value.type == expr.type, "an operator gives another type");
  return value;
}

Value Compiler::CompileNode(const Expr& expr, const Branch& branch) {
  switch (expr.kind) {
    case Expr::Kind::kColumn:
      return ValueOf(expr.index);
    case Expr::Kind::kParameter:
      return Read(ColumnNamed(parameters_, expr), true);
    case Expr::Kind::kNull:
      return Null(circuit_, expr.type);
    case Expr::Kind::kConstant:
      return Constant(circuit_, expr, branch);
    default:
      return Call(expr, branch);
  }
}

Value Compiler::CompileBoolean(const Expr& expr, const Branch& branch) {
  RequireWellFormed(expr.type.kind == TypeKind::kBoolean, "a condition is not a boolean");
  return Compile(expr, branch);
}

Value Compiler::CompileArm(const Expr& arm, const Branch& branch, const Type& type) {
  if (arm.type.is_text() && type.is_text())
    return FitText(branch, Compile(arm, branch), type, false);
  RequireWellFormed(arm.type == type, "the results of a choice differ in type");
  return Compile(arm, branch);
}

Value Compiler::Read(const Column& column, bool uniform) {
  RequireWellFormed(!uniform || column.words[0].rows() == 1, "the parameters are not one row");
  Value value{column.type, {}, circuit_.zero(), BitsOf(column.type)};
  if (column.nullable()) value.null = circuit_.Read(column.nulls, uniform);
  value.words.reserve(column.words.size());
  for (const Plane& plane : column.words) value.words.push_back(circuit_.Read(plane, uniform));
  if (column.type.kind == TypeKind::kBoolean) value.words[0] = Nonzero(value.words[0]);
  return value;
}

Value Compiler::Call(const Expr& call, const Branch& branch) {
  RequireWellFormed(TakesArguments(call.op, call.arguments.size()), "wrong number of arguments");
  RequireWellFormed(!IsGenerated(call), "a sequence or a default where none belongs");
  if (call.op == Operator::kAnd || call.op == Operator::kOr) return Connective(call, branch);
  if (call.op == Operator::kCase) return Case(call, branch);
  if (call.op == Operator::kCoalesce) return Coalesce(call, branch);

  std::vector<Value> arguments;
  arguments.reserve(call.arguments.size());
  Wire null = circuit_.zero();
  size_t words = 0;
  for (const Expr& argument : call.arguments) {
    null = null | arguments.emplace_back(Compile(argument, branch)).null;
    // It takes any number of arguments, which would fill the memory before it could refuse them.
    if (TakesArguments(call.op, kManyArguments)) {
      RequireTextFits(words += arguments.back().words.size());
    }
  }
  if (const Function* function = FunctionOf(call.op)) {
    if (!function->strict) null = circuit_.zero();
    Value result = function->apply(
        {circuit_, call, arguments, branch.Where(~null), circuit_.Read(rows_.live, false)});
    result.null = result.null | null;
    return result;
  }
  if (call.op == Operator::kIsNull) return BooleanValue(null);
  if (call.op == Operator::kNotDistinct) return NotDistinct(branch, arguments);
  if (call.op == Operator::kSingleValue) return SingleValue(branch, arguments[0], arguments[1]);
  Value result = ApplyFunction(branch.Where(~null), call.op, arguments, call.type);
  result.null = null;
  return result;
}

Value Compiler::Connective(const Expr& call, const Branch& branch) {
  const bool is_and = call.op == Operator::kAnd;
  Wire undecided = circuit_.ones();
  Wire any_null = circuit_.zero();
  for (const Expr& argument : call.arguments) {
    const Value value = CompileBoolean(argument, branch.Where(undecided));
    undecided = undecided & (is_and ? value.words[0] | value.null : ~IsTrue(value));
    any_null = any_null | value.null;
  }
  Value result = BooleanValue(is_and ? undecided : ~undecided);
  result.null = any_null & undecided;
  return result;
}

Value Compiler::Case(const Expr& call, const Branch& branch) {
  RequireWellFormed(call.arguments.size() % 2 == 1, "a CASE has no ELSE");
  std::optional<Value> result;
  Wire undecided = circuit_.ones();
  for (size_t i = 0; i + 1 < call.arguments.size(); i += 2) {
    const Wire holds = IsTrue(CompileBoolean(call.arguments[i], branch.Where(undecided)));
    const Wire taken = undecided & holds;
    result =
        Choose(taken, CompileArm(call.arguments[i + 1], branch.Where(taken), call.type), result);
    undecided = undecided & ~holds;
  }
  return Choose(undecided, CompileArm(call.arguments.back(), branch.Where(undecided), call.type),
                result);
}

Value Compiler::Coalesce(const Expr& call, const Branch& branch) {
  Value result = CompileArm(call.arguments[0], branch, call.type);
  for (size_t i = 1; i < call.arguments.size(); ++i) {
    const Wire undecided = result.null;
    const Value arm = CompileArm(call.arguments[i], branch.Where(undecided), call.type);
    result = Choose(undecided, arm, result);
    result.null = undecided & arm.null;
  }
  return result;
}

}  // namespace tacit::expressions
