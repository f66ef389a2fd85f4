#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "expressions/expression_test.h"
#include "expressions/fraction.h"

namespace tacit {
namespace {

class FloatsTest : public ExpressionTest {};
TACIT_ON_EVERY_SETUP(FloatsTest);

template <typename Float>
Cell Arithmetic(Operator op, Float a, Float b) {
  if (op == Operator::kDivide && b == 0 && !std::isnan(a)) return Fault::kDivisionByZero;
  const bool additive = op == Operator::kAdd || op == Operator::kSubtract;
  const Float sum = op == Operator::kAdd ? a + b : a - b;
  const Float product = op == Operator::kMultiply ? a * b : a / b;
  const Float result = additive ? sum : product;
  const bool finite = std::isfinite(a) && std::isfinite(b);
  const bool underflows = !additive && result == 0 && a != 0 && b != 0;
  if (finite && (std::isinf(result) || underflows)) return Fault::kNumberOutOfRange;
  return static_cast<double>(result);
}

// By way of the digits that the C library prints.
Cell ToExact(double real, const Type& from, const Type& to) {
  if (!std::isfinite(real)) return Fault::kNumberOutOfRange;
  char printed[DBL_MAX_10_EXP + 3];
  if (to.is_integer()) {
    std::snprintf(printed, sizeof printed, "%.0f", real);
    return Fraction{BigInt(printed)}.As(to);
  }
  const int places = (from == kReal ? FLT_DIG : DBL_DIG) - 1;
  std::snprintf(printed, sizeof printed, "%.*e", places, real);
  std::string digits = printed;
  digits.erase(digits.find('.'), 1);
  const size_t e = digits.find('e');
  return Fraction::Scientific(BigInt(digits.substr(0, e)), std::stoi(digits.substr(e + 1)) - places)
      .As(to);
}

TEST_P(FloatsTest, ArithmeticFailsOnOverflowUnderflowAndZeroDivisors) {
  for (size_t trial = 0; trial < Trials(4); ++trial) {
    for (const Operator op :
         {Operator::kAdd, Operator::kSubtract, Operator::kMultiply, Operator::kDivide}) {
      CheckCall(op, {kDouble, kDouble}, kDouble,
                [&](const Cells& row) { return Arithmetic(op, row[0].real(), row[1].real()); });
      CheckCall(op, {kReal, kReal}, kReal, [&](const Cells& row) {
        return Arithmetic(op, static_cast<float>(row[0].real()), static_cast<float>(row[1].real()));
      });
    }
  }
}

TEST_P(FloatsTest, SignChangesKeepOneZeroAndOneNan) {
  for (const Type& type : {kReal, kDouble}) {
    CheckCall(Operator::kNegate, {type}, type, [](const Cells& row) { return -row[0].real(); });
    CheckCall(Operator::kAbs, {type}, type,
              [](const Cells& row) { return std::fabs(row[0].real()); });
  }
}

TEST_P(FloatsTest, NarrowingFailsOnOverflowAndUnderflow) {
  CheckCall(Operator::kCast, {kReal}, kDouble, [](const Cells& row) { return row[0]; });
  CheckCall(Operator::kCast, {kDouble}, kReal, [](const Cells& row) -> Cell {
    const double narrow = static_cast<float>(row[0].real());
    if (std::isinf(narrow) != std::isinf(row[0].real()) || (narrow == 0) != (row[0].real() == 0)) {
      return Fault::kNumberOutOfRange;
    }
    return narrow;
  });
}

TEST_P(FloatsTest, ExactNumbersBecomeTheNearestFloat) {
  for (size_t trial = 0; trial < Trials(30); ++trial) {
    const Type from = RandomExactType(random);
    const auto spell = [&](const Cells& row) {
      return DigitsOf(row[0].number()) + "e-" + std::to_string(from.scale);
    };
    CheckCall(Operator::kCast, {from}, kDouble,
              [&](const Cells& row) { return std::strtod(spell(row).c_str(), nullptr); });
    CheckCall(Operator::kCast, {from}, kReal,
              [&](const Cells& row) { return double{std::strtof(spell(row).c_str(), nullptr)}; });
  }
}

TEST_P(FloatsTest, FloatsBecomeExactByTheirPrintedDigits) {
  Types targets = {kInteger, Decimal(15, 2)};
  for (size_t trial = 0; trial < Trials(15); ++trial) targets.push_back(RandomExactType(random));
  for (const Type& to : targets) {
    for (const Type& from : {kReal, kDouble}) {
      CheckCall(Operator::kCast, {from}, to,
                [&](const Cells& row) { return ToExact(row[0].real(), from, to); });
    }
  }
}

}  // namespace
}  // namespace tacit
