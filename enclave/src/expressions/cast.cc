#include "expressions/cast.h"

#include "expressions/calendar.h"
#include "expressions/exact.h"
#include "expressions/floats.h"
#include "expressions/format.h"
#include "expressions/interval.h"
#include "expressions/parse.h"
#include "expressions/text.h"
#include "expressions/uuid.h"
#include "expressions/zone.h"
#include "platform/error.h"

namespace tacit::expressions {
namespace {

Error NoSuchCast() {
  return {sqlstate::kFeatureNotSupported, "The engine has no cast between these types"};
}

bool IsString(const Type& type) { return type.is_text() && type.kind != TypeKind::kBytea; }

Wires Format(const Value& value) {
  if (value.type.is_exact()) return FormatExact(Exact(value));
  if (IsDatetime(value.type)) return FormatDatetime(value);
  switch (value.type.kind) {
    case TypeKind::kBoolean:
      return FormatBoolean(value);
    case TypeKind::kInterval:
      return FormatInterval(value);
    case TypeKind::kUuid:
      return FormatUuid(value);
    case TypeKind::kBytea:
      return Concat(ConstantText(value.circuit(), "\\x"), value.words);
    default:
      throw NoSuchCast();
  }
}

Value Parse(const Branch& branch, const Wires& text, const Type& type) {
  if (type.is_exact()) return ParseExact(branch, text, type);
  if (IsDatetime(type)) return ParseDatetime(branch, text, type);
  if (type.kind == TypeKind::kUuid) return ParseUuid(branch, text);
  if (type.kind == TypeKind::kBoolean) return ParseBoolean(branch, text);
  throw NoSuchCast();
}

// The planner also uses casts to get at ticks and lengths, which SQL cannot.
Value CastTime(const Branch& branch, const Value& value, const Type& type) {
  const Type& from = value.type;
  if (IsDatetime(from) && IsDatetime(type)) return DatetimeToDatetime(branch, value, type);
  if (CountsTicks(type) && (from.is_integer() || from.kind == type.kind)) {
    return FitDatetime(branch, NumberOf(value), type);
  }
  if (CountsTicks(from) && type.is_exact()) return FitExact(branch, Exact(NumberOf(value)), type);
  if (from.kind == TypeKind::kClock) return TimeOn(value, type.kind == TypeKind::kTimestamptz);
  if (from.kind == TypeKind::kTime && type.kind == TypeKind::kInterval) {
    const Number zero = Number::Constant(value.circuit(), 0);
    return FitInterval(branch, {zero, zero, NumberOf(value)}, type);
  }
  if (from.kind != TypeKind::kInterval) throw NoSuchCast();
  if (type.is_exact()) return FitExact(branch, Exact(LengthOf(value)), type);
  if (type.kind == TypeKind::kInterval) return FitInterval(branch, IntervalOf(value), type);
  if (type.kind == TypeKind::kTime) return FitDatetime(branch, TimeOfDay(LengthOf(value)), type);
  throw NoSuchCast();
}

}  // namespace

Value Cast(const Branch& branch, const Value& value, const Type& type, bool assignment) {
  const Type& from = value.type;
  if (IsString(from) && IsString(type)) return FitText(branch, value, type, assignment);
  if (from == type) return value;
  if (from.is_exact() && type.is_exact()) return FitExact(branch, Exact(value), type);
  if (from.is_exact() && type.is_float()) return ExactToFloat(Exact(value), type);
  if (from.is_float() && type.is_exact()) return FloatToExact(branch, value, type);
  if (from.is_float() && type.is_float()) return FloatToFloat(branch, value, type);
  if (from.kind == TypeKind::kBoolean && type.is_integer())
    return NumberValue(type, NumberOf(value));
  if (from.is_integer() && type.kind == TypeKind::kBoolean) {
    return BooleanValue(~Equal(NumberOf(value), 0));
  }
  if (IsString(type)) return FitText(branch, TextValue(Format(value)), type, assignment);
  return IsString(from) ? Parse(branch, value.words, type) : CastTime(branch, value, type);
}

}  // namespace tacit::expressions
