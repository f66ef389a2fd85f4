#include <algorithm>
#include <set>

#include "operators/compact.h"
#include "operators/groups.h"
#include "operators/select.h"
#include "operators/sort.h"
#include "operators/tables.h"
#include "operators/top_rows.h"
#include "operators/union.h"

namespace tacit {
namespace {

class Order : public OperatorTest {
 protected:
  std::vector<SortKey> RandomKeys() {
    std::vector<SortKey> keys(1 + random.Below(3));
    for (SortKey& key : keys) key = {random.Below(shapes.size()), random.OneIn(2), random.OneIn(2)};
    return keys;
  }

  static bool IsSorted(const Rows& rows, const std::vector<SortKey>& keys) {
    return std::is_sorted(rows.begin(), rows.end(),
                          [&](const Row& a, const Row& b) { return Precedes(a, b, keys); });
  }

  static std::vector<size_t> Sizes() {
    if (RUNNING_ON_VALGRIND) return {0, 100, kChunkRows};
    return {0, 1, 2, 5, 40, 64, 100, 333, 1000, 2 * kChunkRows + 9};
  }

  const Shapes shapes = {{kInteger, false, 5},
                         {kBigint, true, 9},
                         {kText, true, 30},
                         {kDouble, false, 50},
                         {kWideDecimal, true, 1000}};
};
TACIT_ON_EVERY_SETUP(Order);

TEST_P(Order, SortPutsAnyTypesInAnyDirection) {
  for (const size_t count : Sizes()) {
    const Rows rows = RandomTable(random, shapes, count);
    const std::vector<SortKey> keys = RandomKeys();
    const Relation input = Secret(shapes, rows);
    const Relation sorted = Sort(context, input, keys);
    EXPECT_EQ(sorted.slots(), input.slots());
    EXPECT_TRUE(IsSorted(LiveRows(sorted), keys));
    EXPECT_TRUE(Sorted(LiveRows(sorted)) == Sorted(rows)) << count;
  }
}

TEST_P(Order, TopRowsAreTheStartOfAStableSort) {
  for (const size_t count : Sizes()) {
    const std::vector<SortKey> keys = RandomKeys();
    const Relation input = Secret(shapes, RandomTable(random, shapes, count));
    Rows sorted = LiveRows(input);
    std::stable_sort(sorted.begin(), sorted.end(),
                     [&](const Row& a, const Row& b) { return Precedes(a, b, keys); });
    for (const size_t wanted : {1, 300, 5000}) {
      Rows expected = sorted;
      expected.resize(std::min(wanted, count));
      EXPECT_TRUE(LiveRows(Limit(context, TopRows(context, input, keys, wanted), 0, wanted)) ==
                  expected)
          << wanted << " of " << count;
    }
  }
}

TEST_P(Order, SortCarriesMoreNullableColumnsThanAWordHasBits) {
  const Shapes wide(70, {kInteger, true, 100});
  const Rows rows = RandomTable(random, wide, 90);
  EXPECT_TRUE(Sorted(LiveRows(Sort(context, Secret(wide, rows), {{3}}))) == Sorted(rows));
}

TEST_P(Order, SortLeavesRowsThatAreKnownToBeInOrder) {
  const Relation input = Secret(shapes, RandomTable(random, shapes, 50), {{1}, {0, true}});
  EXPECT_EQ(&Sort(context, input, {{1}}).live.page(0), &input.live.page(0));
  EXPECT_NE(&Sort(context, input, {{1, false, true}}).live.page(0), &input.live.page(0));
}

TEST_P(Order, UnionsKeepBothInputsWhateverTheirWidths) {
  Shapes others = shapes;
  others[0].nullable = true;
  others[2].text_words = 5;
  for (const size_t count : Sizes()) {
    const std::vector<SortKey> keys = RandomKeys();
    const Relation first = Secret(shapes, RandomTable(random, shapes, count), keys);
    const Relation second = Secret(others, RandomTable(random, others, random.Below(count + 2)));
    Rows both = LiveRows(first);
    for (const Row& row : LiveRows(second)) both.push_back(row);
    EXPECT_TRUE(LiveRows(Union(context, {first, second})) == both);
    const Rows merged = LiveRows(MergeUnion(context, first, second, keys));
    EXPECT_TRUE(IsSorted(merged, keys));
    EXPECT_TRUE(Sorted(merged) == Sorted(both)) << count;
  }
}

TEST_P(Order, LimitTakesAWindowOfTheLiveRows) {
  for (const size_t count : Sizes()) {
    const Relation input = Secret(shapes, RandomTable(random, shapes, count), RandomKeys());
    const size_t offset = random.OneIn(2) ? 0 : random.Below(count + 3);
    const size_t limit = random.Below(count + 3);
    Rows rows = LiveRows(input);
    rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(std::min(offset, count)));
    EXPECT_TRUE(LiveRows(Limit(context, input, offset, std::nullopt)) == rows);
    rows.resize(std::min(limit, rows.size()));
    const Relation window = Limit(context, input, offset, limit);
    EXPECT_TRUE(LiveRows(window) == rows);
    EXPECT_LE(window.slots(), limit);
  }
}

TEST_P(Order, CompactRevealsOnlyTheRoundedCount) {
  const Rows rows = RandomTable(random, shapes, 1000);
  context.set_step(4);
  const Relation compact = Select(context, ToRelation(*this, random, shapes, rows, true));
  EXPECT_TRUE(LiveRows(compact) == rows);
  EXPECT_EQ(compact.slots(), 1024U);
  EXPECT_EQ(host.trace, std::vector<std::string>{"reveal 0 4 1024"});
}

TEST_P(Order, GroupsBeginAndEndWhereTheKeysChange) {
  for (const size_t count : Sizes()) {
    const Relation input =
        Secret(shapes, RandomTable(random, shapes, count), {{2, true, true}, {0}, {3}});
    const Rows rows = LiveRows(input);
    Rows firsts;
    Rows lasts;
    for (size_t i = 0; i < count; ++i) {
      const Row key = Pick(rows[i], {0, 2});
      if (i == 0 || key != Pick(rows[i - 1], {0, 2})) firsts.push_back(rows[i]);
      if (i + 1 == count || key != Pick(rows[i + 1], {0, 2})) lasts.push_back(rows[i]);
    }
    EXPECT_TRUE(LiveRows({input.columns, FirstOfEachGroup(context, input, {0, 2}), false, {}}) ==
                firsts);
    EXPECT_TRUE(LiveRows({input.columns, LastOfEachGroup(context, input, {0, 2}), false, {}}) ==
                lasts);
  }
}

TEST_P(Order, DuplicatesAreFoundAmongLiveRowsOnly) {
  Rows rows;
  for (Exact key = 0; key < 300; ++key) rows.push_back({key * 7 % 300});
  const Shapes key = {{kInteger, false, 0}};
  EXPECT_EQ(
      Unmarked(HasDuplicates(context, ToRelation(*this, random, key, rows, true), {0}).mask()), 0U);
  rows.push_back(rows[123]);
  EXPECT_NE(
      Unmarked(HasDuplicates(context, ToRelation(*this, random, key, rows, true), {0}).mask()), 0U);
}

}  // namespace
}  // namespace tacit
