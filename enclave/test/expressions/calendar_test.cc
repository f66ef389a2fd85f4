#include <algorithm>
#include <ctime>

#include "expressions/expression_test.h"

namespace tacit {
namespace {

class CalendarTest : public ExpressionTest {};
TACIT_ON_EVERY_SETUP(CalendarTest);

constexpr Int kSecond = 1'000'000;

Int UnitOf(const Type& type) { return type == kDate ? kDayMicroseconds : 1; }

Int FloorOf(Int value, Int unit) { return value / unit - (value % unit < 0 ? 1 : 0); }

struct Fields : std::tm {
  Fields(const Cell& cell, const Type& type) : std::tm() {
    const Int total = cell.number() * UnitOf(type);
    const auto seconds = static_cast<time_t>(FloorOf(total, kSecond));
    gmtime_r(&seconds, this);
    microsecond = static_cast<int>(total - seconds * kSecond);
  }

  int microsecond;
};

Cell Checked(Int number, const Type& type) {
  const auto [least, greatest] = RangeOf(type);
  return number < least || number > greatest ? Cell(Fault::kDatetimeOutOfRange) : number;
}

Cell AddMonths(const Cell& cell, const Type& type, Int months) {
  Fields fields(cell, type);
  if (months < -200'000 || months > 200'000) return Fault::kDatetimeOutOfRange;
  fields.tm_mon += static_cast<int>(months);
  std::tm month_end = fields;
  ++month_end.tm_mon;
  month_end.tm_mday = 0;
  const time_t seconds = std::min(timegm(&fields), timegm(&month_end));
  return Checked((seconds * kSecond + fields.microsecond) / UnitOf(type), type);
}

TEST_P(CalendarTest, FieldsAgreeWithTheCLibrary) {
  const std::pair<Operator, int (*)(const Fields&)> fields[] = {
      {Operator::kYear, [](const Fields& f) { return f.tm_year + 1900; }},
      {Operator::kQuarter, [](const Fields& f) { return f.tm_mon / 3 + 1; }},
      {Operator::kMonth, [](const Fields& f) { return f.tm_mon + 1; }},
      {Operator::kDay, [](const Fields& f) { return f.tm_mday; }},
      {Operator::kDayOfWeek, [](const Fields& f) { return f.tm_wday; }},
      {Operator::kDayOfYear, [](const Fields& f) { return f.tm_yday + 1; }},
      {Operator::kHour, [](const Fields& f) { return f.tm_hour; }},
      {Operator::kMinute, [](const Fields& f) { return f.tm_min; }},
      {Operator::kMicrosecond,
       [](const Fields& f) { return f.tm_sec * 1'000'000 + f.microsecond; }},
  };
  for (const Type& type : {kDate, kTimestamp}) {
    Rows rows = RandomRows({type});
    // The ends of the years 1899 and 1999, and past the Februaries that follow.
    for (int day = 0; day < static_cast<int>(Trials(450)); ++day) {
      for (const Int first : {-25'570, 10'955})
        rows.push_back({(first + day) * kDayMicroseconds / UnitOf(type)});
    }
    for (const auto& field : fields) {
      CheckCall(field.first, {type}, kInteger, rows,
                [&](const Cells& row) { return field.second(Fields(row[0], type)); });
    }
  }
}

TEST_P(CalendarTest, ArithmeticStaysWithinTheYears1To9999) {
  for (const Types& types : {Types{kDate, kInteger}, Types{kTimestamp, kBigint}}) {
    CheckCall(Operator::kAdd, types, types[0], [&](const Cells& row) {
      return Checked(row[0].number() + row[1].number(), types[0]);
    });
    CheckCall(Operator::kSubtract, types, types[0], [&](const Cells& row) {
      return Checked(row[0].number() - row[1].number(), types[0]);
    });
  }
  CheckCall(Operator::kSubtract, {kDate, kDate}, kInteger,
            [](const Cells& row) { return row[0].number() - row[1].number(); });
}

TEST_P(CalendarTest, AddingMonthsStopsAtTheEndOfTheMonth) {
  const Expr zero = ConstantOf(0, kInteger);
  const Expr months = CallOf(OperatorNamed("MAKE_INTERVAL").value(),
                             {ColumnOf(1, kInteger), zero, zero}, {TypeKind::kInterval});
  const Expr sum =
      CallOf(OperatorNamed("ADD_INTERVAL").value(), {ColumnOf(0, kTimestamp), months}, kTimestamp);
  const Types types = {kTimestamp, kInteger};
  for (size_t trial = 0; trial < Trials(5); ++trial) {
    Check(sum, types, RandomRows(types), [](const Cells& row) {
      if (row[0].is_null() || row[1].is_null()) return Cell();
      return AddMonths(row[0], kTimestamp, row[1].number());
    });
  }
}

TEST_P(CalendarTest, ADateIsTheMidnightThatStartsIt) {
  CheckCall(Operator::kCast, {kDate}, kTimestamp,
            [](const Cells& row) { return row[0].number() * kDayMicroseconds; });
  CheckCall(Operator::kCast, {kTimestamp}, kDate,
            [](const Cells& row) { return FloorOf(row[0].number(), kDayMicroseconds); });
}

}  // namespace
}  // namespace tacit
