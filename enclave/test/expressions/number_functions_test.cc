#include <cmath>
#include <set>

#include "expressions/expression_test.h"
#include "support/state_of.h"

namespace tacit {
namespace {

constexpr double kInfinity = HUGE_VAL;
constexpr Fault kOutOfRange = Fault::kNumberOutOfRange;

class NumberFunctionsTest : public ExpressionTest {
 protected:
  using LongFunction = long double (*)(long double, long double);

  void CheckNamed(const char* name, const Types& types, const Type& result, const Rows& examples) {
    SCOPED_TRACE(name);
    CheckExamples(OperatorNamed(name).value(), types, result, examples);
  }

  // On doubles from 2^least to 2^most. The reference has only 11 more bits, so it may round the
  // other way where it is very near a tie.
  void CheckRounding(const char* name, size_t arguments, int least, int most, bool is_signed,
                     LongFunction reference) {
    const Types types(arguments, kDouble);
    Rows rows(Trials(200));
    Expr call = CallOf(OperatorNamed(name).value(), {}, kDouble);
    for (size_t i = 0; i < arguments; ++i) {
      call.arguments.push_back(ColumnOf(i, kDouble));
      for (Cells& row : rows) {
        const double magnitude = std::ldexp(std::uniform_real_distribution(1.0, 2.0)(random),
                                            std::uniform_int_distribution(least, most - 1)(random));
        row.emplace_back(is_signed && random() % 2 == 0 ? -magnitude : magnitude);
      }
    }
    const Cells results = CellsOf(Evaluate(context, RelationOf(types, rows), {}, {call})[0]);
    for (size_t i = 0; i < rows.size(); ++i) {
      const double result = results[i].real();
      const long double error = result - reference(rows[i][0].real(), rows[i].back().real());
      const double unit = std::nextafter(std::abs(result), kInfinity) - std::abs(result);
      // Valgrind computes a long double as a double, so there only the taint counts.
      if (RUNNING_ON_VALGRIND) continue;
      ASSERT_LE(std::abs(error) / unit, 0.51) << name << " of " << Show(rows[i][0]);
    }
    EXPECT_EQ(Unmarked(context.faults().secret_bits()), 0U) << name;
  }
};
TACIT_ON_EVERY_SETUP(NumberFunctionsTest);

TEST_P(NumberFunctionsTest, FunctionsOfDoublesRoundToTheNearest) {
  using Long = long double;
  CheckRounding("SQRT", 1, -1070, 1024, false, [](Long x, Long) { return std::sqrt(x); });
  CheckRounding("CBRT", 1, -1070, 1024, true, [](Long x, Long) { return std::cbrt(x); });
  CheckRounding("EXP", 1, -60, 9, true, [](Long x, Long) { return std::exp(x); });
  CheckRounding("LN", 1, -1070, 1024, false, [](Long x, Long) { return std::log(x); });
  CheckRounding("LN", 1, -1, 1, false, [](Long x, Long) { return std::log(x); });
  CheckRounding("POWER", 2, -8, 6, false, [](Long x, Long y) { return std::pow(x, y); });
  for (const int most : {4, 1024}) {
    CheckRounding("SIN", 1, -50, most, true, [](Long x, Long) { return std::sin(x); });
    CheckRounding("COS", 1, -50, most, true, [](Long x, Long) { return std::cos(x); });
  }
  CheckRounding("TAN", 1, -50, 50, true, [](Long x, Long) { return std::tan(x); });
  for (const int least : {-3, -60}) {
    CheckRounding("ASIN", 1, least, 0, true, [](Long x, Long) { return std::asin(x); });
    CheckRounding("ACOS", 1, least, 0, true, [](Long x, Long) { return std::acos(x); });
    CheckRounding("ATAN", 1, least, -least, true, [](Long x, Long) { return std::atan(x); });
    CheckRounding("ATAN2", 2, least, 0, true, [](Long y, Long x) { return std::atan2(y, x); });
  }
}

TEST_P(NumberFunctionsTest, SpecialValuesAndErrorsArePostgresqls) {
  const Types one = {kDouble};
  const Types two = {kDouble, kDouble};
  const double nan = std::nan("");
  CheckNamed("SQRT", one, kDouble,
             {{0.0, 0.0}, {kInfinity, kInfinity}, {nan, nan}, {-1.0, Fault::kPower}});
  CheckNamed("EXP", one, kDouble,
             {{-kInfinity, 0.0}, {-745.0, 5e-324}, {710.0, kOutOfRange}, {-1e300, kOutOfRange}});
  CheckNamed("LOG", two, kDouble,
             {{10.0, 1e22, 22.0}, {10.0, 1.0, 0.0}, {10.0, 0.0, Fault::kLogarithm}});
  CheckNamed("POWER", two, kDouble,
             {{-2.0, 3.0, -8.0},
              {-2.0, -2.0, 0.25},
              {0.0, 0.0, 1.0},
              {0.0, 1e-300, 0.0},
              {nan, 0.0, 1.0},
              {1.0, nan, 1.0},
              {-1.0, nan, nan},
              {-1.0, kInfinity, 1.0},
              {-kInfinity, 3.0, -kInfinity},
              {2.0, -kInfinity, 0.0},
              {0.0, -1.0, Fault::kPower},
              {-8.0, 0.5, Fault::kPower},
              {2.0, 1024.0, kOutOfRange}});
  CheckNamed("SIN", one, kDouble, {{0.0, 0.0}, {nan, nan}, {kInfinity, kOutOfRange}});
  CheckNamed("ACOS", one, kDouble, {{1.0, 0.0}, {-1.0, M_PI}, {1.5, kOutOfRange}});
  CheckNamed("ATAN2", two, kDouble,
             {{0.0, 0.0, 0.0}, {1e308, kInfinity, 0.0}, {kInfinity, kInfinity, M_PI / 4}});
  CheckNamed("PI", {}, kDouble, {{M_PI}});
}

// The digits are those of Python's decimal module.
TEST_P(NumberFunctionsTest, DecimalsAreRightToTheLastDigit) {
  const auto digits = [](Int high, Int low) { return high * PowerOfTen(19) + low; };
  CheckNamed("SQRT", {kInteger}, Decimal(38, 37),
             {{2, digits(1414213562373095048, 8016887242096980786)}, {9, 3 * PowerOfTen(37)}});
  CheckNamed("EXP", {kInteger}, Decimal(38, 37),
             {{1, digits(2718281828459045235, 3602874713526624978)}, {-999, 0}, {3, kOutOfRange}});
  CheckNamed("LN", {Decimal(2, 1)}, Decimal(38, 37),
             {{5, -digits(693147180559945309, 4172321214581765681)}});
  CheckNamed("POWER", {Decimal(2, 1), kInteger}, Decimal(38, 2),
             {{20, 119, (Int{1} << 119) * 100}, {-5, 3, -13}, {20, 127, kOutOfRange}});
}

TEST_P(NumberFunctionsTest, GreatestCommonDivisorIsEuclids) {
  for (const Type& type : {kInteger, kBigint}) {
    CheckCall(OperatorNamed("GCD").value(), {type, type}, type, [&](const Cells& row) -> Cell {
      Int a = row[0].number();
      for (Int b = row[1].number(); b != 0;) b = std::exchange(a, b) % b;
      a = a < 0 ? -a : a;
      return a > RangeOf(type).second ? Cell(kOutOfRange) : a;
    });
  }
}

TEST_P(NumberFunctionsTest, RoundingTakesAnyPlaces) {
  const Types types = {Decimal(5, 2), kInteger};
  CheckNamed("ROUND", types, Decimal(6, 2),
             {{-12345, 1, -12350}, {12345, 9, 12345}, {50000, -3, 100000}, {99999, -4000, 0}});
  CheckNamed("TRUNC", types, Decimal(6, 2), {{-12345, 1, -12340}, {99999, -2, 90000}});
}

TEST_P(NumberFunctionsTest, BitsWrapWithinTheirType) {
  for (const Type& type : {kSmallint, kInteger, kBigint}) {
    const auto check = [&](const char* name, const Type& second, Int (*reference)(Int, Int)) {
      CheckCall(OperatorNamed(name).value(), {type, second}, type, [&](const Cells& row) {
        const Int b = second == type ? row[1].number() : row[1].number() & (type.words() * 32 - 1);
        const Int sign = RangeOf(type).second + 1;
        return ((reference(row[0].number(), b) & (2 * sign - 1)) ^ sign) - sign;
      });
    };
    check("BIT_AND", type, [](Int a, Int b) { return a & b; });
    check("BIT_OR", type, [](Int a, Int b) { return a | b; });
    check("BIT_XOR", type, [](Int a, Int b) { return a ^ b; });
    const Type distance = type == kInteger ? kSmallint : kInteger;
    check("SHIFT_LEFT", distance, [](Int a, Int b) { return a * (Int{1} << b); });
    check("SHIFT_RIGHT", distance, [](Int a, Int b) { return a >> b; });
  }
}

TEST_P(NumberFunctionsTest, EachCallOfRandomDrawsOnceForEachRow) {
  const auto call = [](int number) {
    return CallOf(OperatorNamed("RANDOM").value(), {ConstantOf(number, kInteger)}, kDouble);
  };
  const Rows rows(40);
  std::set<double> drawn;
  for (const Column& column :
       Evaluate(context, RelationOf({}, rows), {}, {call(1), call(2), call(1)})) {
    for (const Cell& cell : CellsOf(column)) drawn.insert(cell.real());
  }
  EXPECT_EQ(drawn.size(), 2 * rows.size());
  EXPECT_GE(*drawn.begin(), 0);
  EXPECT_LT(*drawn.rbegin(), 1);
}

TEST_P(NumberFunctionsTest, RaiseCountsOnlyOnTheBranchTaken) {
  const auto raising = [](int64_t kind) {
    const Expr raise =
        CallOf(OperatorNamed("RAISE").value(), {ConstantOf(kind, kInteger)}, kBoolean);
    return CallOf(Operator::kAnd, {ColumnOf(0, kBoolean), raise}, kBoolean);
  };
  Check(raising(static_cast<int>(Fault::kWidthBucket) - kFirstArgumentFault), {kBoolean},
        {{false, false}, {true, Fault::kWidthBucket}}, [](const Cells& row) { return row[1]; });
  const Relation rows = RelationOf({kBoolean}, {{true}});
  EXPECT_EQ(StateOf([&] { Evaluate(context, rows, {}, {raising(kArgumentFaults)}); }), "08P01");
}

}  // namespace
}  // namespace tacit
