#include <cmath>

#include "expressions/expression_test.h"
#include "expressions/fraction.h"

namespace tacit {
namespace {

bool Precedes(const Cell& a, const Type& a_type, const Cell& b, const Type& b_type) {
  if (a_type.is_text()) return a.text() < b.text();
  if (a_type.is_float())
    return a.real() < b.real() || (std::isnan(b.real()) && !std::isnan(a.real()));
  return BigInt::PowerOfTen(b_type.scale) * a.number() <
         BigInt::PowerOfTen(a_type.scale) * b.number();
}

class ComparisonTest : public ExpressionTest {
 protected:
  void CheckComparisons(const Type& a, const Type& b) {
    Rows rows = RandomRows({a, b}, 11);
    for (size_t i = 1; a == b && i < rows.size(); i += 4) rows[i][1] = rows[i][0];
    const auto less = [&](const Cells& row) { return Precedes(row[0], a, row[1], b); };
    const auto greater = [&](const Cells& row) { return Precedes(row[1], b, row[0], a); };
    const auto differ = [&](const Cells& row) { return less(row) || greater(row); };
    CheckCall(Operator::kLess, {a, b}, kBoolean, rows, less);
    CheckCall(Operator::kGreater, {a, b}, kBoolean, rows, greater);
    CheckCall(Operator::kNotEqual, {a, b}, kBoolean, rows, differ);
    CheckCall(Operator::kGreaterOrEqual, {a, b}, kBoolean, rows, std::not_fn(less));
    CheckCall(Operator::kLessOrEqual, {a, b}, kBoolean, rows, std::not_fn(greater));
    CheckCall(Operator::kEqual, {a, b}, kBoolean, rows, std::not_fn(differ));
    Check(CallOf(Operator::kNotDistinct, {ColumnOf(0, a), ColumnOf(1, b)}, kBoolean), {a, b}, rows,
          [&](const Cells& row) {
            return row[0].is_null() || row[1].is_null() ? row[0].is_null() == row[1].is_null()
                                                        : !differ(row);
          });
  }
};
TACIT_ON_EVERY_SETUP(ComparisonTest);

TEST_P(ComparisonTest, ValuesOfOneTypeAreOrdered) {
  for (const Type& type :
       {kBoolean, kBigint, Decimal(38, 3), kReal, kDouble, kText, kDate, kTimestamp}) {
    CheckComparisons(type, type);
  }
}

TEST_P(ComparisonTest, ExactNumbersCompareAcrossScales) {
  for (size_t trial = 0; trial < Trials(15); ++trial) {
    const Type first = RandomExactType(random);
    CheckComparisons(first, RandomExactType(random));
  }
}

TEST_P(ComparisonTest, TextComparesAcrossWidths) {
  CheckComparisons(Char(2), kText);
  CheckComparisons(Varchar(9), Varchar(1));
}

}  // namespace
}  // namespace tacit
