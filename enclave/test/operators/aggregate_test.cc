#include "operators/aggregate.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "operators/tables.h"

namespace tacit {
namespace {

using Function = AggregateFunction;

Value ReferenceCall(const AggregateCall& call, const Rows& group) {
  if (call.function == Function::kCountRows) return static_cast<Exact>(group.size());
  Row values;
  for (const Row& row : group) {
    if (!IsNull(row[call.column])) values.push_back(row[call.column]);
  }
  std::sort(values.begin(), values.end());
  if (call.distinct) values.erase(std::unique(values.begin(), values.end()), values.end());
  if (call.function == Function::kCount) return static_cast<Exact>(values.size());
  if (values.empty()) return kNull;
  if (call.function == Function::kMin) return values.front();
  if (call.function != Function::kSum) return values.back();
  Exact exact = 0;
  double real = 0;
  for (const Value& value : values) {
    if (call.type.is_float()) {
      real += std::get<double>(value);
    } else {
      exact += std::get<Exact>(value);
    }
  }
  return call.type.is_float() ? Value(real) : Value(exact);
}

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

TEST_P(Aggregates, RefuseACallThatDoesNotSuitItsColumn) {
  const Relation rows = Secret(shapes, {});
  EXPECT_THROW(Aggregate(context, rows, {{}, {{Function::kSum, 0, false, kText}}}), Error);
  EXPECT_THROW(Aggregate(context, rows, {{99}, {}}), Error);
}

}  // namespace
}  // namespace tacit
