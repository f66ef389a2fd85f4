// Dates and times, in the Gregorian calendar of the years 1 to 9999. Nothing here knows of zones.
#pragma once

#include "expressions/expr.h"
#include "expressions/value.h"

namespace tacit::expressions {

constexpr int64_t kMicrosecondsPerSecond = 1'000'000;
constexpr int64_t kMicrosecondsPerMinute = 60 * kMicrosecondsPerSecond;
constexpr int64_t kMicrosecondsPerHour = 60 * kMicrosecondsPerMinute;
constexpr int64_t kMicrosecondsPerDay = 24 * kMicrosecondsPerHour;
constexpr size_t kYearDigits = 4;

// As in TimeUnit.java.
enum class TimeUnit {
  kMicrosecond,
  kMillisecond,
  kSecond,
  kMinute,
  kHour,
  kDay,
  kWeek,
  kMonth,
  kQuarter,
  kYear,
  kDecade,
  kCentury,
  kMillennium,
};

// Of a unit up to a day.
int64_t MicrosecondsIn(TimeUnit unit);
// Of a unit from a month on.
int64_t MonthsIn(TimeUnit unit);

// DATE, TIME and TIMESTAMP: the types that have fields.
inline bool IsDatetime(const Type& type) {
  return type.kind == TypeKind::kDate || type.kind == TypeKind::kTimestamp ||
         type.kind == TypeKind::kTime;
}

// Those and TIMESTAMPTZ, which all count days or microseconds.
inline bool CountsTicks(const Type& type) {
  return IsDatetime(type) || type.kind == TypeKind::kTimestamptz;
}

// Rounds ticks to the type's places, and checks their range.
Value FitDatetime(const Branch& branch, const Number& ticks, const Type& type);
// Keeps the date, the time or both.
Value DatetimeToDatetime(const Branch& branch, const Value& value, const Type& type);
// YEAR, or any operator after it.
Number DatetimeField(Operator field, const Value& value);
// Of a DATE or a TIMESTAMP: the Thursday of its week, whose year ISO 8601 gives to the week.
Value ThursdayOf(const Value& value);
// Of a DATE or a TIMESTAMP: the last 1 March, in days since 1970.
Number LastFirstOfMarch(const Value& value);
Number DaysInMonth(const Value& value);
Value AddMonths(const Branch& branch, const Value& value, const Number& months);
// The start of the unit in which a TIMESTAMP lies.
Value TruncateTimestamp(const Branch& branch, const Value& value, TimeUnit unit);
// A field out of range is a fault.
Value DateOfFields(const Branch& branch, const Number& year, const Number& month,
                   const Number& day);

}  // namespace tacit::expressions
