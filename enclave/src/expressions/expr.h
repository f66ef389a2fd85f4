// Scalar expressions. Expr.java and Operator.java in the protocol module give their meaning.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "relation/type.h"

namespace tacit {

// Checks and defaults are stored with these numbers, so add only at the end.
enum class Operator {
  kAnd,
  kOr,
  kNot,
  kIsNull,
  kEqual,
  kNotEqual,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kNotDistinct,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kModulo,
  kNegate,
  kAbs,
  kCast,
  kAssign,
  kCase,
  kCoalesce,
  kSingleValue,
  kLike,
  kConcat,
  kSubstring,
  kCharLength,
  kUpper,
  kLower,
  kYear,
  kQuarter,
  kMonth,
  kDay,
  kDayOfWeek,
  kDayOfYear,
  kHour,
  kMinute,
  kMicrosecond,
  // A session replaces these with columns before it evaluates an expression.
  kNextval,
  kSetval,
  kDefault,
  kCurrval,
  // The rest have no names here. See family.h.
  kFirstOfFamilies = 256,
};

// By its name in a plan, such as "LESS_OR_EQUAL".
std::optional<Operator> OperatorNamed(std::string_view name);

// False for a number that is no operator.
bool TakesArguments(Operator op, size_t count);

struct Expr {
  enum class Kind { kColumn, kParameter, kNull, kConstant, kCall };

  Kind kind = Kind::kNull;
  Type type;
  size_t index = 0;   // Of a column or a parameter.
  int64_t value = 0;  // Of a constant.
  Operator op = Operator::kAnd;
  std::vector<Expr> arguments;
};

inline bool IsGenerated(const Expr& expr) {
  return expr.kind == Expr::Kind::kCall && expr.op >= Operator::kNextval &&
         expr.op <= Operator::kCurrval;
}

// Those of its calls for which that holds.
std::vector<const Expr*> GeneratedCalls(const Expr& expr);

// Whether it gives other values each time.
bool IsRandom(const Expr& expr);

// Adds the columns that it reads.
void AddColumns(const Expr& expr, std::set<size_t>& columns);

// The sequence or the column that such a call is about.
uint32_t SubjectOf(const Expr& call);

}  // namespace tacit
