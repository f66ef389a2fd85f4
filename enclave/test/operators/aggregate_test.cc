#include "operators/aggregate.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "operators/fused_aggregate.h"
#include "operators/reference_call.h"
#include "operators/tables.h"

namespace tacit {
namespace {

using Function = AggregateFunction;

Rows Reference(const Rows& rows, const AggregateSpec& spec) {
  std::map<Row, Rows> groups;
  if (spec.keys.empty()) groups[{}];
  for (const Row& row : rows) groups[Pick(row, spec.keys)].push_back(row);
  Rows result;
  for (const auto& [key, group] : groups) {
    result.push_back(key);
    for (const AggregateCall& call : spec.calls)
      result.back().push_back(ReferenceCall(call, group));
  }
  return result;
}

Expr ColumnAt(size_t index, const Type& type) {
  return {Expr::Kind::kColumn, type, index, 0, {}, {}};
}

Expr Number(int64_t value) { return {Expr::Kind::kConstant, kInteger, 0, value, {}, {}}; }

Expr Call(Operator op, const Type& type, std::vector<Expr> arguments) {
  return {Expr::Kind::kCall, type, 0, 0, op, std::move(arguments)};
}

class Aggregates : public OperatorTest {
 protected:
  AggregateCall RandomCall() {
    const auto function = static_cast<Function>(random.Below(6));
    const size_t column = 1 + random.Below(shapes.size() - 1);
    Type type = shapes[column].type;
    if (function == Function::kCountRows || function == Function::kCount) type = kBigint;
    if (function == Function::kSum && type.is_integer())
      type = type == kInteger ? kBigint : kWideDecimal;
    return {function, column, random.OneIn(5), type};
  }

  void Check(const std::vector<size_t>& keys, Grouping grouping) {
    const std::vector<size_t> sizes =
        RUNNING_ON_VALGRIND ? std::vector<size_t>{0, 300, kChunkRows}
                            : std::vector<size_t>{0, 1, 30, 300, 2000, 2 * kChunkRows + 5};
    for (const size_t count : sizes) {
      AggregateSpec spec{keys, {}, grouping};
      for (int i = 0; i < (count <= 300 ? 24 : 4); ++i) spec.calls.push_back(RandomCall());
      const Rows rows = RandomTable(random, shapes, count);
      std::vector<SortKey> order;
      if (random.OneIn(3)) {
        for (const size_t key : keys) order.insert(order.begin(), {key, true, true});
      }
      const Relation groups = Aggregate(context, Secret(shapes, rows, order), spec);
      EXPECT_TRUE(Sorted(LiveRows(groups)) == Reference(rows, spec)) << count << " rows";
    }
    EXPECT_EQ(Unmarked(context.faults().secret_bits()), 0U);
  }

  Value SumOf(const Type& type, const Type& result, const Row& values) {
    Rows rows;
    for (const Value& value : values) rows.push_back({value});
    const Relation input = Secret({{type, false, 0}}, rows);
    return LiveRows(Aggregate(context, input, {{}, {{Function::kSum, 0, false, result}}}))[0][0];
  }

  Rows Fused(const Relation& rows, const std::vector<Stage>& stages, const AggregateSpec& spec) {
    return LiveRows(FusedAggregate(context, rows, DenseRelation(pool, 1, {}), stages, spec));
  }

