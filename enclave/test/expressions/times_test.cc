// The expected values are PostgreSQL's. Times come and go as text, and intervals come as three
// parts.
#include <string_view>

#include "expressions/expression_test.h"
#include "platform/limits.h"
#include "support/state_of.h"

namespace tacit {
namespace {

constexpr Type kTime{TypeKind::kTime};
constexpr Type kZoned{TypeKind::kTimestamptz};
constexpr Type kInterval{TypeKind::kInterval};
constexpr Type kClock{TypeKind::kClock};
constexpr Int kHour = 3'600'000'000;
constexpr Fault kOutOfRange = Fault::kDatetimeOutOfRange;

Expr Call(std::string_view name, std::vector<Expr> arguments, const Type& type) {
  return CallOf(OperatorNamed(name).value(), std::move(arguments), type);
}

Expr Cast(Expr value, const Type& type) { return Call("CAST", {std::move(value)}, type); }

Expr Read(size_t column, const Type& type) { return Cast(ColumnOf(column, kText), type); }

Expr Span() {
  return Call("MAKE_INTERVAL", {ColumnOf(0, kInteger), ColumnOf(1, kInteger), ColumnOf(2, kBigint)},
              kInterval);
}

Expr InZone(Expr value, const Type& type) {
  return Call("ZONED_CAST", {std::move(value), ParameterOf(0, kClock)}, type);
}

class TimesTest : public ExpressionTest {
 protected:
  void Expect(const Expr& expr, const Types& types, const Rows& examples) {
    Check(
        expr.type.kind == TypeKind::kTimestamptz ? InZone(expr, kText) : Cast(expr, kText), types,
        examples, [](const Cells& row) { return row.back(); }, Parameters());
  }

  void ExpectOfSpan(const Expr& expr, const Rows& examples, const Type& other = kText) {
    Types types = {kInteger, kInteger, kBigint, other};
    types.resize(examples[0].size() - 1);
    Expect(expr, types, examples);
  }

