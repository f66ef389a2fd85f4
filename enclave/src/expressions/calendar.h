// DATE and TIMESTAMP, in the Gregorian calendar of the years 1 to 9999.
#pragma once

#include "expressions/expr.h"
#include "expressions/value.h"

namespace tacit::expressions {

constexpr int64_t kMicrosecondsPerSecond = 1'000'000;
constexpr int64_t kMicrosecondsPerMinute = 60 * kMicrosecondsPerSecond;
constexpr int64_t kMicrosecondsPerHour = 60 * kMicrosecondsPerMinute;
constexpr int64_t kMicrosecondsPerDay = 24 * kMicrosecondsPerHour;

constexpr size_t kYearDigits = 4;
constexpr size_t kFractionDigits = 6;

inline bool IsDatetime(const Type& type) {
  return type.kind == TypeKind::kDate || type.kind == TypeKind::kTimestamp;
}

// Checks the days of a DATE, or the microseconds of a TIMESTAMP.
Value FitDatetime(const Branch& branch, const Number& number, const Type& type);

// From either type to the other.
Value DatetimeToDatetime(const Value& value, const Type& type);

// YEAR, or any operator after it.
Number DatetimeField(Operator field, const Value& value);

Value AddMonths(const Branch& branch, const Value& value, const Number& months);

// A field out of range is a fault.
Value DateOfFields(const Branch& branch, const Number& year, const Number& month,
                   const Number& day);

}  // namespace tacit::expressions
