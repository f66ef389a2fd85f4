// INTERVAL. Its first three words are its length, by which it is ordered. Then come its months and
// its days.
#pragma once

#include "expressions/calendar.h"
#include "expressions/exact.h"
#include "expressions/value.h"

namespace tacit::expressions {

constexpr int64_t kDaysPerMonth = 30;
constexpr Type kIntervalType{TypeKind::kInterval};

struct Interval {
  Number months;
  Number days;
  Number microseconds;
};

Interval IntervalOf(const Value& value);
// In microseconds, with months of 30 days and days of 24 hours.
Number LengthOf(const Value& value);
// Leaves out what the type does, and checks the range of each part.
Value FitInterval(const Branch& branch, const Interval& interval, const Type& type);

// Towards zero, where a Number's own division takes nothing negative.
Number SignedQuotient(const Number& dividend, int64_t divisor);
// What a clock shows so long after midnight.
Number TimeOfDay(const Number& microseconds);

Interval NegateWhere(Wire mask, const Interval& interval);
Interval operator+(const Interval& a, const Interval& b);
// Multiplies or divides. Fractions of months spill into days, and those of days into the time.
Interval Scale(const Interval& interval, const Exact& factor, bool divide);
// The unit is not a week.
Interval Truncate(const Interval& interval, TimeUnit unit);
// Each carries whole units upwards, and gives the parts that it touches one sign.
Interval JustifyDays(const Interval& interval);
Interval JustifyHours(const Interval& interval);
Interval JustifyLength(const Number& length);
// The difference of two TIMESTAMPs, field by field.
Interval Age(const Value& a, const Value& b);

}  // namespace tacit::expressions
