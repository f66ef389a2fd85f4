#include "expressions/cast.h"

#include <string>

#include "expressions/calendar.h"
#include "expressions/exact.h"
#include "expressions/floats.h"
#include "expressions/format.h"
#include "expressions/parse.h"
#include "expressions/text.h"
#include "platform/error.h"

namespace tacit::expressions {
namespace {

const char* NameOf(const Type& type) {
  constexpr const char* kNames[] = {"BOOLEAN", "SMALLINT",         "INTEGER", "BIGINT",  "DECIMAL",
                                    "REAL",    "DOUBLE PRECISION", "CHAR",    "VARCHAR", "TEXT",
                                    "DATE",    "TIMESTAMP"};
  return kNames[static_cast<size_t>(type.kind)];
}

Wires Format(const Value& value) {
  if (value.type.is_exact()) return FormatExact(Exact(value));
  return IsDatetime(value.type) ? FormatDatetime(value) : FormatBoolean(value);
}

Value Parse(const Branch& branch, const Wires& text, const Type& type) {
  if (type.is_exact()) return ParseExact(branch, text, type);
  return IsDatetime(type) ? ParseDatetime(branch, text, type) : ParseBoolean(branch, text);
}

}  // namespace

Value Cast(const Branch& branch, const Value& value, const Type& type, bool assignment) {
  const Type& from = value.type;
  if (from.is_text() && type.is_text()) return FitText(branch, value, type, assignment);
  if (from == type) return value;
  if (from.is_exact() && type.is_exact()) return FitExact(branch, Exact(value), type);
  if (from.is_exact() && type.is_float()) return ExactToFloat(Exact(value), type);
  if (from.is_float() && type.is_exact()) return FloatToExact(branch, value, type);
  if (from.is_float() && type.is_float()) return FloatToFloat(branch, value, type);
  if (IsDatetime(from) && IsDatetime(type)) return DatetimeToDatetime(value, type);
  if (from.kind == TypeKind::kBoolean && type.is_integer())
    return NumberValue(type, NumberOf(value));
  if (from.is_integer() && type.kind == TypeKind::kBoolean) {
    return BooleanValue(~Equal(NumberOf(value), 0));
  }
  if (type.is_text() && !from.is_float()) {
    return FitText(branch, TextValue(Format(value)), type, assignment);
  }
  if (from.is_text() && !type.is_float()) return Parse(branch, value.words, type);
  throw Error(sqlstate::kFeatureNotSupported, std::string("A cast from ") + NameOf(from) + " to " +
                                                  NameOf(type) + " is not supported");
}

}  // namespace tacit::expressions
