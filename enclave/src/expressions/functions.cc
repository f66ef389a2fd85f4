#include "expressions/functions.h"

#include <algorithm>

#include "expressions/calendar.h"
#include "expressions/cast.h"
#include "expressions/exact.h"
#include "expressions/family.h"
#include "expressions/floats.h"
#include "expressions/interval.h"
#include "expressions/text.h"

namespace tacit::expressions {
namespace {

const Wires& TextOf(const Value& value) {
  RequireTypes(value.type.is_text());
  return value.words;
}

Number IntegerOf(const Value& value) {
  RequireTypes(value.type.is_integer());
  return NumberOf(value);
}

Value IntegerResult(const Branch& branch, const Number& number, const Type& type) {
  RequireTypes(type.is_exact());
  return FitExact(branch, Exact(number), type);
}

Value TextResult(const Branch& branch, const Wires& text, const Type& type) {
  RequireTypes(type.is_text());
  return FitText(branch, TextValue(text), type, false);
}

// Whether a < b, or else whether a = b.
Wire Compare(const Value& a, const Value& b, bool less) {
  if (a.type.is_text()) return less ? Less(a.words, TextOf(b), false) : Equal(a.words, TextOf(b));
  RequireTypes(a.type == b.type || (a.type.is_exact() && b.type.is_exact()));
  const size_t scale = std::max(a.type.scale, b.type.scale);
  const Number left = TimesPowerOfTen(NumberOf(a), scale - a.type.scale);
  const Number right = TimesPowerOfTen(NumberOf(b), scale - b.type.scale);
  return less ? Less(left, right) : Equal(left, right);
}

Value DatetimeArithmetic(const Branch& branch, Operator op, const Value& a, const Value& b,
                         const Type& type) {
  if (op == Operator::kSubtract && a.type.kind == TypeKind::kDate && b.type == a.type) {
    return IntegerResult(branch, NumberOf(a) - NumberOf(b), type);
  }
  if (op == Operator::kSubtract && b.type == a.type) {
    const Number zero = Number::Constant(a.circuit(), 0);
    return FitInterval(branch, JustifyHours({zero, zero, NumberOf(a) - NumberOf(b)}),
                       kIntervalType);
  }
  if (op == Operator::kAdd) return FitDatetime(branch, NumberOf(a) + IntegerOf(b), a.type);
  RequireTypes(op == Operator::kSubtract);
  return FitDatetime(branch, NumberOf(a) - IntegerOf(b), a.type);
}

Interval IntervalArithmetic(const Branch& branch, Operator op, const Interval& a, const Value& b) {
  if (op == Operator::kAdd || op == Operator::kSubtract) {
    RequireTypes(b.type.kind == TypeKind::kInterval);
    return a +
           (op == Operator::kAdd ? IntervalOf(b) : NegateWhere(b.circuit().ones(), IntervalOf(b)));
  }
  RequireTypes(b.type.is_exact() && op != Operator::kModulo);
  if (op == Operator::kDivide) branch.Raise(Equal(NumberOf(b), 0), Fault::kDivisionByZero);
  return Scale(a, Exact(b), op == Operator::kDivide);
}

Value Arithmetic(const Branch& branch, Operator op, const Value& a, const Value& b,
                 const Type& type) {
  if (CountsTicks(a.type)) return DatetimeArithmetic(branch, op, a, b, type);
  if (a.type.kind == TypeKind::kInterval) {
    return FitInterval(branch, IntervalArithmetic(branch, op, IntervalOf(a), b), kIntervalType);
  }
  if (a.type.is_float()) {
    RequireTypes(a.type == b.type && op != Operator::kModulo);
    return FloatArithmetic(branch, op, a, b);
  }
  RequireTypes(a.type.is_exact() && b.type.is_exact() && type.is_exact());
  return ExactArithmetic(branch, op, Exact(a), Exact(b), type);
}

Value NegateOrAbs(const Branch& branch, Operator op, const Value& value, const Type& type) {
  if (value.type.is_float()) {
    return op == Operator::kAbs ? NumberValue(value.type, Abs(NumberOf(value)))
                                : NegateFloat(value);
  }
  RequireTypes(value.type.is_exact() && type.is_exact());
  Exact exact(value);
  exact.unscaled = op == Operator::kAbs ? Abs(exact.unscaled)
                                        : NegateWhere(value.circuit().ones(), exact.unscaled);
  return FitExact(branch, exact, type);
}

Wires ConcatAll(const std::vector<Value>& arguments) {
  std::vector<Wires> texts;
  texts.reserve(arguments.size());
  for (const Value& argument : arguments) texts.push_back(TextOf(argument));
  return Concat(texts.data(), texts.size());
}

Wires SubstringOf(const Branch& branch, const std::vector<Value>& arguments) {
  const Wires& text = TextOf(arguments[0]);
  const Number skipped = IntegerOf(arguments[1]) - 1;
  if (arguments.size() == 2) {
    return Substring(text, skipped, Number::Constant(skipped.circuit(), kMaxTextBytes));
  }
  const Number count = IntegerOf(arguments[2]);
  branch.Raise(count.sign(), Fault::kNegativeSubstring);
  return Substring(text, skipped, skipped + count);
}

}  // namespace

Value ApplyFunction(const Branch& branch, Operator op, const std::vector<Value>& arguments,
                    const Type& type) {
  const Value& a = arguments.front();
  const Value& b = arguments.back();
  switch (op) {
    case Operator::kNot:
      RequireTypes(a.type.kind == TypeKind::kBoolean);
      return BooleanValue(~a.words[0]);
    case Operator::kEqual:
      return BooleanValue(Compare(a, b, false));
    case Operator::kNotEqual:
      return BooleanValue(~Compare(a, b, false));
    case Operator::kLess:
      return BooleanValue(Compare(a, b, true));
    case Operator::kLessOrEqual:
      return BooleanValue(~Compare(b, a, true));
    case Operator::kGreater:
      return BooleanValue(Compare(b, a, true));
    case Operator::kGreaterOrEqual:
      return BooleanValue(~Compare(a, b, true));
    case Operator::kAdd:
    case Operator::kSubtract:
    case Operator::kMultiply:
    case Operator::kDivide:
    case Operator::kModulo:
      return Arithmetic(branch, op, a, b, type);
    case Operator::kNegate:
    case Operator::kAbs:
      return NegateOrAbs(branch, op, a, type);
    case Operator::kCast:
    case Operator::kAssign:
      return Cast(branch, a, type, op == Operator::kAssign);
    case Operator::kLike:
      RequireTypes(a.type.is_text());
      return BooleanValue(Like(branch, a, TextOf(b)));
    case Operator::kConcat:
      return TextResult(branch, ConcatAll(arguments), type);
    case Operator::kSubstring:
      return TextResult(branch, SubstringOf(branch, arguments), type);
    case Operator::kCharLength:
      return IntegerResult(branch, CountCharacters(TextOf(a)), type);
    case Operator::kUpper:
      return TextResult(branch, Upper(TextOf(a)), type);
    case Operator::kLower:
      return TextResult(branch, Lower(TextOf(a)), type);
    default:
      RequireTypes(IsDatetime(a.type));
      return IntegerResult(branch, DatetimeField(op, a), type);
  }
}

}  // namespace tacit::expressions
