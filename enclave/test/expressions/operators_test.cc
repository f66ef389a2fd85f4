// One example of each operator, under the name that plans give it.
#include <set>

#include "expressions/expression_test.h"
#include "support/state_of.h"

namespace tacit {
namespace {

class OperatorsTest : public ExpressionTest {};
TACIT_ON_EVERY_SETUP(OperatorsTest);

struct Example {
  const char* name;
  std::vector<Type> types;  // The arguments, then the result.
  Cells cells;
};

std::vector<Example> Examples() {
  const std::vector<Type> test = {kInteger, kInteger, kBoolean};
  const std::vector<Type> integers(3, kInteger);
  const std::vector<Type> booleans(3, kBoolean);
  const std::vector<Type> field = {kTimestamp, kInteger};
  const Int moment = 1'700'000'000'000'005;  // Tuesday 2023-11-14 22:13:20.000005
  return {
      {"AND", booleans, {true, false, false}},
      {"OR", booleans, {true, false, true}},
      {"NOT", {kBoolean, kBoolean}, {true, false}},
      {"IS_NULL", {kText, kBoolean}, {Cell(), true}},
      {"EQUAL", test, {1, 2, false}},
      {"NOT_EQUAL", test, {1, 2, true}},
      {"LESS", test, {2, 2, false}},
      {"LESS_OR_EQUAL", test, {2, 2, true}},
      {"GREATER", test, {3, 2, true}},
      {"GREATER_OR_EQUAL", test, {1, 2, false}},
      {"NOT_DISTINCT", test, {Cell(), Cell(), true}},
      {"ADD", integers, {-7, 2, -5}},
      {"SUBTRACT", integers, {-7, 2, -9}},
      {"MULTIPLY", integers, {-7, 2, -14}},
      {"DIVIDE", integers, {-7, 2, -3}},
      {"MODULO", integers, {-7, 2, -1}},
      {"NEGATE", {kInteger, kInteger}, {7, -7}},
      {"ABS", {kInteger, kInteger}, {-7, 7}},
      {"CAST", {kBoolean, kInteger}, {true, 1}},
      {"ASSIGN", {kText, Varchar(2)}, {"abc", Fault::kTextTooLong}},
      {"CASE", {kBoolean, kInteger, kInteger, kInteger}, {false, 1, 2, 2}},
      {"COALESCE", integers, {Cell(), 2, 2}},
      {"SINGLE_VALUE", integers, {7, 2, Fault::kManyRows}},
      {"LIKE", {kText, kText, kBoolean}, {"añob", "a_o%", true}},
      {"CONCAT", {kText, kText, kText}, {"ab", "c", "abc"}},
      {"SUBSTRING", {kText, kInteger, kText}, {"año", 2, "ño"}},
      {"CHAR_LENGTH", {kText, kInteger}, {"año", 3}},
      {"UPPER", {kText, kText}, {"año", "AñO"}},
      {"LOWER", {kText, kText}, {"AÑO", "aÑo"}},
      {"YEAR", field, {moment, 2023}},
      {"QUARTER", field, {moment, 4}},
      {"MONTH", field, {moment, 11}},
      {"DAY", field, {moment, 14}},
      {"DAY_OF_WEEK", field, {moment, 2}},
      {"DAY_OF_YEAR", field, {moment, 318}},
      {"HOUR", field, {moment, 22}},
      {"MINUTE", field, {moment, 13}},
      {"MICROSECOND", field, {moment, 20'000'005}},
  };
}

TEST_P(OperatorsTest, EveryOperatorHasANameAndWorks) {
  std::set<Operator> exercised;
  for (const Example& example : Examples()) {
    SCOPED_TRACE(example.name);
    const Operator op = OperatorNamed(example.name).value();
    CheckExamples(op, {example.types.begin(), example.types.end() - 1}, example.types.back(),
                  {example.cells});
    exercised.insert(op);
  }
  EXPECT_EQ(exercised.size(), static_cast<size_t>(Operator::kMicrosecond) + 1);
  EXPECT_FALSE(OperatorNamed("and"));
}

// Whatever it is given, an operator either compiles or is refused.
TEST_P(OperatorsTest, WrongTypesAndCountsAreRefused) {
  const Type types[] = {kBoolean, kInteger, Decimal(38, 38), kReal,
                        kDouble,  Char(3),  kDate,           kTimestamp};
  const Relation rows = RelationOf({std::begin(types), std::end(types)}, {Cells(std::size(types))});
  for (const Example& example : Examples()) {
    for (size_t trial = 0; trial < Trials(100); ++trial) {
      Expr call = CallOf(OperatorNamed(example.name).value(), {}, AnyOf(types));
      for (size_t left = random() % 4; left > 0; --left) {
        const size_t column = random() % std::size(types);
        call.arguments.push_back(ColumnOf(column, types[column]));
      }
      const std::string state = StateOf([&] { Evaluate(context, rows, {}, {call}); });
      EXPECT_TRUE(state == "08P01" || state == "0A000" ||
                  (state == kNoError && !call.arguments.empty()))
          << example.name << " gave " << state;
    }
  }
}

}  // namespace
}  // namespace tacit
