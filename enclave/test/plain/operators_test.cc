// Each plain operator against its oblivious twin, whose own tests hold it to a reference.

#include <set>
#include <string>

#include "operators/join.h"
#include "operators/tables.h"
#include "plain/aggregate.h"
#include "plain/gather.h"
#include "plain/join.h"
#include "plain/sort.h"

namespace tacit {
namespace {

using Function = AggregateFunction;

constexpr size_t kWideText = 12;

// These operators have no kernels of their own, so one instruction set will do.
class Plain : public OperatorTest {
 protected:
  // A number and a text to join on, and a value for the residual.
  Shapes RandomShapes(size_t variety) {
    return {{random.OneIn(2) ? kInteger : kBigint, random.OneIn(2), variety},
            {kText, random.OneIn(2), 3, 1 + random.Below(3)},
            {kInteger, true, 20}};
  }

  Relation Random(const Shapes& shapes, size_t rows) {
    const std::vector<SortKeys> orders = {{}, {{1, true}, {0}}, {{0}, {1}}, {{0}, {1}}};
    return Secret(shapes, RandomTable(random, shapes, rows), orders[random.Below(orders.size())]);
  }

  // Gives the rows of the join.
  size_t CheckJoin(JoinKind kind, size_t keys, size_t left_rows, size_t right_rows) {
    JoinSpec spec{kind, {}, {2, 1}, std::nullopt};
    for (size_t key = 0; key < keys; ++key) {
      spec.keys.push_back({key, key, left_rows < 1000 && random.OneIn(3)});
    }
    if (random.OneIn(2)) spec.residual = Call(Operator::kLess, {}, 2, 3);
    const Relation left = Random(RandomShapes(2 + right_rows), left_rows);
    const Relation right = Random(RandomShapes(2 + right_rows), right_rows);
    const Rows rows = Sorted(LiveRows(plain::Join(context, left, right, parameters, spec)));
    EXPECT_TRUE(rows == Sorted(LiveRows(Join(context, left, right, parameters, spec))))
        << "kind " << static_cast<int>(kind) << ", " << left_rows << " by " << right_rows;
    return rows.size();
  }

  static Expr Call(Operator op, Type type, size_t a, size_t b) {
    const auto column = [](size_t index) {
      return Expr{Expr::Kind::kColumn, kInteger, index, 0, {}, {}};
    };
    return {Expr::Kind::kCall, type, 0, 0, op, {column(a), column(b)}};
  }

  Relation Integers(const Rows& rows) {
    return Secret(Shapes(rows.front().size(), {kInteger, true, 0}), rows);
  }