 private:
  // UTC until 1970. Then an hour ahead, and two from 2 March 01:00 UTC to 1 November 01:00 UTC.
  Relation Parameters() {
    std::vector<Word> words(6);
    for (const auto& [day, offset] : {std::pair(1, 7200), std::pair(245, 3600)}) {
      words.insert(words.end(), 7, day * 86'400 + 3600);
      words.push_back(offset);
    }
    while (words.size() < kClockWords) words.insert(words.end(), {0xfc000000, 1 << 17});
    Relation parameters = RelationOf({kInteger}, {{0}});
    parameters.columns = {{kClock, {}, {}}};
    for (const Word word : words) parameters.columns[0].words.push_back(SecretPlane({word}));
    return parameters;
  }
};
TACIT_ON_EVERY_SETUP(TimesTest);

TEST_P(TimesTest, IntervalsAreSpelledScaledAndJustified) {
  ExpectOfSpan(Span(), {{0, 0, Int{0}, "00:00:00"},
                        {14, 1, kHour / 7200, "1 year 2 mons 1 day 00:00:00.5"},
                        {-1, 2, -100 * kHour, "-1 mons +2 days -100:00:00"}});
  ExpectOfSpan(
      Call("MULTIPLY", {Span(), ColumnOf(3, Decimal(12, 2))}, kInterval),
      {{1, 1, kHour, 150, "1 mon 16 days 13:30:00"}, {1 << 30, 0, Int{0}, 200, kOutOfRange}},
      Decimal(12, 2));
  ExpectOfSpan(Call("DIVIDE", {Span(), ColumnOf(3, kInteger)}, kInterval),
               {{1, 0, Int{0}, -4, "-7 days -12:00:00"}, {1, 0, Int{0}, 0, Fault::kDivisionByZero}},
               kInteger);
  ExpectOfSpan(Call("SUBTRACT", {Span(), Call("ADD", {Span(), Span()}, kInterval)}, kInterval),
               {{1, -2, kHour, "-1 mons +2 days -01:00:00"}});
  ExpectOfSpan(Call("JUSTIFY_DAYS", {Span()}, kInterval), {{2, -35, kHour, "25 days 01:00:00"}});
  ExpectOfSpan(Call("JUSTIFY_HOURS", {Span()}, kInterval), {{0, 2, -kHour, "1 day 23:00:00"}});
  ExpectOfSpan(Call("JUSTIFY_INTERVAL", {Span()}, kInterval), {{1, 0, -kHour, "29 days 23:00:00"}});
  ExpectOfSpan(Cast(Span(), {TypeKind::kInterval, 11}), {{25, 2, kHour, "2 years"}});
  ExpectOfSpan(Cast(Span(), kTime), {{1, 1, -kHour, "23:00:00"}});
  ExpectOfSpan(Call("INTERVAL_MONTHS", {Span()}, kInteger), {{-5, 6, Int{7}, "-5"}});
  ExpectOfSpan(Call("INTERVAL_DAYS", {Span()}, kInteger), {{-5, 6, Int{7}, "6"}});
  ExpectOfSpan(Call("INTERVAL_MICROS", {Span()}, kBigint), {{-5, 6, Int{7}, "7"}});
}

TEST_P(TimesTest, TimesMoveAndDiffer) {
  ExpectOfSpan(Call("ADD_INTERVAL", {Read(3, kTimestamp), Span()}, kTimestamp),
               {{1, 1, kHour, "2024-01-31 23:00", "2024-03-02 00:00:00"},
                {0, 1, Int{0}, "9999-12-31", kOutOfRange}});
  ExpectOfSpan(Call("ADD_INTERVAL", {Read(3, kTime), Span()}, kTime),
               {{1, 1, -2 * kHour, "01:30", "23:30:00"}, {0, 0, kHour, "24:01", kOutOfRange}});
  const std::vector<Expr> pair = {Read(0, kTimestamp), Read(1, kTimestamp)};
  Expect(Call("SUBTRACT", pair, kInterval), {kText, kText},
         {{"2024-01-01", "2024-03-01 01:00", "-60 days -01:00:00"}});
  Expect(Call("AGE", pair, kInterval), {kText, kText},
         {{"2001-04-10", "1957-06-13", "43 years 9 mons 27 days"}});
  Expect(Read(0, {TypeKind::kTimestamp, 6}), {kText},
         {{"2024-01-01 00:00:00.5+02:00", "2024-01-01 00:00:01"},
          {"1999-12-31 23:59:59.5", "1999-12-31 23:59:59"}});
}

TEST_P(TimesTest, WeeksAndUnitsBeginWhereTheCalendarSays) {
  Expect(Call("WEEK", {Read(0, kDate)}, kInteger), {kText}, {{"2021-01-03", "53"}});
  Expect(Call("ISO_YEAR", {Read(0, kDate)}, kInteger), {kText}, {{"2024-12-30", "2025"}});
  for (const auto& [unit, start] :
       {std::pair(4, "2000-12-16 12:00:00"), std::pair(6, "2000-12-11 00:00:00"),
        std::pair(11, "1901-01-01 00:00:00")}) {
    Expect(Call("TRUNCATE_TIME", {Read(0, kTimestamp), ConstantOf(unit, kInteger)}, kTimestamp),
           {kText}, {{"2000-12-16 12:21:13", start}});
  }
  Expect(Call("MAKE_DATE", {ColumnOf(0, kInteger), ColumnOf(1, kInteger), ColumnOf(2, kInteger)},
              kDate),
         {kInteger, kInteger, kInteger}, {{2024, 2, 29, "2024-02-29"}, {2023, 2, 29, kOutOfRange}});
}

TEST_P(TimesTest, ASecretZoneSkipsAndRepeatsAnHour) {
  Expect(InZone(Read(0, kTimestamp), kZoned), {kText},
         {{"1960-07-01 12:00", "1960-07-01 12:00:00+00"},
          {"2024-03-02 02:30", "2024-03-02 03:30:00+02"},
          {"2024-11-01 02:30", "2024-11-01 02:30:00+01"}});
  const Expr start = InZone(Read(3, kTimestamp), kZoned);
  const Expr clock = ParameterOf(0, kClock);
  ExpectOfSpan(Call("ADD_INTERVAL", {start, Span(), clock}, kZoned),
               {{0, 1, Int{0}, "2024-03-01 12:00", "2024-03-02 12:00:00+02"},
                {0, 0, 24 * kHour, "2024-03-01 12:00", "2024-03-02 13:00:00+02"}});
  ExpectOfSpan(Call("TRUNCATE_TIME", {start, ConstantOf(5, kInteger), clock}, kZoned),
               {{0, 0, Int{0}, "2024-03-02 12:00", "2024-03-02 00:00:00+01"}});
}

TEST_P(TimesTest, UuidsAndBytesAreSpelledInHex) {
  constexpr Type kUuid{TypeKind::kUuid};
  Expect(Read(0, kUuid), {kText},
         {{"{A0EEBC99-9c0b4ef8-bb6d6bb9-bd380a11}", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"},
          {"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a1g", Fault::kInvalidText}});
  const Expr bytes = Call("HEX_BYTES", {ColumnOf(0, kText)}, {TypeKind::kBytea, kMaxTextBytes});
  Expect(bytes, {kText}, {{"00ff", "\\x00ff"}});
  Expect(Call("HEX_DIGITS", {bytes}, kText), {kText}, {{"00ff", "00ff"}});
  const Expr drawn = Cast(Call("RANDOM_UUID", {ConstantOf(0, kInteger)}, kUuid), kText);
  Expect(Call("SUBSTRING", {drawn, ConstantOf(14, kInteger), ConstantOf(2, kInteger)}, kText),
         {kText}, {{"", "-4"}});
}

TEST_P(TimesTest, WrongTypesAndCountsAreRefused) {
  const Type types[] = {kInteger,         kReal, kText, kDate, kTime, kZoned, kInterval, kClock,
                        {TypeKind::kUuid}};
  const Relation rows = RelationOf({kInteger}, {{0}});
  for (const char* name :
       {"CAST", "ADD", "SUBTRACT", "LESS", "WEEK", "MAKE_INTERVAL", "AGE", "ADD_INTERVAL",
        "JUSTIFY_DAYS", "TRUNCATE_TIME", "ZONED_CAST", "HEX_BYTES"}) {
    for (size_t trial = 0; trial < Trials(40); ++trial) {
      Expr call = Call(name, {}, AnyOf(types));
      for (size_t left = 1 + random() % 3; left > 0; --left) {
        call.arguments.push_back(NullOf(AnyOf(types)));
      }
      const std::string state = StateOf([&] { Evaluate(context, rows, {}, {call}); });
      EXPECT_TRUE(state == "08P01" || state == "0A000" || state == kNoError)
          << name << " gave " << state;
    }
  }
}

}  // namespace
}  // namespace tacit
