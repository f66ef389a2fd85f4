#include "expressions/expr.h"

#include <algorithm>
#include <iterator>

#include "expressions/family.h"
#include "platform/error.h"

namespace tacit {
namespace {

struct Signature {
  Operator op;
  std::string_view name;
  size_t least_arguments;
  size_t most_arguments;
};

constexpr size_t kMany = expressions::kManyArguments;

// In the order of the enum.
constexpr Signature kSignatures[] = {
    {Operator::kAnd, "AND", 2, kMany},
    {Operator::kOr, "OR", 2, kMany},
    {Operator::kNot, "NOT", 1, 1},
    {Operator::kIsNull, "IS_NULL", 1, 1},
    {Operator::kEqual, "EQUAL", 2, 2},
    {Operator::kNotEqual, "NOT_EQUAL", 2, 2},
    {Operator::kLess, "LESS", 2, 2},
    {Operator::kLessOrEqual, "LESS_OR_EQUAL", 2, 2},
    {Operator::kGreater, "GREATER", 2, 2},
    {Operator::kGreaterOrEqual, "GREATER_OR_EQUAL", 2, 2},
    {Operator::kNotDistinct, "NOT_DISTINCT", 2, 2},
    {Operator::kAdd, "ADD", 2, 2},
    {Operator::kSubtract, "SUBTRACT", 2, 2},
    {Operator::kMultiply, "MULTIPLY", 2, 2},
    {Operator::kDivide, "DIVIDE", 2, 2},
    {Operator::kModulo, "MODULO", 2, 2},
    {Operator::kNegate, "NEGATE", 1, 1},
    {Operator::kAbs, "ABS", 1, 1},
    {Operator::kCast, "CAST", 1, 1},
    {Operator::kAssign, "ASSIGN", 1, 1},
    {Operator::kCase, "CASE", 1, kMany},
    {Operator::kCoalesce, "COALESCE", 1, kMany},
    {Operator::kSingleValue, "SINGLE_VALUE", 2, 2},
    {Operator::kLike, "LIKE", 2, 2},
    {Operator::kConcat, "CONCAT", 2, kMany},
    {Operator::kSubstring, "SUBSTRING", 2, 3},
    {Operator::kCharLength, "CHAR_LENGTH", 1, 1},
    {Operator::kUpper, "UPPER", 1, 1},
    {Operator::kLower, "LOWER", 1, 1},
    {Operator::kYear, "YEAR", 1, 1},
    {Operator::kQuarter, "QUARTER", 1, 1},
    {Operator::kMonth, "MONTH", 1, 1},
    {Operator::kDay, "DAY", 1, 1},
    {Operator::kDayOfWeek, "DAY_OF_WEEK", 1, 1},
    {Operator::kDayOfYear, "DAY_OF_YEAR", 1, 1},
    {Operator::kHour, "HOUR", 1, 1},
    {Operator::kMinute, "MINUTE", 1, 1},
    {Operator::kMicrosecond, "MICROSECOND", 1, 1},
    {Operator::kNextval, "NEXTVAL", 2, 2},
    {Operator::kSetval, "SETVAL", 4, 4},
    {Operator::kDefault, "DEFAULT", 2, 2},
    {Operator::kCurrval, "CURRVAL", 1, 1},
};

void CollectGenerated(const Expr& expr, std::vector<const Expr*>& calls) {
  if (IsGenerated(expr)) calls.push_back(&expr);
  for (const Expr& argument : expr.arguments) CollectGenerated(argument, calls);
}

}  // namespace

std::optional<Operator> OperatorNamed(std::string_view name) {
  for (const Signature& signature : kSignatures) {
    if (signature.name == name) return signature.op;
  }
  return expressions::FunctionNamed(name);
}

bool TakesArguments(Operator op, size_t count) {
  if (const expressions::Function* function = expressions::FunctionOf(op)) {
    return count >= function->least_arguments && count <= function->most_arguments;
  }
  if (static_cast<size_t>(op) >= std::size(kSignatures)) return false;
  const Signature& signature = kSignatures[static_cast<size_t>(op)];
  return count >= signature.least_arguments && count <= signature.most_arguments;
}

std::vector<const Expr*> GeneratedCalls(const Expr& expr) {
  std::vector<const Expr*> calls;
  CollectGenerated(expr, calls);
  return calls;
}

bool IsRandom(const Expr& expr) {
  if (expr.kind != Expr::Kind::kCall) return false;
  return expr.op == OperatorNamed("RANDOM") || expr.op == OperatorNamed("RANDOM_UUID") ||
         std::any_of(expr.arguments.begin(), expr.arguments.end(), IsRandom);
}

void AddColumns(const Expr& expr, std::set<size_t>& columns) {
  if (expr.kind == Expr::Kind::kColumn) columns.insert(expr.index);
  for (const Expr& argument : expr.arguments) AddColumns(argument, columns);
}

uint32_t SubjectOf(const Expr& call) {
  RequireWellFormed(TakesArguments(call.op, call.arguments.size()) &&
                        call.arguments.front().kind == Expr::Kind::kConstant,
                    "a sequence or a default is not named by a constant");
  return static_cast<uint32_t>(call.arguments.front().value);
}

}  // namespace tacit
