#include "expressions/circuit.h"
#include "expressions/expression_test.h"
#include "support/state_of.h"

namespace tacit {
namespace {

class EvaluateTest : public ExpressionTest {
 protected:
  Rows Numbered(size_t count) {
    Rows rows;
    for (size_t row = 0; row < count; ++row) rows.push_back({static_cast<Int>(row)});
    return rows;
  }

  std::string Refusal(const Expr& expr, const Relation& rows = {}) {
    return StateOf([&] { Evaluate(context, rows, {}, {expr}); });
  }

  const Expr number = ColumnOf(0, kInteger);
  const Expr doubled = CallOf(Operator::kAdd, {number, number}, kInteger);
};
TACIT_ON_EVERY_SETUP(EvaluateTest);

TEST_P(EvaluateTest, EveryRowOfEveryChunkIsComputed) {
  for (const size_t count : {size_t{1}, size_t{33}, size_t{513}, kChunkRows + 1}) {
    Check(doubled, {kInteger}, Numbered(count),
          [](const Cells& row) { return 2 * row[0].number(); });
  }
}

TEST_P(EvaluateTest, NoRowsGiveNoRowsAndNoFault) {
  const Expr failing =
      CallOf(Operator::kDivide, {ConstantOf(1, kInteger), ConstantOf(0, kInteger)}, kInteger);
  for (const Column& column :
       Evaluate(context, RelationOf({kInteger}, {}), {}, {doubled, failing})) {
    EXPECT_EQ(column.words[0].rows(), 0U);
  }
  EXPECT_EQ(Unmarked(context.faults().secret_bits()), 0U);
}

TEST_P(EvaluateTest, TheLastRowRaisesItsFaultButTheSlackDoesNot) {
  for (const size_t failing : {size_t{5}, kChunkRows + 70}) {
    Rows cells = Numbered(failing + 1);
    cells.back() = {INT32_MAX};
    Relation rows = RelationOf({kInteger}, cells);
    for (const size_t slots : {failing + 1, failing}) {
      rows.live = rows.live.Prefix(slots);
      rows.columns[0].words[0] = rows.columns[0].words[0].Prefix(slots);
      Context statement(machine);
      Evaluate(statement, rows, {}, {doubled});
      EXPECT_EQ(Unmarked(statement.faults().secret_bits()) != 0, slots > failing);
    }
  }
}

TEST_P(EvaluateTest, AConditionKeepsLiveRowsThatAreTrue) {
  const Relation rows =
      RelationOf({kBoolean}, {{true}, {false}, {Cell()}, {true}}, {true, true, true, false});
  const auto mask = [&](const Expr& condition) {
    return WordsOf(EvaluateCondition(context, rows, {}, condition));
  };
  EXPECT_EQ(mask(ColumnOf(0, kBoolean)), (std::vector<Word>{kAllOnes, 0, 0, 0}));
  EXPECT_EQ(mask(ConstantOf(1, kBoolean)), (std::vector<Word>{kAllOnes, kAllOnes, kAllOnes, 0}));
  EXPECT_EQ(mask(NullOf(kBoolean)), std::vector<Word>(4));
}

TEST_P(EvaluateTest, OutputsMayRepeatAndFeedEachOther) {
  const Relation rows = RelationOf({kInteger}, {{3}});
  const Expr wide = CallOf(Operator::kCast, {number}, kBigint);
  const Expr negated = CallOf(Operator::kNegate, {doubled}, kInteger);
  const std::vector<Column> columns =
      Evaluate(context, rows, RelationOf({kText}, {{"secret"}}),
               {doubled, number, negated, doubled, wide, ParameterOf(0, kText), NullOf(kText),
                ConstantOf(-2, Decimal(4, 1))});
  std::string shown;
  for (const Column& column : columns) shown += Show(CellsOf(column)[0]) + " ";
  EXPECT_EQ(shown, "6 3 -6 6 3 'secret' NULL -20 ");
  EXPECT_EQ(&columns[1].words[0].page(0), &rows.columns[0].words[0].page(0));
}

TEST_P(EvaluateTest, AResultThatCannotBeNullHasNoNullPlane) {
  const Relation rows = RelationOf({kInteger, kInteger}, {{1, Cell()}});
  const Expr nullable = ColumnOf(1, kInteger);
  const std::vector<Column> columns =
      Evaluate(context, rows, {},
               {doubled, CallOf(Operator::kIsNull, {nullable}, kBoolean),
                CallOf(Operator::kCoalesce, {nullable, number}, kInteger),
                CallOf(Operator::kAdd, {nullable, number}, kInteger)});
  for (size_t i = 0; i < columns.size(); ++i) EXPECT_EQ(columns[i].nullable(), i == 3);
}

TEST_P(EvaluateTest, TextIsNoWiderThanItsTypeAllows) {
  const Expr cut = CallOf(Operator::kCast, {ColumnOf(0, kText)}, Varchar(3));
  EXPECT_EQ(
      Evaluate(context, RelationOf({kText}, {{std::string(32, 'a')}}), {}, {cut})[0].words.size(),
      3U);
}

TEST_P(EvaluateTest, AListMayHoldThousandsOfValues) {
  const size_t count = Trials(5000);
  Cells values;
  Expr list = CallOf(Operator::kOr, {}, kBoolean);
  for (size_t i = 0; i < count; ++i) {
    values.emplace_back(static_cast<Int>(4 * i));
    list.arguments.push_back(
        CallOf(Operator::kEqual, {doubled, ParameterOf(i, kInteger)}, kBoolean));
  }
  Check(
      list, {kInteger}, Numbered(2 * count + 9),
      [&](const Cells& row) {
        return row[0].number() % 2 == 0 && row[0].number() < 2 * static_cast<Int>(count);
      },
      RelationOf(Types(count, kInteger), {values}));
}

TEST_P(EvaluateTest, ExpressionsThatDoNotFitTheirInputAreRefused) {
  const Relation rows = RelationOf({kInteger}, {{1}});
  EXPECT_EQ(Refusal(ColumnOf(1, kInteger), rows), "08P01");
  EXPECT_EQ(Refusal(ColumnOf(0, kBigint), rows), "08P01");
  EXPECT_EQ(Refusal(ParameterOf(0, kInteger), rows), "08P01");
  EXPECT_EQ(Refusal(NullOf(Decimal(39, 0)), rows), "08P01");
  EXPECT_EQ(Refusal(CallOf(Operator::kLess, {number, NullOf(kText)}, kBoolean), rows), "08P01");
  EXPECT_EQ(Refusal(CallOf(Operator::kLess, {number, number}, kInteger), rows), "08P01");
  EXPECT_EQ(StateOf([&] { EvaluateCondition(context, rows, {}, number); }), "08P01");
}

TEST_P(EvaluateTest, AnUnsupportedCastIsRefused) {
  EXPECT_EQ(Refusal(CallOf(Operator::kCast, {NullOf(kDouble)}, kText)), "0A000");
}

TEST_P(EvaluateTest, NestingPastTheLimitIsRefused) {
  Expr nested = ConstantOf(1, kBoolean);
  for (size_t depth = 1; depth <= kMaxExpressionDepth + 1; ++depth) {
    if (depth >= kMaxExpressionDepth) {
      EXPECT_EQ(Refusal(nested), depth > kMaxExpressionDepth ? "54001" : kNoError);
    }
    Expr outer = CallOf(Operator::kNot, {}, kBoolean);
    outer.arguments.push_back(std::move(nested));
    nested = std::move(outer);
  }
}

TEST_P(EvaluateTest, TextThatCouldPassTheLimitIsRefused) {
  Relation rows = RelationOf({kText}, {{"a"}});
  rows.columns[0].words.resize(kMaxTextBytes / sizeof(Word), Plane(rows.columns[0].words[0]));
  EXPECT_EQ(Refusal(CallOf(Operator::kConcat, {ColumnOf(0, kText), NullOf(kText)}, kText), rows),
            "54000");
}

TEST(CircuitTest, ACircuitPastTheLimitIsRefused) {
  expressions::Circuit circuit(Isa::kPortable);
  const expressions::Kernel kernel = circuit.kernels<expressions::LimbKernels>().barrel_left;
  EXPECT_EQ(StateOf([&] { circuit.EmitMany(kernel, {circuit.zero()}, kMaxCircuitPins); }), "54001");
}

}  // namespace
}  // namespace tacit