  const Shapes shapes = {{kText, true, 5},           {kInteger, false, 8}, {kBigint, true, 500},
                         {kWideDecimal, true, 1000}, {kDouble, true, 99},  {kReal, false, 99}};
};
TACIT_ON_EVERY_SETUP(Aggregates);

TEST_P(Aggregates, WithNoKeysGiveOneRow) { Check({}, Grouping::kSort); }

TEST_P(Aggregates, BySortingMatchTheReferenceAndRevealNothing) {
  Check({0, 1}, Grouping::kSort);
  Check({2}, Grouping::kSort);
  EXPECT_TRUE(context.revealed().empty());
}

TEST_P(Aggregates, OfFewGroupsMatchTheReference) {
  Check({0, 1}, Grouping::kFew);
  ASSERT_FALSE(context.revealed().empty());
  for (const Revealed& revealed : context.revealed()) EXPECT_EQ(revealed.value, 0U);
}

TEST_P(Aggregates, BitwiseOnesMatchTheReference) {
  const Rows rows = RandomTable(random, shapes, 90);
  for (const Grouping grouping : {Grouping::kSort, Grouping::kFew}) {
    const AggregateSpec spec{
        {0, 1},
        {{Function::kBitAnd, 2, false, kBigint}, {Function::kBitOr, 2, false, kBigint}},
        grouping};
    EXPECT_TRUE(Sorted(LiveRows(Aggregate(context, Secret(shapes, rows), spec))) ==
                Reference(rows, spec));
  }
}

TEST_P(Aggregates, ACoMomentSurvivesAMeanThatDwarfsTheSpread) {
  Rows rows;
  for (int i = 0; i < 999; ++i) rows.push_back({Exact{i % 3}, 1e9 + i % 9, -2.0 * (i % 9)});
  const Relation input =
      Secret({{kInteger, false, 0}, {kDouble, false, 0}, {kDouble, false, 0}}, rows);
  const std::vector<AggregateCall> calls = {{Function::kCoMoment, 1, false, kDouble, 1},
                                            {Function::kCoMoment, 1, false, kDouble, 2}};
  for (const Grouping grouping : {Grouping::kSort, Grouping::kFew}) {
    // Each group has 111 of each of three values that are 3 apart.
    const Rows groups = LiveRows(Aggregate(context, input, {{0}, calls, grouping}));
    ASSERT_EQ(groups.size(), 3U);
    for (const Row& group : groups) {
      EXPECT_NEAR(std::get<double>(group[1]), 111 * 18, 1e-3);
      EXPECT_NEAR(std::get<double>(group[2]), -2 * 111 * 18, 1e-3);
    }
  }
}

TEST_P(Aggregates, OfTooManyGroupsFallBackOnSorting) { Check({2}, Grouping::kFew); }

TEST_P(Aggregates, RevealOnlyWhetherAllChunksTogetherHaveOver64Groups) {
  for (const size_t groups : {size_t{64}, size_t{65}}) {
    Rows rows;
    for (size_t row = 0; row < 2 * kChunkRows; ++row) {
      rows.push_back({static_cast<Exact>(row * groups / (2 * kChunkRows))});
    }
    const AggregateSpec spec{{0}, {{Function::kCountRows, 0, false, kBigint}}, Grouping::kFew};
    const Relation result = Aggregate(context, Secret({{kInteger, false, 0}}, rows), spec);
    EXPECT_TRUE(LiveRows(result) == Reference(rows, spec));
    EXPECT_EQ(context.revealed().back().value, groups - 64);
  }
}

TEST_P(Aggregates, FindTheExtremesOfText) {
  const Rows rows = RandomTable(random, {{kText, true, 1000}}, 500);
  const AggregateSpec spec{{},
                           {{Function::kMin, 0, false, kText}, {Function::kMax, 0, false, kText}}};
  EXPECT_TRUE(LiveRows(Aggregate(context, Secret({{kText, true, 0, 8}}, rows), spec)) ==
              Reference(rows, spec));
}

TEST_P(Aggregates, FaultOnlyIfTheFinalSumIsOutOfRange) {
  Exact nines = 0;
  for (int digit = 0; digit < 38; ++digit) nines = nines * 10 + 9;
  EXPECT_TRUE(SumOf(kWideDecimal, kWideDecimal, {nines, nines, nines, -nines, -nines}) ==
              Value(nines));
  EXPECT_TRUE(SumOf(kInteger, kInteger, {Exact{INT32_MIN + 1}, Exact{-1}}) ==
              Value(Exact{INT32_MIN}));
  EXPECT_FALSE(Raised(Fault::kNumberOutOfRange));
  SumOf(kWideDecimal, kWideDecimal, {-nines, Exact{-1}});
  EXPECT_TRUE(Raised(Fault::kNumberOutOfRange));
}

TEST_P(Aggregates, SumInfinitiesAsIeeeDoes) {
  EXPECT_TRUE(SumOf(kDouble, kDouble, {1.0, -HUGE_VAL}) == Value(-HUGE_VAL));
  EXPECT_TRUE(std::isnan(std::get<double>(SumOf(kReal, kReal, {HUGE_VAL, -HUGE_VAL}))));
  EXPECT_FALSE(Raised(Fault::kNumberOutOfRange));
}

TEST_P(Aggregates, FaultIfFiniteFloatsSumToInfinity) {
  SumOf(kDouble, kDouble, {1e308, 1e308});
  EXPECT_TRUE(Raised(Fault::kNumberOutOfRange));
}

TEST_P(Aggregates, FusedWithAFilterMatchTheReference) {
  const Expr positive = Call(Operator::kGreater, Type{}, {ColumnAt(1, kInteger), Number(0)});
  for (const size_t count : {size_t{0}, size_t{1}, size_t{300}, Trials(2) * kChunkRows + 5}) {
    AggregateSpec spec{{}, {{Function::kMin, 0, false, kText}}, Grouping::kFused};
    for (int i = 0; i < (count <= 300 ? 24 : 4); ++i) {
      spec.calls.emplace_back(RandomCall()).distinct = false;
    }
    const Rows rows = RandomTable(random, shapes, count);
    Rows passing;
    std::copy_if(rows.begin(), rows.end(), std::back_inserter(passing),
                 [](const Row& row) { return std::get<Exact>(row[1]) > 0; });
    EXPECT_TRUE(Fused(Secret(shapes, rows), {&positive}, spec) == Reference(passing, spec))
        << count;
  }
  EXPECT_TRUE(context.revealed().empty());
}

// Text of 200 words is too wide to fuse within the spilling machine's budget.
TEST_P(Aggregates, FusedFaultOnlyForTheRowsThatReachAStage) {
  const Expr column = ColumnAt(0, kInteger);
  const Expr nonzero = Call(Operator::kNotEqual, Type{}, {column, Number(0)});
  const std::vector<Expr> quotients = {Call(Operator::kDivide, kInteger, {Number(60), column}),
                                       ColumnAt(1, kText)};
  const AggregateSpec spec{
      {}, {{Function::kSum, 0, false, kBigint}, {Function::kMax, 1, false, kText}}};
  for (const size_t words : {2, 200}) {
    const Relation rows = Secret({{kInteger, false, 0}, {kText, false, 0, words}},
                                 {{Exact{3}, "a"}, {Exact{0}, "c"}, {Exact{5}, "b"}});
    EXPECT_TRUE(Fused(rows, {&nonzero, &quotients}, spec) == (Rows{{Exact{32}, "b"}}));
    EXPECT_FALSE(Raised(Fault::kDivisionByZero));
  }
  const Expr never = Call(Operator::kLess, Type{}, {column, column});
  Fused(Secret({{kInteger, false, 0}, {kText, false, 0}}, {{Exact{0}, "c"}}), {&quotients, &never},
        spec);
  EXPECT_TRUE(Raised(Fault::kDivisionByZero));
}

TEST_P(Aggregates, FusedStagesMayOutgrowOneCircuit) {
  if (GetParam().spills || GetParam().isa != Isa::kPortable) GTEST_SKIP() << "Once is enough";
  // Each change of case takes two pins for each word.
  constexpr size_t kWords = 256;
  constexpr size_t kChanges = 200;
  Expr text = ColumnAt(0, kText);
  for (size_t i = 0; i < kChanges; ++i) {
    text = Call(i % 2 == 0 ? Operator::kLower : Operator::kUpper, kText, {text});
  }
  const std::vector<Expr> projection = {text};
  const std::vector<Stage> stages(kMaxCircuitPins / (2 * kWords * kChanges) + 1, &projection);
  EXPECT_TRUE(Fused(Secret({{kText, false, 0, kWords}}, {{"a"}}), stages,
                    {{}, {{Function::kMax, 0, false, kText}}}) == Rows{{"A"}});
}

TEST_P(Aggregates, RefuseACallThatDoesNotSuitItsColumn) {
  const Relation rows = Secret(shapes, {});
  EXPECT_THROW(Aggregate(context, rows, {{}, {{Function::kSum, 0, false, kText}}}), Error);
  EXPECT_THROW(Aggregate(context, rows, {{99}, {}}), Error);
  EXPECT_THROW(Fused(rows, {}, {{}, {{Function::kMax, 99, false, kText}}}), Error);
}

}  // namespace
}  // namespace tacit
