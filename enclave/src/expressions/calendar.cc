// Days are counted here from 0000-03-01, and years from March. So no count is negative, a leap day
// comes last in its year, and the months repeat their lengths every 153 days.
#include "expressions/calendar.h"

namespace tacit::expressions {
namespace {

constexpr int64_t kEpochDay = 719'468;   // 1970-01-01
constexpr int64_t kFirstDay = 306;       // 0001-01-01
constexpr int64_t kLastDay = 3'652'364;  // 9999-12-31
constexpr size_t kDayBits = 22;
constexpr size_t kTimeBits = 37;
constexpr int64_t kLastYear = 9999;
constexpr size_t kMonthBits = 17;  // Of the months since the year 0.
constexpr int64_t kDaysIn400Years = 146'097;
constexpr int64_t kDaysIn4Years = 1461;

struct Moment {
  Number day;
  Number microsecond;  // Of the day.
};

struct CivilDate {
  Number year;
  Number month;
  Number day;
};

Moment MomentOf(const Value& value) {
  if (value.type.kind == TypeKind::kDate) {
    return {(NumberOf(value) + kEpochDay).Unsigned(kDayBits), Number::Constant(value.circuit(), 0)};
  }
  if (value.type.kind == TypeKind::kTime) {
    return {Number::Constant(value.circuit(), kEpochDay), NumberOf(value).Unsigned(kTimeBits)};
  }
  const Number count = (NumberOf(value) + kEpochDay * kMicrosecondsPerDay).Unsigned(59);
  return {(count / kMicrosecondsPerDay).Unsigned(kDayBits), count % kMicrosecondsPerDay};
}

Value ValueOf(const Moment& moment, const Type& type) {
  if (type.kind == TypeKind::kTime) return NumberValue(type, moment.microsecond);
  const Number days = moment.day - kEpochDay;
  if (type.kind == TypeKind::kDate) return NumberValue(type, days);
  return NumberValue(type, days * kMicrosecondsPerDay + moment.microsecond);
}

Number DaysBeforeMonth(const Number& month_from_march) { return (month_from_march * 153 + 2) / 5; }

CivilDate CivilDateOf(const Number& day) {
  // In quarter days, centuries and years each have one length.
  const Number quarters = (day << 2) + 3;
  const Number in_century = (quarters % kDaysIn400Years >> 2 << 2) + 3;
  const Number in_year = in_century % kDaysIn4Years >> 2;
  const Number month = ((in_year * 5 + 2) / 153).Unsigned(4);
  const Wire next_year = Greater(in_year, kFirstDay - 1);
  const Number year = quarters / kDaysIn400Years * 100 + in_century / kDaysIn4Years;
  return {(year + Number::OfMask(next_year)).Unsigned(14),
          Select(next_year, month - 9, month + 3).Unsigned(4),
          (in_year - DaysBeforeMonth(month) + 1).Unsigned(5)};
}

// `months` counts from January of the year 0.
Number FirstDayOfMonth(const Number& months) {
  const Number from_march = (months - 2).Unsigned(kMonthBits);
  const Number year = from_march / 12;
  const Number century = year / 100;
  const Number days = (year * kDaysIn4Years >> 2) - century + (century >> 2);
  return (days + DaysBeforeMonth(from_march % 12)).Unsigned(kDayBits);
}

Number MonthsSinceZero(const CivilDate& date) { return date.year * 12 + date.month - 1; }

// Day 0 is a Wednesday.
Number MondayOf(const Number& day) { return (day - (day + 2) % 7).Unsigned(kDayBits); }

// PostgreSQL rounds a half away from its own epoch.
Number ToPlaces(const Number& ticks, const Type& type) {
  constexpr int64_t kYear2000 = 10'957 * kMicrosecondsPerDay;
  if (type.precision == 0) return ticks;
  const int64_t origin = type.kind == TypeKind::kTime ? 0 : kYear2000;
  const Number unit = Number::PowerOfTen(ticks.circuit(), type.precision);
  const Number since = ticks - origin;
  return NegateWhere(since.sign(), (Abs(since) + (unit >> 1)) / unit * unit) + origin;
}

}  // namespace

int64_t MicrosecondsIn(TimeUnit unit) {
  constexpr int64_t kLengths[] = {1,
                                  1000,
                                  kMicrosecondsPerSecond,
                                  kMicrosecondsPerMinute,
                                  kMicrosecondsPerHour,
                                  kMicrosecondsPerDay};
  return kLengths[static_cast<size_t>(unit)];
}

int64_t MonthsIn(TimeUnit unit) {
  constexpr int64_t kLengths[] = {1, 3, 12, 120, 1200, 12'000};
  return kLengths[static_cast<size_t>(unit) - static_cast<size_t>(TimeUnit::kMonth)];
}

Value FitDatetime(const Branch& branch, const Number& ticks, const Type& type) {
  const Number rounded = ToPlaces(ticks, type);
  const int64_t day = type.kind == TypeKind::kDate ? 1 : kMicrosecondsPerDay;
  branch.Raise(type.kind == TypeKind::kTime ? Outside(rounded, 0, day)
                                            : Outside(rounded, (kFirstDay - kEpochDay) * day,
                                                      (kLastDay + 1 - kEpochDay) * day - 1),
               Fault::kDatetimeOutOfRange);
  return NumberValue(type, rounded);
}

Value DatetimeToDatetime(const Branch& branch, const Value& value, const Type& type) {
  const Value exact = value.type.kind == type.kind ? value : ValueOf(MomentOf(value), type);
  if (type.precision <= value.type.precision) return NumberValue(type, NumberOf(exact));
  return FitDatetime(branch, NumberOf(exact), type);
}

Number DatetimeField(Operator field, const Value& value) {
  const Moment moment = MomentOf(value);
  switch (field) {
    case Operator::kHour:
      return moment.microsecond / kMicrosecondsPerHour;
    case Operator::kMinute:
      return moment.microsecond / kMicrosecondsPerMinute % 60;
    case Operator::kMicrosecond:
      return moment.microsecond % kMicrosecondsPerMinute;
    case Operator::kDayOfWeek:
      return (moment.day + 3) % 7;  // Day 0 is a Wednesday.
    case Operator::kDayOfYear:
      return (moment.day - FirstDayOfMonth(CivilDateOf(moment.day).year * 12) + 1).Unsigned(9);
    case Operator::kDay:
      return CivilDateOf(moment.day).day;
    case Operator::kMonth:
      return CivilDateOf(moment.day).month;
    case Operator::kQuarter:
      return (CivilDateOf(moment.day).month + 2) / 3;
    default:
      return CivilDateOf(moment.day).year;
  }
}

Value AddMonths(const Branch& branch, const Value& value, const Number& months) {
  const Moment moment = MomentOf(value);
  const CivilDate date = CivilDateOf(moment.day);
  const Number month = MonthsSinceZero(date) + months;
  branch.Raise(Outside(month, 12, kLastYear * 12 + 11), Fault::kDatetimeOutOfRange);
  const Number same_day = FirstDayOfMonth(month) + date.day - 1;
  const Number last_day = FirstDayOfMonth(month + 1) - 1;
  return ValueOf({Select(Less(same_day, last_day), same_day, last_day), moment.microsecond},
                 value.type);
}

Value ThursdayOf(const Value& value) {
  return NumberValue({TypeKind::kDate}, MondayOf(MomentOf(value).day) + (3 - kEpochDay));
}

Number LastFirstOfMarch(const Value& value) {
  const Number from_march = MonthsSinceZero(CivilDateOf(MomentOf(value).day)) - 2;
  return FirstDayOfMonth(from_march.Unsigned(kMonthBits) / 12 * 12 + 2) - kEpochDay;
}

Number DaysInMonth(const Value& value) {
  const Number month = MonthsSinceZero(CivilDateOf(MomentOf(value).day));
  return (FirstDayOfMonth(month + 1) - FirstDayOfMonth(month)).Unsigned(5);
}

Value TruncateTimestamp(const Branch& branch, const Value& value, TimeUnit unit) {
  const Type type{TypeKind::kTimestamp};
  const Moment moment = MomentOf(value);
  if (unit <= TimeUnit::kDay) {
    return ValueOf({moment.day, moment.microsecond - moment.microsecond % MicrosecondsIn(unit)},
                   type);
  }
  const Number midnight = Number::Constant(value.circuit(), 0);
  if (unit == TimeUnit::kWeek) return ValueOf({MondayOf(moment.day), midnight}, type);
  // Centuries and millennia begin with a year 1, and decades with a year 0.
  const int64_t origin = unit > TimeUnit::kDecade ? 12 : 0;
  const Number month = MonthsSinceZero(CivilDateOf(moment.day));
  const Number first = month - (month - origin).Unsigned(kMonthBits) % MonthsIn(unit);
  branch.Raise(Less(first, 12), Fault::kDatetimeOutOfRange);
  return ValueOf({FirstDayOfMonth(first), midnight}, type);
}

Value DateOfFields(const Branch& branch, const Number& year, const Number& month,
                   const Number& day) {
  const Number next_month = year * 12 + month;
  const Number count = FirstDayOfMonth(next_month - 1) + day - 1;
  branch.Raise(Outside(year, 1, kLastYear) | Outside(month, 1, 12) | Less(day, 1) |
                   ~Less(count, FirstDayOfMonth(next_month)),
               Fault::kDatetimeOutOfRange);
  return NumberValue(Type{TypeKind::kDate}, count - kEpochDay);
}

}  // namespace tacit::expressions
