#include "expressions/interval.h"

#include <utility>

namespace tacit::expressions {
namespace {

constexpr size_t kLengthWords = 3;
constexpr size_t kLengthBits = 73;
constexpr size_t kPartBits = 31;
constexpr size_t kTimeBits = 63;

Number WholeDaysIn(const Number& months, const Number& days) {
  return (months * kDaysPerMonth + days) * kMicrosecondsPerDay;
}

// The divisor is positive.
Number Nearest(const Number& dividend, const Number& divisor) {
  return NegateWhere(dividend.sign(), RoundHalfToEven(Abs(dividend) << 1, divisor << 1));
}

Number Nearest(const Number& dividend, int64_t divisor) {
  return Nearest(dividend, Number::Constant(dividend.circuit(), divisor));
}

Number WholeUnits(const Number& count, int64_t unit) { return SignedQuotient(count, unit) * unit; }

Number Remainder(const Number& count, int64_t unit) {
  return NegateWhere(count.sign(), Abs(count) % unit);
}

std::pair<Number, Number> Divide(const Number& count, int64_t unit) {
  return {SignedQuotient(count, unit), Remainder(count, unit)};
}

Interval ToPrecision(const Interval& interval, uint32_t precision) {
  constexpr TimeUnit kLastFields[] = {TimeUnit::kMinute, TimeUnit::kHour, TimeUnit::kDay,
                                      TimeUnit::kMonth, TimeUnit::kYear};
  if (precision == 0) return interval;
  if (precision > kSecondPlaces) {
    return Truncate(interval, kLastFields[precision - kSecondPlaces - 1]);
  }
  const Number& time = interval.microseconds;
  const Number unit = Number::PowerOfTen(time.circuit(), precision);
  return {interval.months, interval.days,
          NegateWhere(time.sign(), (Abs(time) + (unit >> 1)) / unit * unit)};
}

}  // namespace

Number LengthOf(const Value& value) {
  return Number::OfWords({value.words.begin(), value.words.begin() + kLengthWords}, kLengthBits,
                         true);
}

Interval IntervalOf(const Value& value) {
  const Number months = Number::OfWords({value.words[kLengthWords]}, kPartBits, true);
  const Number days = Number::OfWords({value.words[kLengthWords + 1]}, kPartBits, true);
  return {months, days, (LengthOf(value) - WholeDaysIn(months, days)).Narrow(kTimeBits)};
}

Value FitInterval(const Branch& branch, const Interval& interval, const Type& type) {
  const Interval kept = ToPrecision(interval, type.precision);
  branch.Raise(Outside(kept.months, INT32_MIN, INT32_MAX) |
                   Outside(kept.days, INT32_MIN, INT32_MAX) |
                   Outside(kept.microseconds, -INT64_MAX, INT64_MAX),
               Fault::kDatetimeOutOfRange);
  const Number months = kept.months.Narrow(kPartBits);
  const Number days = kept.days.Narrow(kPartBits);
  Wires words =
      (WholeDaysIn(months, days) + kept.microseconds.Narrow(kTimeBits)).Words(kLengthWords);
  words.push_back(months.Limb(0));
  words.push_back(days.Limb(0));
  return {type, words, months.circuit().zero(), BitsOf(type)};
}

Number SignedQuotient(const Number& dividend, int64_t divisor) {
  return NegateWhere(dividend.sign(), Abs(dividend) / divisor);
}

Number TimeOfDay(const Number& microseconds) {
  const Number rest = Remainder(microseconds, kMicrosecondsPerDay);
  return Select(rest.sign(), rest + kMicrosecondsPerDay, rest);
}

Interval NegateWhere(Wire mask, const Interval& interval) {
  return {NegateWhere(mask, interval.months), NegateWhere(mask, interval.days),
          NegateWhere(mask, interval.microseconds)};
}

Interval operator+(const Interval& a, const Interval& b) {
  return {a.months + b.months, a.days + b.days, a.microseconds + b.microseconds};
}

// PostgreSQL computes this in doubles. Rounding the products to 13 places has the same effect:
// three months times 0.3333333333333333 are one month. It also rounds the spill to a millionth of a
// day.
Interval Scale(const Interval& interval, const Exact& factor, bool divide) {
  constexpr int64_t kOne = 10'000'000'000'000;
  constexpr int64_t kMillion = 1'000'000;
  const Number magnitude = Abs(factor.unscaled);
  const Number power = Number::PowerOfTen(magnitude.circuit(), factor.scale);
  const Number top = NegateWhere(factor.unscaled.sign(), divide ? power : magnitude);
  const Number& bottom = divide ? magnitude : power;
  const auto [months, of_month] = Divide(Nearest(interval.months * top * kOne, bottom), kOne);
  const auto [days, of_day] = Divide(Nearest(interval.days * top * kOne, bottom), kOne);
  const auto [spilled_days, millionths] =
      Divide(Nearest(of_month * kDaysPerMonth, kOne / kMillion), kMillion);
  const auto [carried_days, time] =
      Divide(Nearest((of_day + millionths * (kOne / kMillion)) * kMicrosecondsPerDay, kOne),
             kMicrosecondsPerDay);
  return {months, days + spilled_days + carried_days,
          Nearest(interval.microseconds * top + time * bottom, bottom)};
}

Interval Truncate(const Interval& interval, TimeUnit unit) {
  const Number zero = Number::Constant(interval.days.circuit(), 0);
  if (unit > TimeUnit::kWeek) return {WholeUnits(interval.months, MonthsIn(unit)), zero, zero};
  return {interval.months, interval.days,
          unit < TimeUnit::kDay ? WholeUnits(interval.microseconds, MicrosecondsIn(unit)) : zero};
}

Interval JustifyDays(const Interval& interval) {
  const auto [months, days] =
      Divide(interval.months * kDaysPerMonth + interval.days, kDaysPerMonth);
  return {months, days, interval.microseconds};
}

Interval JustifyHours(const Interval& interval) {
  const auto [days, time] =
      Divide(interval.days * kMicrosecondsPerDay + interval.microseconds, kMicrosecondsPerDay);
  return {interval.months, days, time};
}

Interval JustifyLength(const Number& length) {
  const Number zero = Number::Constant(length.circuit(), 0);
  return JustifyDays(JustifyHours({zero, zero, length}));
}

Interval Age(const Value& a, const Value& b) {
  const Wire backwards = Less(NumberOf(a), NumberOf(b));
  const Value late = NumberValue(a.type, Select(backwards, NumberOf(b), NumberOf(a)));
  const Value early = NumberValue(a.type, Select(backwards, NumberOf(a), NumberOf(b)));
  const auto gap = [&](Operator field) {
    return DatetimeField(field, late) - DatetimeField(field, early);
  };
  const Number time = TimeOfDay(NumberOf(late)) - TimeOfDay(NumberOf(early));
  const Number days = gap(Operator::kDay) - Number::OfMask(time.sign());
  return NegateWhere(backwards, Interval{gap(Operator::kYear) * 12 + gap(Operator::kMonth) -
                                             Number::OfMask(days.sign()),
                                         Select(days.sign(), days + DaysInMonth(early), days),
                                         Select(time.sign(), time + kMicrosecondsPerDay, time)});
}

}  // namespace tacit::expressions
