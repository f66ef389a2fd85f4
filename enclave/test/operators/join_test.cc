#include "operators/join.h"

#include <map>
#include <set>

#include "operators/compact.h"
#include "operators/tables.h"

namespace tacit {
namespace {

// Both sides are (number, text, value). The residual compares the values.
constexpr size_t kValue = 2;
constexpr std::array kKinds = {JoinKind::kInner, JoinKind::kLeft, JoinKind::kFull,
                               JoinKind::kSemi,  JoinKind::kAnti, JoinKind::kMark};

Expr LeftValueIsLess() {
  const auto column = [](size_t index) {
    return Expr{Expr::Kind::kColumn, kInteger, index, 0, {}, {}};
  };
  return {Expr::Kind::kCall, {TypeKind::kBoolean},       0, 0,
          Operator::kLess,   {column(kValue), column(3)}};
}

// Nothing if it can equal no key.
std::optional<Row> KeyOf(const Row& row, const JoinSpec& spec) {
  Row key;
  for (const JoinKey& part : spec.keys) {
    if (IsNull(row[part.left]) && !part.nulls_equal) return std::nullopt;
    key.push_back(row[part.left]);
  }
  return key;
}

Row Followed(Row row, const Row& more) {
  row.insert(row.end(), more.begin(), more.end());
  return row;
}

Rows Reference(const Rows& left, const Rows& right, const JoinSpec& spec) {
  std::map<std::optional<Row>, std::vector<size_t>> by_key;
  for (size_t r = 0; r < right.size(); ++r) by_key[KeyOf(right[r], spec)].push_back(r);
  by_key.erase(std::nullopt);
  const bool outer = spec.kind == JoinKind::kLeft || spec.kind == JoinKind::kFull;
  std::vector<bool> paired(right.size());
  Rows result;
  for (const Row& row : left) {
    bool found = false;
    for (const size_t r : by_key[KeyOf(row, spec)]) {
      if (spec.residual && (IsNull(right[r][kValue]) || !(row[kValue] < right[r][kValue])))
        continue;
      found = paired[r] = true;
      if (outer || spec.kind == JoinKind::kInner) {
        result.push_back(Followed(row, Pick(right[r], spec.carry)));
      }
    }
    if (outer && !found) result.push_back(Followed(row, Row(spec.carry.size(), kNull)));
    if (spec.kind == (found ? JoinKind::kSemi : JoinKind::kAnti)) result.push_back(row);
    if (spec.kind == JoinKind::kMark) result.push_back(Followed(row, {Exact{found ? 1 : 0}}));
  }
  for (size_t r = 0; spec.kind == JoinKind::kFull && r < right.size(); ++r) {
    if (!paired[r]) result.push_back(Followed(Row(3, kNull), Pick(right[r], spec.carry)));
  }
  return Sorted(result);
}

class Joins : public OperatorTest {
 protected:
  Shapes RandomShapes(size_t variety) {
    return {{random.OneIn(2) ? kInteger : kBigint, random.OneIn(2), variety},
            {kText, random.OneIn(2), 3, 1 + random.Below(3)},
            {kInteger, true, 20}};
  }

  std::vector<SortKey> RandomOrder() {
    if (random.OneIn(3)) return {};
    if (random.OneIn(2)) return {{0}, {1}};
    return {{1, true, true}, {0, random.OneIn(2)}};
  }

  static Rows OnePerKey(const Rows& rows, const JoinSpec& spec) {
    std::set<std::optional<Row>> seen;
    Rows unique;
    for (const Row& row : rows) {
      if (seen.insert(KeyOf(row, spec)).second) unique.push_back(row);
    }
    return unique;
  }

  void Check(JoinSpec spec, size_t key_count, size_t left_rows, size_t right_rows) {
    for (size_t key = 0; key < key_count; ++key) spec.keys.push_back({key, key, random.OneIn(3)});
    spec.carry = random.OneIn(2) ? std::vector<size_t>{kValue} : std::vector<size_t>{kValue, 1, 0};
    if (random.OneIn(2) || (key_count == 0 && left_rows > 100)) spec.residual = LeftValueIsLess();
    const Shapes left_shapes = RandomShapes(2 + right_rows);
    const Shapes right_shapes = RandomShapes(2 + right_rows);
    const Rows left = RandomTable(random, left_shapes, left_rows);
    Rows right = RandomTable(random, right_shapes, right_rows);
    if (spec.right_unique) right = OnePerKey(right, spec);
    // NULLs that are equal would pair with a sixth of a large side.
    for (JoinKey& key : spec.keys) key.nulls_equal &= spec.right_unique || left_rows < 1000;

    const Relation joined = Join(context, Secret(left_shapes, left, RandomOrder()),
                                 Secret(right_shapes, right, RandomOrder()), parameters, spec);
    EXPECT_TRUE(Sorted(LiveRows(joined)) == Reference(left, right, spec))
        << "kind " << static_cast<int>(spec.kind) << ", " << key_count << " keys, " << left_rows
        << " by " << right_rows << (spec.residual ? ", residual" : "");
    EXPECT_EQ(Unmarked(context.faults().secret_bits()), 0U);
  }

