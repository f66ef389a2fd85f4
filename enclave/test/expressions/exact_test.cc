#include "expressions/expression_test.h"
#include "expressions/fraction.h"

namespace tacit {
namespace {

class ExactTest : public ExpressionTest {
 protected:
  using Compute = std::function<Cell(const Fraction& a, const Fraction& b, const Type& result)>;

  void CheckOnRandomTypes(Operator op, size_t arguments, const Compute& compute) {
    for (size_t trial = 0; trial < Trials(30); ++trial) {
      const Type result = RandomExactType(random);
      Types types(arguments);
      for (Type& type : types) type = RandomExactType(random);
      CheckCall(op, types, result, [&](const Cells& row) {
        return compute(Fraction::Of(row[0], types[0]), Fraction::Of(row.back(), types.back()),
                       result);
      });
    }
  }
};
TACIT_ON_EVERY_SETUP(ExactTest);

TEST_P(ExactTest, SumsAndDifferencesAreRoundedAndChecked) {
  CheckOnRandomTypes(
      Operator::kAdd, 2, [](const Fraction& a, const Fraction& b, const Type& result) {
        return Fraction{a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom}.As(result);
      });
  CheckOnRandomTypes(
      Operator::kSubtract, 2, [](const Fraction& a, const Fraction& b, const Type& result) {
        return Fraction{a.top * b.bottom - b.top * a.bottom, a.bottom * b.bottom}.As(result);
      });
}

TEST_P(ExactTest, ProductsAreRoundedAndChecked) {
  CheckOnRandomTypes(Operator::kMultiply, 2,
                     [](const Fraction& a, const Fraction& b, const Type& result) {
                       return Fraction{a.top * b.top, a.bottom * b.bottom}.As(result);
                     });
}

TEST_P(ExactTest, QuotientsAreRoundedButIntegersAreTruncated) {
  CheckOnRandomTypes(
      Operator::kDivide, 2, [](const Fraction& a, const Fraction& b, const Type& result) -> Cell {
        if (b.top.ToInt() == 0) return Fault::kDivisionByZero;
        const Fraction quotient{a.top * b.bottom, a.bottom * b.top};
        return (result.is_integer() ? Fraction{quotient.top / quotient.bottom} : quotient)
            .As(result);
      });
}

TEST_P(ExactTest, RemaindersHaveTheSignOfTheDividend) {
  CheckOnRandomTypes(Operator::kModulo, 2,
                     [](const Fraction& a, const Fraction& b, const Type& result) -> Cell {
                       if (b.top.ToInt() == 0) return Fault::kDivisionByZero;
                       const BigInt left = a.top * b.bottom;
                       const BigInt right = b.top * a.bottom;
                       return Fraction{left - left / right * right, a.bottom * b.bottom}.As(result);
                     });
}

TEST_P(ExactTest, CastsNegationsAndMagnitudesAreRoundedAndChecked) {
  for (const Operator op : {Operator::kCast, Operator::kNegate, Operator::kAbs}) {
    CheckOnRandomTypes(op, 1, [&](const Fraction& a, const Fraction& /*b*/, const Type& result) {
      const bool negate = op == Operator::kNegate || (op == Operator::kAbs && a.top < 0);
      return Fraction{a.top * (negate ? -1 : 1), a.bottom}.As(result);
    });
  }
}

TEST_P(ExactTest, TheLeastIntegerHasNoOpposite) {
  for (const Type& type : {kSmallint, kInteger, kBigint}) {
    const auto [least, greatest] = RangeOf(type);
    const Cell overflow = Fault::kNumberOutOfRange;
    CheckExamples(Operator::kAbs, {type}, type, {{least, overflow}, {least + 1, greatest}});
    CheckExamples(Operator::kDivide, {type, type}, type,
                  {{least, -1, overflow}, {least, 1, least}});
    CheckExamples(Operator::kModulo, {type, type}, type, {{least, -1, 0}, {least, greatest, -1}});
  }
}

TEST_P(ExactTest, ResultsNarrowerThanTheirTypesFeedFurtherArithmetic) {
  for (size_t trial = 0; trial < Trials(30); ++trial) {
    const Types types = {RandomExactType(random), RandomExactType(random), RandomExactType(random)};
    const Type middle = Decimal(38, types[1].scale);
    const Type result = RandomExactType(random);
    const Expr magnitude = CallOf(Operator::kAbs, {ColumnOf(1, types[1])}, middle);
    const Expr difference = CallOf(Operator::kSubtract, {magnitude, ColumnOf(2, types[2])}, middle);
    const Expr product = CallOf(Operator::kMultiply, {ColumnOf(0, types[0]), difference}, result);
    Check(product, types, RandomRows(types), [&](const Cells& row) {
      if (row[1].is_null() || row[2].is_null()) return Cell();
      const Fraction b = Fraction::Of(std::max(row[1].number(), -row[1].number()), types[1]);
      const Fraction c = Fraction::Of(row[2], types[2]);
      Cell inner = Fraction{b.top * c.bottom - c.top * b.bottom, b.bottom * c.bottom}.As(middle);
      if (inner.is_fault()) return inner;
      if (row[0].is_null()) return Cell();
      const Fraction a = Fraction::Of(row[0], types[0]);
      return Fraction{a.top * inner.number(), a.bottom * b.bottom}.As(result);
    });
  }
}

}  // namespace
}  // namespace tacit
