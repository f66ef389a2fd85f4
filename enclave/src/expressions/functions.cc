#include "expressions/functions.h"

#include <algorithm>

#include "expressions/calendar.h"
#include "expressions/cast.h"
#include "expressions/exact.h"
#include "expressions/floats.h"
#include "expressions/text.h"
#include "platform/error.h"

namespace tacit::expressions {
namespace {

void RequireTypes(bool fit) { RequireWellFormed(fit, "an operator does not take these types"); }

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
  if (op == Operator::kAdd) return FitDatetime(branch, NumberOf(a) + IntegerOf(b), a.type);
  RequireTypes(op == Operator::kSubtract);
  return FitDatetime(branch, NumberOf(a) - IntegerOf(b), a.type);
}

Value Arithmetic(const Branch& branch, Operator op, const Value& a, const Value& b,
                 const Type& type) {
  if (IsDatetime(a.type)) return DatetimeArithmetic(branch, op, a, b, type);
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

// In halves, so that no word is moved more than log n times.
Wires ConcatAll(const Value* texts, size_t count) {
  if (count == 1) return TextOf(*texts);
  const Wires first_half = ConcatAll(texts, count / 2);
  return Concat(first_half, ConcatAll(texts + count / 2, count - count / 2));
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
      return TextResult(branch, ConcatAll(arguments.data(), arguments.size()), type);
    case Operator::kSubstring:
      return TextResult(branch, SubstringOf(branch, arguments), type);
    case Operator::kCharLength:
      return IntegerResult(branch, CountCharacters(TextOf(a)), type);
    case Operator::kUpper:
      return TextResult(branch, Upper(TextOf(a)), type);
    case Operator::kLower:
      return TextResult(branch, Lower(TextOf(a)), type);
    case Operator::kAddMonths:
      RequireTypes(IsDatetime(a.type));
      return AddMonths(branch, a, IntegerOf(b));
    default:
      RequireTypes(IsDatetime(a.type));
      return IntegerResult(branch, DatetimeField(op, a), type);
  }
}

}  // namespace tacit::expressions