  void CheckEveryKind(bool right_unique, LookupMethod method) {
    for (const JoinKind kind : kKinds) {
      const JoinSpec spec{kind, {}, {}, std::nullopt, right_unique, method};
      for (size_t trial = 0; trial < 2 + Trials(20); ++trial) {
        Check(spec, trial % 3, random.Below(random.OneIn(4) ? 3 : 100),
              random.Below(random.OneIn(4) ? 3 : 100));
      }
    }
  }

  const Relation parameters = DenseRelation(pool, 1, {});
};
TACIT_ON_EVERY_SETUP(Joins);

TEST_P(Joins, LookUpByAllPairs) { CheckEveryKind(true, LookupMethod::kAllPairs); }

TEST_P(Joins, LookUpByMerging) { CheckEveryKind(true, LookupMethod::kMerge); }

TEST_P(Joins, PairManyWithMany) {
  CheckEveryKind(false, LookupMethod::kMerge);
  CheckEveryKind(false, LookupMethod::kCheapest);
}

TEST_P(Joins, ArePaddedWithoutAReveal) {
  context.set_padding(Padding{0, 10'000});
  CheckEveryKind(false, LookupMethod::kCheapest);
  EXPECT_TRUE(context.revealed().empty());
}

TEST_P(Joins, ThatArePaddedFillTheirBoundAndFaultPastIt) {
  const Shapes shapes = {{kInteger, false, 0}, {kInteger, false, 0}, {kInteger, false, 0}};
  const Rows left(9, {Exact{1}, Exact{0}, Exact{0}});
  const Rows right(11, {Exact{1}, Exact{0}, Exact{5}});
  const JoinSpec cross{JoinKind::kInner, {}, {kValue}, std::nullopt};
  JoinSpec by_key = cross, by_condition = cross;
  by_key.keys = {{0, 0}};
  by_condition.residual = LeftValueIsLess();
  for (const JoinSpec& spec : {cross, by_key, by_condition}) {
    for (const size_t bound : {99, 98}) {
      Context own(machine);
      own.set_padding(Padding{0, bound});
      const Relation joined =
          Join(own, ToRelation(*this, random, shapes, left, true),
               ToRelation(*this, random, shapes, right, true), parameters, spec);
      EXPECT_EQ(joined.slots(), bound);
      EXPECT_EQ(Unmarked(own.faults().secret_bits()),
                bound == 99 ? 0 : 1U << static_cast<int>(Fault::kJoinBound));
      EXPECT_TRUE(bound == 98 || Sorted(LiveRows(joined)) == Reference(left, right, spec));
    }
  }
}

TEST_P(Joins, SpanChunks) {
  const size_t rows = RUNNING_ON_VALGRIND ? kChunkRows : 2 * kChunkRows;
  Check({JoinKind::kLeft, {}, {}, std::nullopt, true, LookupMethod::kMerge}, 1, rows, rows);
  Check({JoinKind::kInner, {}, {}, std::nullopt, true, LookupMethod::kAllPairs}, 1, rows, 70);
  Check({JoinKind::kMark, {}, {}, std::nullopt, false, LookupMethod::kAllPairs}, 1, 70, rows);
  Check({JoinKind::kFull, {}, {}, std::nullopt, false, LookupMethod::kCheapest}, 1, rows, rows);
}

TEST_P(Joins, SortALongLeftSideBlockByBlock) {
  const Shapes shapes = {{kInteger, false, 3000}, {kText, false, 3, 1}, {kInteger, false, 50}};
  const JoinSpec spec{JoinKind::kInner, {{0, 0}}, {kValue},
                      std::nullopt,     true,     LookupMethod::kMerge};
  const Rows left = RandomTable(random, shapes, 8 * kChunkRows + 100);
  const Rows right = OnePerKey(RandomTable(random, shapes, 500), spec);
  const Relation joined =
      Join(context, Secret(shapes, left), Secret(shapes, right), parameters, spec);
  EXPECT_TRUE(Sorted(LiveRows(joined)) == Reference(left, right, spec));
}

TEST_P(Joins, NarrowALongRightSideToAFewLeftRows) {
  // The second has runs of equal keys that span blocks.
  for (const size_t variety : {size_t{9000}, size_t{40}}) {
    const Shapes shapes = {{kInteger, false, variety}, {kText, false, 3, 1}, {kInteger, false, 50}};
    const Rows right = RandomTable(random, shapes, kChunkRows + 77);
    for (const JoinKind kind : {JoinKind::kSemi, JoinKind::kLeft}) {
      const JoinSpec spec{kind, {{0, 0}}, {kValue}, std::nullopt, false, LookupMethod::kMerge};
      const Rows left = RandomTable(random, shapes, variety < 100 ? 1 : 60);
      const Relation joined = Join(context, Secret(shapes, left, RandomOrder()),
                                   Secret(shapes, right, RandomOrder()), parameters, spec);
      EXPECT_TRUE(Sorted(LiveRows(joined)) == Reference(left, right, spec));
    }
  }
}

TEST_P(Joins, WithoutKeysGoBlockByBlock) {
  const Shapes shapes = {{kInteger, false, 9}, {kText, false, 3, 1}, {kInteger, false, 50}};
  const Rows left = RandomTable(random, shapes, 30);
  Rows right = RandomTable(random, shapes, 9000);
  for (size_t r = 0; r < right.size(); ++r) {
    if (r % 100 != 0) right[r][kValue] = Exact{INT32_MIN};
  }
  for (const JoinKind kind : {JoinKind::kLeft, JoinKind::kAnti}) {
    const JoinSpec spec{kind, {}, {kValue}, LeftValueIsLess(), false, LookupMethod::kCheapest};
    const Relation joined =
        Join(context, Secret(shapes, left), Secret(shapes, right), parameters, spec);
    EXPECT_TRUE(Sorted(LiveRows(joined)) == Reference(left, right, spec));
    EXPECT_LT(joined.slots(), 4000U);
  }
}

TEST_P(Joins, ThatAreLargeProductsShedTheirDeadPairs) {
  const Shapes shapes = {{kInteger, false, 9}, {kText, false, 3, 1}, {kInteger, false, 50}};
  const JoinSpec cross{JoinKind::kInner, {}, {kValue}, std::nullopt};
  for (const auto& [live, slots] : {std::pair<size_t, size_t>{3, 64}, {100, 200 * 200}}) {
    const Rows rows = RandomTable(random, shapes, live);
    const Relation side = CompactTo(context, ToRelation(*this, random, shapes, rows, true), 200);
    const Relation joined = Join(context, side, side, parameters, cross);
    EXPECT_EQ(joined.slots(), slots);
    EXPECT_TRUE(Sorted(LiveRows(joined)) == Reference(rows, rows, cross));
  }
}

TEST_P(Joins, ThatAreLookupsKeepTheLeftSlotsAndRevealNothing) {
  const Shapes shapes = RandomShapes(500);
  const Relation left = Secret(shapes, RandomTable(random, shapes, 300), {{2}});
  const JoinSpec spec{JoinKind::kLeft, {{0, 0}}, {1}, std::nullopt, true, LookupMethod::kMerge};
  const Relation right = Secret(shapes, OnePerKey(RandomTable(random, shapes, 300), spec));
  const Relation joined = Join(context, left, right, parameters, spec);
  EXPECT_EQ(joined.slots(), left.slots());
  EXPECT_EQ(joined.order.size(), 1U);
  EXPECT_TRUE(host.trace.empty());
}

TEST_P(Joins, FaultOnAKeyThatIsNotUniqueAfterAll) {
  const Shapes shapes = {{kInteger, false, 0}};
  const Rows twins = {{Exact{1}}, {Exact{2}}, {Exact{2}}};
  for (const LookupMethod method : {LookupMethod::kAllPairs, LookupMethod::kMerge}) {
    for (const auto& keys : {std::vector<JoinKey>{}, std::vector<JoinKey>{{0, 0}}}) {
      for (const auto& order : {std::vector<SortKey>{}, std::vector<SortKey>{{0}}}) {
        Context own(machine);
        Join(own, Secret(shapes, twins), Secret(shapes, twins, order), parameters,
             {JoinKind::kInner, keys, {0}, std::nullopt, true, method});
        EXPECT_EQ(Unmarked(own.faults().secret_bits()), 1U << static_cast<int>(Fault::kFalseKey));
      }
    }
  }
}

TEST_P(Joins, RefuseKeysThatCannotBeCompared) {
  const Relation rows = Secret(RandomShapes(5), {});
  EXPECT_THROW(Join(context, rows, rows, parameters, {JoinKind::kSemi, {{0, 1}}, {}, {}}), Error);
  EXPECT_THROW(Join(context, rows, rows, parameters, {JoinKind::kFull, {{3, 0}}, {}, {}}), Error);
}

}  // namespace
}  // namespace tacit
