// Casts to and from text. The examples are PostgreSQL 15's answers, except where a test says not.
#include "expressions/expression_test.h"
#include "expressions/fraction.h"

namespace tacit {
namespace {

class SpellingTest : public ExpressionTest {
 protected:
  void CheckCast(const Type& from, const Type& to, const Rows& examples) {
    CheckExamples(Operator::kCast, {from}, to, examples);
  }
};
TACIT_ON_EVERY_SETUP(SpellingTest);

constexpr Fault kInvalid = Fault::kInvalidText;
constexpr Fault kOverflow = Fault::kNumberOutOfRange;
constexpr Fault kNoDate = Fault::kInvalidDatetime;
constexpr Fault kBadField = Fault::kDatetimeOutOfRange;

std::string Spell(Int unscaled, size_t scale) {
  std::string digits = DigitsOf(unscaled < 0 ? -unscaled : unscaled);
  digits.insert(0, scale + 1 - std::min(scale + 1, digits.size()), '0');
  if (scale > 0) digits.insert(digits.size() - scale, ".");
  return unscaled < 0 ? "-" + digits : digits;
}

TEST_P(SpellingTest, ExactNumbersShowAllTheirPlaces) {
  for (size_t trial = 0; trial < Trials(19); ++trial) {
    const Type type = RandomExactType(random);
    CheckCall(Operator::kCast, {type}, kText,
              [&](const Cells& row) { return Spell(row[0].number(), type.scale); });
  }
  CheckCast(kInteger, Varchar(2), {{123, "12"}});
  CheckExamples(Operator::kAssign, {kInteger}, Varchar(2),
                {{-1, "-1"}, {123, Fault::kTextTooLong}});
}

TEST_P(SpellingTest, DecimalsAreReadRoundedAndChecked) {
  for (size_t trial = 0; trial < Trials(6); ++trial) {
    const Type type = Decimal(AnyOf(std::vector<uint32_t>{9, 20, 38}), random() % 10);
    Rows examples(Trials(100));
    for (Cells& example : examples) {
      const Int digits = RandomCell(random, Decimal(38, 0)).number();
      const int places = static_cast<int>(random() % 39);
      const int exponent = random() % 2 == 0 ? 0 : static_cast<int>(random() % 161) - 80;
      example = {Spell(digits, places) + (exponent == 0 ? "" : "e" + std::to_string(exponent)),
                 Fraction::Scientific(digits, exponent - places).As(type)};
    }
    CheckCast(kText, type, examples);
  }
}

TEST_P(SpellingTest, IntegersHaveOnlyASignAndDigits) {
  CheckCast(kText, kInteger,
            {{"0", 0},
             {" \t+12\n", 12},
             {"-2147483648", INT32_MIN},
             {"00000000000000000000007", 7},
             {"2147483648", kOverflow},
             {"", kInvalid},
             {" ", kInvalid},
             {"-", kInvalid},
             {"-+1", kInvalid},
             {"- 1", kInvalid},
             {"1 2", kInvalid},
             {"1.0", kInvalid},
             {"1e2", kInvalid},
             {"1:", kInvalid},
             {"é", kInvalid}});
}

TEST_P(SpellingTest, DecimalsMayHaveAPointAndAnExponent) {
  CheckCast(kText, Decimal(5, 2),
            {{"1", 100},
             {"1.", 100},
             {" -.125 ", -13},
             {"1.5E+2", 15'000},
             {"5e-3", 1},
             {"0e900", 0},
             {"1e-900", 0},
             {"999.995", kOverflow},
             {"1e900", kOverflow},
             {".", kInvalid},
             {"1e", kInvalid},
             {"e1", kInvalid},
             {"1-5", kInvalid},
             {"1.2.3", kInvalid},
             {"1e1.0", kInvalid}});
}

TEST_P(SpellingTest, BooleansMayBeAbbreviated) {
  CheckCast(kBoolean, kText, {{true, "true"}, {false, "false"}});
  CheckCast(kText, kBoolean,
            {{"t", true},
             {" TRUE ", true},
             {"ye", true},
             {"on", true},
             {"1", true},
             {"False", false},
             {"n", false},
             {"of", false},
             {"0", false},
             {"o", kInvalid},
             {"", kInvalid},
             {"truer", kInvalid},
             {"t f", kInvalid},
             {"01", kInvalid}});
}

TEST_P(SpellingTest, DatetimesAreShownInIsoForm) {
  CheckCast(kDate, kText,
            {{kFirstDate, "0001-01-01"}, {19'782, "2024-02-29"}, {kLastDate, "9999-12-31"}});
  CheckCast(kTimestamp, kText,
            {{0, "1970-01-01 00:00:00"},
             {-1, "1969-12-31 23:59:59.999999"},
             {Int{3'723'040'500}, "1970-01-01 01:02:03.0405"}});
}

TEST_P(SpellingTest, DatetimesAreReadInIsoForm) {
  CheckCast(kText, kDate,
            {{"2024-02-29", 19'782},
             {" 1970-1-2 ", 1},
             {"1970-01-02 23:59", 1},
             {"2023-02-29", kBadField},
             {"0000-01-01", kBadField},
             {"2024-13-01", kBadField},
             {"2024-00-01", kBadField},
             {"2024-01-00", kBadField},
             {"", kNoDate},
             {"2024-01", kNoDate},
             {"2024-01-01 x", kNoDate}});
  CheckCast(kText, kTimestamp,
            {{"1970-01-01", 0},
             {"1970-01-01T0:1", 60'000'000},
             {"1970-01-01 00:00:01.5", 1'500'000},
             {"1970-01-01 00:00:00.0000019", 2},
             {"1969-12-31 24:00:00", 0},
             {"1969-12-31 23:59:60", 0},
             {"1970-01-01 24:00:01", kBadField},
             {"1970-01-01 00:60", kBadField},
             {"1970-01-01 12", kNoDate}});
}

TEST_P(SpellingTest, DatetimesAreReadAsTheyAreShown) {
  for (const Type& type : {kDate, kTimestamp}) {
    const Expr shown = CallOf(Operator::kCast, {ColumnOf(0, type)}, kText);
    Check(CallOf(Operator::kCast, {shown}, type), {type}, RandomRows({type}),
          [](const Cells& row) { return row[0]; });
  }
}

TEST_P(SpellingTest, UnlikePostgresqlTextPastTheLimitIsInvalid) {
  const std::string longest = std::string(kMaxScannedBytes - 1, '0') + "1";
  CheckCast(kText, kInteger, {{longest, 1}, {longest + "  ", 1}, {"0" + longest, kInvalid}});
}

}  // namespace
}  // namespace tacit
