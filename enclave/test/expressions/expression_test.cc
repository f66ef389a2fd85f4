#include "expressions/expression_test.h"

#include <algorithm>
#include <string>

namespace tacit {
namespace {

Expr Leaf(Expr::Kind kind, const Type& type, size_t index, int64_t value) {
  return {kind, type, index, value, Operator::kAnd, {}};
}

Expr CallOnColumns(Operator op, const std::vector<Type>& types, const Type& result) {
  std::vector<Expr> arguments;
  arguments.reserve(types.size());
  for (size_t i = 0; i < types.size(); ++i) arguments.push_back(ColumnOf(i, types[i]));
  return CallOf(op, arguments, result);
}

std::string Show(const std::vector<Type>& types, const Cells& row) {
  std::string shown;
  for (size_t i = 0; i < types.size(); ++i) shown += " " + Show(row[i]) + " of " + Show(types[i]);
  return shown;
}

}  // namespace

Expr ColumnOf(size_t index, const Type& type) { return Leaf(Expr::Kind::kColumn, type, index, 0); }
Expr ParameterOf(size_t index, const Type& type) {
  return Leaf(Expr::Kind::kParameter, type, index, 0);
}
Expr ConstantOf(int64_t value, const Type& type) {
  return Leaf(Expr::Kind::kConstant, type, 0, value);
}
Expr NullOf(const Type& type) { return Leaf(Expr::Kind::kNull, type, 0, 0); }

Expr CallOf(Operator op, std::vector<Expr> arguments, const Type& type) {
  return {Expr::Kind::kCall, type, 0, 0, op, std::move(arguments)};
}

Relation ExpressionTest::RelationOf(const Types& types, const Rows& rows,
                                    const std::vector<bool>& live) {
  Relation relation;
  for (size_t column = 0; column < types.size(); ++column) {
    Cells cells;
    for (const Cells& row : rows) cells.push_back(row[column]);
    relation.columns.push_back(SecretColumn(*this, random, types[column], cells, live));
  }
  std::vector<Word> mask(live.begin(), live.end());
  for (Word& word : mask) word = 0 - word;
  relation.live = SecretPlane(mask);
  return relation;
}

Relation ExpressionTest::RelationOf(const Types& types, const Rows& rows) {
  return RelationOf(types, rows, std::vector<bool>(rows.size(), true));
}

ExpressionTest::Rows ExpressionTest::RandomRows(const Types& types, size_t characters) {
  Rows rows(Trials(200) + random() % 16);
  for (const Type& type : types) {
    const bool nullable = random() % 2 == 0;
    for (Cells& row : rows) {
      row.push_back(nullable && random() % 5 == 0 ? Cell() : RandomCell(random, type, characters));
    }
  }
  return rows;
}

void ExpressionTest::CheckLiveRows(const Expr& expr, const Types& types, const Rows& rows,
                                   const Cells& expected, const std::vector<bool>& live,
                                   const Relation& parameters) {
  Context statement(machine);
  const Column column = Evaluate(statement, RelationOf(types, rows, live), parameters, {expr})[0];
  const Cells actual = CellsOf(column);
  ASSERT_TRUE(column.type == expr.type);
  uint64_t faults = 0;
  for (size_t row = 0; row < rows.size(); ++row) {
    if (!live[row]) continue;
    if (expected[row].is_fault()) {
      faults |= uint64_t{1} << static_cast<int>(std::get<Fault>(expected[row].held));
    } else {
      ASSERT_EQ(Show(actual[row]), Show(expected[row])) << "for" << Show(types, rows[row]);
    }
  }
  const size_t first = std::find(live.begin(), live.end(), true) - live.begin();
  const uint64_t kinds = Unmarked(statement.faults().secret_detail());
  const Word bits = Unmarked(statement.faults().secret_bits());
  ASSERT_EQ(kinds << kFirstArgumentFault | bits,
            faults | Word{kinds != 0} << static_cast<int>(Fault::kInvalidArgument))
      << "from" << Show(types, rows[first % rows.size()]);
}

void ExpressionTest::Check(const Expr& expr, const Types& types, const Rows& rows,
                           const Reference& reference, const Relation& parameters) {
  SCOPED_TRACE("operator " + std::to_string(static_cast<int>(expr.op)) + " giving " +
               Show(expr.type));
  Cells expected;
  std::vector<bool> live;
  for (const Cells& row : rows) {
    expected.push_back(reference(row));
    live.push_back(!expected.back().is_fault());
  }
  CheckLiveRows(expr, types, rows, expected, live, parameters);
  size_t tries = Trials(19);
  for (size_t row = 0; row < rows.size() && tries > 0 && !HasFailure(); ++row) {
    if (live[row]) continue;
    CheckLiveRows(expr, types, {rows[0], rows[row]}, {Cell(), expected[row]}, {false, true},
                  parameters);
    --tries;
  }
}

void ExpressionTest::CheckCall(Operator op, const Types& types, const Type& result, Rows rows,
                               const Reference& reference) {
  const auto strict = [&](const Cells& row) {
    return std::any_of(row.begin(), row.end(), std::mem_fn(&Cell::is_null)) ? Cell()
                                                                            : reference(row);
  };
  if (HasFailure()) return;
  Expr call = CallOnColumns(op, types, result);
  Check(call, types, rows, strict);

  const Cell parameter = rows[0].back();
  rows.resize(std::min<size_t>(rows.size(), 40));
  for (Cells& row : rows) row.back() = parameter;
  call.arguments.back() = ParameterOf(0, types.back());
  Check(call, types, rows, strict, RelationOf({types.back()}, {{parameter}}));
}

void ExpressionTest::CheckCall(Operator op, const Types& types, const Type& result,
                               const Reference& reference) {
  CheckCall(op, types, result, RandomRows(types), reference);
}

void ExpressionTest::CheckExamples(Operator op, const Types& types, const Type& result,
                                   const Rows& examples) {
  Check(CallOnColumns(op, types, result), types, examples,
        [](const Cells& row) { return row.back(); });
}

}  // namespace tacit
