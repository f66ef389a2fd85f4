// Functions of dates, times, intervals, UUID and BYTEA.
#include "expressions/calendar.h"
#include "expressions/cast.h"
#include "expressions/family.h"
#include "expressions/format.h"
#include "expressions/interval.h"
#include "expressions/text.h"
#include "expressions/uuid.h"
#include "expressions/zone.h"
#include "platform/limits.h"

namespace tacit::expressions {
namespace {

constexpr Type kTimestampType{TypeKind::kTimestamp};

const Value& Argument(const Invocation& in, size_t position, TypeKind kind) {
  RequireTypes(position < in.arguments.size() && in.arguments[position].type.kind == kind);
  return in.arguments[position];
}

Value Thursday(const Invocation& in) {
  RequireTypes(IsDatetime(in.arguments[0].type));
  return ThursdayOf(in.arguments[0]);
}

Value Week(const Invocation& in) {
  return in.IntegerResult((DatetimeField(Operator::kDayOfYear, Thursday(in)) + 6) / 7);
}

Value IsoYear(const Invocation& in) {
  return in.IntegerResult(DatetimeField(Operator::kYear, Thursday(in)));
}

Value MakeDate(const Invocation& in) {
  return DateOfFields(in.branch, in.Integer(0), in.Integer(1), in.Integer(2));
}

Value Result(const Invocation& in, const Interval& interval) {
  return FitInterval(in.branch, interval, kIntervalType);
}

Value MakeInterval(const Invocation& in) {
  for (const Value& part : in.arguments) RequireTypes(part.type.is_exact() && part.type.scale == 0);
  return Result(in,
                {NumberOf(in.arguments[0]), NumberOf(in.arguments[1]), NumberOf(in.arguments[2])});
}

template <Number Interval::*part>
Value Part(const Invocation& in) {
  return in.IntegerResult(IntervalOf(Argument(in, 0, TypeKind::kInterval)).*part);
}

template <Interval (*justify)(const Interval&)>
Value Justified(const Invocation& in) {
  return Result(in, justify(IntervalOf(Argument(in, 0, TypeKind::kInterval))));
}

Value JustifyInterval(const Invocation& in) {
  return Result(in, JustifyLength(LengthOf(Argument(in, 0, TypeKind::kInterval))));
}

Value AgeOf(const Invocation& in) {
  return Result(in,
                Age(Argument(in, 0, TypeKind::kTimestamp), Argument(in, 1, TypeKind::kTimestamp)));
}

Value AddDays(const Branch& branch, const Value& local, const Number& days) {
  return FitDatetime(branch, NumberOf(local) + days * kMicrosecondsPerDay, kTimestampType);
}

// Months and days move the local time. None of them leaves even an ambiguous one where it is.
template <typename Add>
Value AddLocally(const Invocation& in, const Value& instant, const Number& count, Add add) {
  const Value& clock = Argument(in, 2, TypeKind::kClock);
  const Wire moves = ~Equal(count, 0);
  const Branch branch = in.branch.Where(moves);
  const Value moved = ToInstant(branch, clock, add(branch, ToLocal(branch, clock, instant), count));
  return NumberValue(moved.type, Select(moves, NumberOf(moved), NumberOf(instant)));
}

Value AddInterval(const Invocation& in) {
  const Interval interval = IntervalOf(Argument(in, 1, TypeKind::kInterval));
  Value time = in.arguments[0];
  const Type type{time.type.kind};
  if (type.kind == TypeKind::kTime) {
    return NumberValue(type, TimeOfDay(NumberOf(time) + interval.microseconds));
  }
  if (type.kind == TypeKind::kTimestamptz) {
    time = AddLocally(in, AddLocally(in, time, interval.months, AddMonths), interval.days, AddDays);
  } else {
    time = AddMonths(in.branch, Argument(in, 0, TypeKind::kTimestamp), interval.months);
    time = AddDays(in.branch, time, interval.days);
  }
  return FitDatetime(in.branch, NumberOf(time) + interval.microseconds, type);
}

Value TruncateTime(const Invocation& in) {
  RequireTypes(in.Constant(1) >= 0 && in.Constant(1) <= static_cast<int>(TimeUnit::kMillennium));
  const auto unit = static_cast<TimeUnit>(in.Constant(1));
  const Value& value = in.arguments[0];
  if (value.type.kind == TypeKind::kInterval) return Result(in, Truncate(IntervalOf(value), unit));
  if (value.type.kind == TypeKind::kTimestamp) return TruncateTimestamp(in.branch, value, unit);
  const Value& clock = Argument(in, 2, TypeKind::kClock);
  const Value local = ToLocal(in.branch, clock, Argument(in, 0, TypeKind::kTimestamptz));
  const Value start = TruncateTimestamp(in.branch, local, unit);
  if (unit >= TimeUnit::kDay) return ToInstant(in.branch, clock, start);
  return FitDatetime(in.branch, NumberOf(value) - NumberOf(local) + NumberOf(start),
                     {TypeKind::kTimestamptz});
}

Value ZonedCast(const Invocation& in) {
  const Value& value = in.arguments[0];
  const Value& clock = Argument(in, 1, TypeKind::kClock);
  if (value.type.kind != TypeKind::kTimestamptz) {
    RequireTypes(IsDatetime(value.type));
    const Value local = DatetimeToDatetime(in.branch, value, kTimestampType);
    return Cast(in.branch, ToInstant(in.branch, clock, local), in.call.type, false);
  }
  const Value local = ToLocal(in.branch, clock, value);
  if (!in.call.type.is_text()) return Cast(in.branch, local, in.call.type, false);
  return in.TextResult(Concat(FormatDatetime(local), FormatOffset(OffsetAt(clock, value))));
}

Value HexDigits(const Invocation& in) { return TextValue(Argument(in, 0, TypeKind::kBytea).words); }

Value HexBytes(const Invocation& in) {
  return {{TypeKind::kBytea, kMaxTextBytes}, in.Text(0), in.circuit.zero(), 0};
}

Value RandomUuid(const Invocation& in) { return UuidOfRandom(RandomWords(in, in.Constant(0), 4)); }

}  // namespace

const Family& DatetimeFunctions() {
  static const Family functions = {
      {"WEEK", 1, 1, Week},
      {"ISO_YEAR", 1, 1, IsoYear},
      {"MAKE_DATE", 3, 3, MakeDate},
      {"MAKE_INTERVAL", 3, 3, MakeInterval},
      {"INTERVAL_MONTHS", 1, 1, Part<&Interval::months>},
      {"INTERVAL_DAYS", 1, 1, Part<&Interval::days>},
      {"INTERVAL_MICROS", 1, 1, Part<&Interval::microseconds>},
      {"ADD_INTERVAL", 2, 3, AddInterval},
      {"AGE", 2, 2, AgeOf},
      {"JUSTIFY_DAYS", 1, 1, Justified<JustifyDays>},
      {"JUSTIFY_HOURS", 1, 1, Justified<JustifyHours>},
      {"JUSTIFY_INTERVAL", 1, 1, JustifyInterval},
      {"TRUNCATE_TIME", 2, 3, TruncateTime},
      {"ZONED_CAST", 2, 2, ZonedCast},
      {"HEX_DIGITS", 1, 1, HexDigits},
      {"HEX_BYTES", 1, 1, HexBytes},
      {"RANDOM_UUID", 1, 1, RandomUuid},
  };
  return functions;
}

}  // namespace tacit::expressions