  const Relation parameters = DenseRelation(pool, 1, {});
  const Shapes mixed = {{kText, true, 5, kWideText}, {kInteger, false, 8}, {kBigint, true, 5000},
                        {kWideDecimal, true, 1000},  {kDouble, true, 99},  {kReal, false, 99}};
};
INSTANTIATE_TEST_SUITE_P(, Plain, testing::Values(MachineSetup{SupportedIsas().back(), true}),
                         testing::PrintToStringParamName());

TEST_P(Plain, JoinsOfEveryKindAgree) {
  std::set<std::string> methods;
  context.set_watcher(
      [&](const StepReport& step) { methods.insert(step.methods.begin(), step.methods.end()); });
  for (size_t kind = 0; kind <= static_cast<size_t>(JoinKind::kMark); ++kind) {
    size_t rows = 0;
    for (size_t trial = 0; trial < 3 + Trials(40); ++trial) {
      rows += CheckJoin(static_cast<JoinKind>(kind), 1 + trial % 2,
                        random.Below(trial % 3 == 2 ? 12 : 150),
                        random.Below(trial % 7 == 6 ? 2 : 150));
    }
    EXPECT_GT(rows, 0U);
  }
  context.ReportStep(0, 0);
  for (const char* method : {"hash join", "binary search", "plain merge"}) {
    EXPECT_EQ(methods.count(method), 1U) << method;
  }
}

TEST_P(Plain, JoinsSpanChunks) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "It adds no path to those of the other tests";
  CheckJoin(JoinKind::kFull, 1, 3 * kChunkRows, 2 * kChunkRows);
  CheckJoin(JoinKind::kLeft, 2, 2 * kChunkRows, 3 * kChunkRows);
  CheckJoin(JoinKind::kAnti, 1, 3 * kChunkRows, 70);
}

TEST_P(Plain, AFullJoinKeepsTheLoneRowsOfBothSides) {
  const Relation left = Integers({{Exact{1}}, {kNull}, {Exact{2}}});
  const Relation right = Integers({{Exact{2}}, {Exact{3}}, {Exact{2}}});
  const Rows expected = {{Exact{1}, kNull},
                         {kNull, kNull},
                         {Exact{2}, Exact{2}},
                         {Exact{2}, Exact{2}},
                         {kNull, Exact{3}}};
  EXPECT_TRUE(LiveRows(plain::Join(context, left, right, parameters,
                                   {JoinKind::kFull, {{0, 0}}, {0}, {}})) == expected);
}

TEST_P(Plain, AJoinFaultsOnAFalseKeyAndOnlyForPairsInItsResidual) {
  const Relation left = Integers({{Exact{1}, Exact{0}}, {Exact{2}, Exact{5}}});
  JoinSpec spec{JoinKind::kInner, {{0, 0}}, {0}, Call(Operator::kLess, {}, 0, 0), true};
  spec.residual->arguments[1] = Call(Operator::kDivide, kInteger, 2, 1);
  plain::Join(context, left, Integers({{Exact{2}}}), parameters, spec);
  EXPECT_EQ(Unmarked(context.faults().secret_bits()), 0U);
  plain::Join(context, left, Integers({{Exact{1}}}), parameters, spec);
  EXPECT_TRUE(Raised(Fault::kDivisionByZero));
  EXPECT_FALSE(Raised(Fault::kFalseKey));
  plain::Join(context, left, Integers({{Exact{2}}, {Exact{2}}}), parameters, spec);
  EXPECT_TRUE(Raised(Fault::kFalseKey));
}

TEST_P(Plain, GroupsAgreeAndComeInOrder) {
  const std::vector<AggregateCall> calls = {
      {Function::kCountRows, 0, false, kBigint}, {Function::kCount, 2, false, kBigint},
      {Function::kCount, 0, true, kBigint},      {Function::kSum, 1, true, kBigint},
      {Function::kSum, 3, false, kWideDecimal},  {Function::kSum, 4, false, kDouble},
      {Function::kMin, 0, true, kText},          {Function::kMax, 2, false, kBigint},
      {Function::kAnyValue, 5, false, kReal}};
  for (const std::vector<size_t>& keys : {std::vector<size_t>{}, {2}, {0, 1}, {4, 4}}) {
    for (const size_t count : {size_t{0}, size_t{1}, size_t{300}, Trials(kChunkRows + 5)}) {
      const Relation rows = Random(mixed, count);
      EXPECT_TRUE(LiveRows(plain::Aggregate(context, rows, {keys, calls})) ==
                  LiveRows(Aggregate(context, rows, {keys, calls})))
          << keys.size() << " keys, " << count << " rows";
    }
  }
  EXPECT_EQ(Unmarked(context.faults().secret_bits()), 0U);
}

TEST_P(Plain, ASumFaultsOnlyIfItEndsOutOfRange) {
  const Exact most = INT32_MAX;
  const AggregateSpec spec{{0}, {{Function::kSum, 1, false, kInteger}}};
  Rows rows = {{kNull, most}, {Exact{1}, most}, {kNull, most}, {kNull, -most}};
  EXPECT_TRUE(LiveRows(plain::Aggregate(context, Integers(rows), spec)) ==
              (Rows{{Exact{1}, most}, {kNull, most}}));
  EXPECT_FALSE(Raised(Fault::kNumberOutOfRange));
  rows.pop_back();
  plain::Aggregate(context, Integers(rows), spec);
  EXPECT_TRUE(Raised(Fault::kNumberOutOfRange));
}

TEST_P(Plain, ASortIsStable) {
  for (const SortKeys& keys : {SortKeys{{0, true, true}, {3}}, {{4, true}}, {{2, false, true}}}) {
    Rows rows = RandomTable(random, mixed, keys.size() == 2 ? 500 : kChunkRows + 9);
    const Relation sorted = plain::Sort(context, Secret(mixed, rows), keys);
    std::stable_sort(rows.begin(), rows.end(),
                     [&](const Row& a, const Row& b) { return Precedes(a, b, keys); });
    EXPECT_TRUE(LiveRows(sorted) == rows);
  }
}

TEST_P(Plain, DeadRowsAreDroppedAndLimitsCountTheRest) {
  const Shapes shapes = RandomShapes(1000);
  const Rows rows = RandomTable(random, shapes, kChunkRows + 100);
  const Relation dense = plain::DropDead(context, ToRelation(*this, random, shapes, rows, true));
  EXPECT_EQ(dense.slots(), rows.size());
  EXPECT_TRUE(LiveRows(dense) == rows);
  EXPECT_TRUE(LiveRows(plain::Limit(context, dense, kChunkRows - 1, 500)) ==
              Rows(rows.begin() + kChunkRows - 1, rows.end()));
}

TEST_P(Plain, NoWordOfADeadRowOrOfANullIsExposed) {
  const Rows rows(200, {kNull});
  const plain::ExposedKeys keys(
      context, ToRelation(*this, random, {{kInteger, true, 0}}, rows, true), {{0}});
  ASSERT_EQ(keys.size(), rows.size());
  for (size_t row = 0; row < keys.size(); ++row) EXPECT_EQ(keys.Compare(row, keys[0]), 0);
}

TEST_P(Plain, AJoinPastTheBudgetGivesUpAndReturnsItsLease) {
  const Relation same = Integers(Rows(1000, {Exact{1}}));
  EXPECT_THROW(plain::Join(context, same, same, parameters, {JoinKind::kInner, {{0, 0}}, {}, {}}),
               OverBudget);
  const Leased<char> half(pool.budget_bytes() / 2, pool);
  EXPECT_THROW(Leased<char>(1, pool), OverBudget);
}

TEST_P(Plain, ALeaseSpillsPagesToMakeItsRoom) {
  const std::vector<Word> words(3 * pool.budget_bytes() / 4 / sizeof(Word), 7);
  const Plane plane = SecretPlane(words);
  EXPECT_TRUE(host.files.empty());
  const Leased<char> half(pool.budget_bytes() / 2, pool);
  EXPECT_GE(host.files.at({FileKind::kSpill, 0}).size(), pool.budget_bytes() / 4);
  EXPECT_TRUE(WordsOf(plane) == words);
}

}  // namespace
}  // namespace tacit
