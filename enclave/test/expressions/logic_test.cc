#include <algorithm>

#include "expressions/expression_test.h"

namespace tacit {
namespace {

class LogicTest : public ExpressionTest {};
TACIT_ON_EVERY_SETUP(LogicTest);

// 6 / column, which fails for zero.
Expr SixOver(size_t column) {
  return CallOf(Operator::kDivide, {ConstantOf(6, kInteger), ColumnOf(column, kInteger)}, kInteger);
}

Cell SixOver(const Cell& cell) {
  if (cell.is_null()) return cell;
  return cell.number() == 0 ? Cell(Fault::kDivisionByZero) : 6 / cell.number();
}

Expr SixOverIsNonzero(size_t column) {
  return CallOf(Operator::kCast, {SixOver(column)}, kBoolean);
}

// For the expressions above: a fault, NULL, FALSE and TRUE, in every combination.
std::vector<Cells> AllOutcomes(size_t columns) {
  if (columns == 0) return {{}};
  std::vector<Cells> rows;
  for (const Cells& start : AllOutcomes(columns - 1)) {
    for (const Cell& last : {Cell(0), Cell(), Cell(7), Cell(2)})
      rows.emplace_back(start).push_back(last);
  }
  return rows;
}

TEST_P(LogicTest, AndAndOrAreThreeValuedAndGuardFromTheLeft) {
  for (const Operator op : {Operator::kAnd, Operator::kOr}) {
    const bool deciding = op == Operator::kOr;
    const Expr call =
        CallOf(op, {SixOverIsNonzero(0), SixOverIsNonzero(1), SixOverIsNonzero(2)}, kBoolean);
    Check(call, Types(3, kInteger), AllOutcomes(3), [&](const Cells& row) {
      Cell result = !deciding;
      for (const Cell& cell : row) {
        Cell value = SixOver(cell);
        if (value.is_fault()) return value;
        if (value.is_null()) {
          result = value;
        } else if ((value.number() != 0) == deciding) {
          return Cell(deciding);
        }
      }
      return result;
    });
  }
}

TEST_P(LogicTest, CaseFailsOnlyOnTheBranchTaken) {
  const Expr call =
      CallOf(Operator::kCase,
             {SixOverIsNonzero(0), SixOver(1), SixOverIsNonzero(2), NullOf(kInteger), SixOver(3)},
             kInteger);
  Check(call, Types(4, kInteger), AllOutcomes(4), [](const Cells& row) {
    for (const size_t column : {0, 2}) {
      Cell when = SixOver(row[column]);
      if (when.is_fault()) return when;
      if (!when.is_null() && when.number() != 0) return column == 0 ? SixOver(row[1]) : Cell();
    }
    return SixOver(row[3]);
  });
}

TEST_P(LogicTest, CoalesceStopsAtTheFirstValue) {
  const Expr call = CallOf(Operator::kCoalesce, {SixOver(0), SixOver(1), SixOver(2)}, kInteger);
  Check(call, Types(3, kInteger), AllOutcomes(3), [](const Cells& row) {
    return SixOver(*std::find_if_not(row.begin(), row.end() - 1, std::mem_fn(&Cell::is_null)));
  });
}

TEST_P(LogicTest, ChoicesCarryEveryTypeAndWidth) {
  for (const Type& type : {kBoolean, Decimal(38, 2), kDouble, kTimestamp, kText}) {
    const Type other = type == kText ? Char(2) : type;
    const Types types = {kBoolean, other, type};
    const Expr choice = CallOf(
        Operator::kCase, {ColumnOf(0, kBoolean), ColumnOf(1, other), ColumnOf(2, type)}, type);
    Check(choice, types, RandomRows(types),
          [](const Cells& row) { return Show(row[0]) == "1" ? row[1] : row[2]; });
    const Expr first =
        CallOf(Operator::kCoalesce, {NullOf(type), ColumnOf(1, other), ColumnOf(2, type)}, type);
    Check(first, types, RandomRows(types),
          [](const Cells& row) { return row[1].is_null() ? row[2] : row[1]; });
  }
}

TEST_P(LogicTest, AFaultOfParametersCountsOnlyIfALiveRowMeetsIt) {
  const Expr quotient =
      CallOf(Operator::kDivide, {ConstantOf(1, kInteger), ParameterOf(0, kInteger)}, kInteger);
  const Expr call = CallOf(Operator::kCoalesce, {ColumnOf(0, kInteger), quotient}, kInteger);
  Check(
      call, {kInteger}, {{5}, {Cell()}},
      [](const Cells& row) { return row[0].is_null() ? Fault::kDivisionByZero : row[0]; },
      RelationOf({kInteger}, {{0}}));
}

TEST_P(LogicTest, TheGarbageThatAFaultLeavesRaisesNoOther) {
  const Expr square =
      CallOf(Operator::kMultiply, {ColumnOf(0, kInteger), ColumnOf(0, kInteger)}, kInteger);
  const Expr call = CallOf(Operator::kDivide, {ColumnOf(0, kInteger), square}, kInteger);
  Check(call, {kInteger}, {{1 << 16}},
        [](const Cells& /*row*/) { return Fault::kNumberOutOfRange; });
}

TEST_P(LogicTest, AScalarSubqueryFailsWithTwoRowsEvenIfTheyAreNull) {
  CheckExamples(Operator::kSingleValue, {kText, kBigint}, kText,
                {{"a", 1, "a"},
                 {Cell(), 0, Cell()},
                 {"a", Cell(), Cell()},
                 {"a", 2, Fault::kManyRows},
                 {Cell(), Int{1} << 32, Fault::kManyRows}});
}

}  // namespace
}  // namespace tacit
