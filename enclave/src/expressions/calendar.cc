// Days are counted here from 0000-03-01, and years from March. So no count is negative, a leap day
// comes last in its year, and the months repeat their lengths every 153 days.
#include "expressions/calendar.h"

namespace tacit::expressions {
namespace {

constexpr int64_t kEpochDay = 719'468;   // 1970-01-01
constexpr int64_t kFirstDay = 306;       // 0001-01-01
constexpr int64_t kLastDay = 3'652'364;  // 9999-12-31
constexpr size_t kDayBits = 22;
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
  const Number count = (NumberOf(value) + kEpochDay * kMicrosecondsPerDay).Unsigned(59);
  return {(count / kMicrosecondsPerDay).Unsigned(kDayBits), count % kMicrosecondsPerDay};
}

Value ValueOf(const Moment& moment, const Type& type) {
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

}  // namespace

Value FitDatetime(const Branch& branch, const Number& number, const Type& type) {
  const int64_t day = type.kind == TypeKind::kDate ? 1 : kMicrosecondsPerDay;
  branch.Raise(Outside(number, (kFirstDay - kEpochDay) * day, (kLastDay + 1 - kEpochDay) * day - 1),
               Fault::kDatetimeOutOfRange);
  return NumberValue(type, number);
}

Value DatetimeToDatetime(const Value& value, const Type& type) {
  return ValueOf(MomentOf(value), type);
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
  const Number month = date.year * 12 + date.month - 1 + months;
  branch.Raise(Outside(month, 12, kLastYear * 12 + 11), Fault::kDatetimeOutOfRange);
  const Number same_day = FirstDayOfMonth(month) + date.day - 1;
  const Number last_day = FirstDayOfMonth(month + 1) - 1;
  return ValueOf({Select(Less(same_day, last_day), same_day, last_day), moment.microsecond},
                 value.type);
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
