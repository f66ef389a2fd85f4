// Under valgrind these show that building and decoding branch on nothing but a dictionary's size,
// and a search on nothing but what it exposes.

#include "storage/dictionary.h"

#include <algorithm>
#include <iterator>

#include "expressions/expr.h"
#include "operators/tables.h"
#include "plain/decode.h"
#include "plain/search.h"
#include "support/state_of.h"

namespace tacit {
namespace {

using plain::Sought;

constexpr Word kBucket = 5;

class Dictionaries : public OperatorTest {
 protected:
  // Its rows are numbered by its key, and its second column is encoded.
  Table Encoded(const ColumnShape& shape, Rows& rows, Encoding encoding) {
    for (size_t i = 0; i < rows.size(); ++i) rows[i].insert(rows[i].begin(), Exact(i));
    Table table;
    table.key = {0};
    table.base.rows = Secret({{kInteger, false, 0}, shape}, rows, {{0}});
    table.columns = LayoutOf(table.base.rows).columns;
    table.columns[1].encoding = encoding;
    table.base.dictionaries[1] = std::make_shared<const Dictionary>(
        BuildDictionary(context, SelectColumns(table.base.rows, {1}), encoding));
    table.base.rows.columns[1] = {shape.type, {}, {}};
    return table;
  }

  Rows Found(const Table& table, const plain::SearchShape& search, const ColumnShape& shape,
             const Row& values) {
    const Relation row = ToRelation(*this, random, Shapes(values.size(), shape), {values}, false);
    return LiveRows(plain::Search(context, table, search, row, {0, 1}));
  }

  template <typename Matches>
  static Rows Where(const Rows& rows, Matches matches) {
    Rows kept;
    std::copy_if(rows.begin(), rows.end(), std::back_inserter(kept),
                 [&](const Row& row) { return !IsNull(row[1]) && matches(row[1]); });
    return kept;
  }

  ColumnShape AnyShape(size_t rows) {
    const std::vector<Type> types = {kInteger, kBigint, kWideDecimal, kDouble, kText};
    return {types[random.Below(types.size())], random.OneIn(2), 1 + random.Below(rows + 1)};
  }

  static bool IsWithin(const Value& value, const Value& bound, RangeEnd end, bool is_lower) {
    if (end == RangeEnd::kOpen) return true;
    if (IsNull(bound)) return false;
    return value == bound ? end == RangeEnd::kInclusive : (bound < value) == is_lower;
  }
};
INSTANTIATE_TEST_SUITE_P(, Dictionaries,
                         testing::Values(MachineSetup{SupportedIsas().back(), true}),
                         testing::PrintToStringParamName());

TEST_P(Dictionaries, EveryKindDecodesToItsColumn) {
  const size_t most = RUNNING_ON_VALGRIND ? 300 : 3 * kChunkRows + 5;
  for (uint32_t kind = 1; kind <= Encoding::kKinds; ++kind) {
    for (const size_t count : {size_t{1}, size_t{2}, size_t{65}, most}) {
      const ColumnShape shape = AnyShape(count);
      Rows rows = RandomTable(random, {shape}, count);
      const Table table = Encoded(shape, rows, {kind, kBucket});
      EXPECT_TRUE(LiveRows(ColumnsOf(context, table.base, {0, 1})) == rows)
          << "ED" << kind << ", " << count << " rows";
    }
  }
}

TEST_P(Dictionaries, DeadRowsLeaveNoEntry) {
  const Relation dead{{IntegerColumn(SecretPlane({7, 8, 9}))}, SecretPlane({0, 0, 0}), false, {}};
  for (uint32_t kind = 1; kind <= Encoding::kKinds; ++kind) {
    const Dictionary dictionary = BuildDictionary(context, dead, {kind, kBucket});
    EXPECT_EQ(WordsOf(dictionary.values().words[0]), std::vector<Word>{0}) << "ED" << kind;
  }
}

TEST_P(Dictionaries, ASearchFindsJustTheRowsThatMatch) {
  for (uint32_t kind = 1; kind <= Encoding::kKinds; ++kind) {
    for (size_t trial = 0; trial < Trials(12); ++trial) {
      const size_t count = trial == 1 ? 2 * kChunkRows + 9 : 1 + random.Below(300);
      const ColumnShape shape = AnyShape(count);
      Rows rows = RandomTable(random, {shape}, count);
      const Table table = Encoded(shape, rows, {kind, kBucket});
      const ColumnShape sought{shape.type, true, shape.variety + 2};
      for (size_t search = 0; search < 9; ++search) {
        const Row values = RandomTable(random, Shapes(3, sought), 1).front();
        const auto lower = static_cast<RangeEnd>(search % 3);
        const auto upper = static_cast<RangeEnd>(search / 3);
        Row ends;
        if (lower != RangeEnd::kOpen) ends.push_back(values[0]);
        if (upper != RangeEnd::kOpen) ends.push_back(values[1]);
        const auto matches = [&](const Value& value) {
          return ends.empty() ? std::count(values.begin(), values.end(), value) > 0
                              : IsWithin(value, values[0], lower, true) &&
                                    IsWithin(value, values[1], upper, false);
        };
        EXPECT_TRUE(Found(table, {1, ends.empty() ? Sought::kAnyOf : Sought::kRange, lower, upper},
                          sought, ends.empty() ? values : ends) == Where(rows, matches))
            << "ED" << kind << ", trial " << trial << ", search " << search;
      }
    }
  }
}

TEST_P(Dictionaries, APatternFindsTheTextsThatStartAsItDoes) {
  const ColumnShape shape{kText, true, 0};
  for (uint32_t kind = 1; kind <= Encoding::kKinds; ++kind) {
    Rows rows{{"ab"}, {"b"}, {kNull}, {"abcdefgh"}, {""}, {"ab\xC3\xA9"}, {"a"}, {"ac"}, {"ab"}};
    const Table table = Encoded(shape, rows, {kind, kBucket});
    const auto starting = [&](const std::string& prefix) {
      return Where(rows, [&](const Value& text) {
        return std::get<std::string>(text).compare(0, prefix.size(), prefix) == 0;
      });
    };
    const auto like = [&](const char* pattern) {
      return Found(table, {1, Sought::kPattern}, {kText, false, 0, 3}, {pattern});
    };
    EXPECT_TRUE(like("ab%") == starting("ab")) << "ED" << kind;
    EXPECT_TRUE(like("a_c%") == starting("a"));
    EXPECT_TRUE(like("abcde\\%") == starting("abcde"));
    EXPECT_TRUE(like("abcdefghi%").empty());
    EXPECT_TRUE(like("%b") == rows);
  }
}

TEST_P(Dictionaries, AVectorThatNamesNoEntryIsDamage) {
  const ColumnShape shape{kInteger, false, 0};
  Rows rows;
  for (int value = 0; value < 40; ++value) rows.push_back({Exact(value)});
  Table table = Encoded(shape, rows, {3, kBucket});
  Dictionary forged = *table.base.dictionaries[1];
  for (Column& slice : forged.vector.rows.columns)
    slice.words[0] = SecretPlane({kAllOnes, kAllOnes});
  table.base.dictionaries[1] = std::make_shared<const Dictionary>(forged);
  EXPECT_EQ(StateOf([&] { plain::RowsAt(context, table.base, {1}, plain::Slots(1, 0, pool)); }),
            "XX001");
  const plain::SearchShape from{1, Sought::kRange, RangeEnd::kInclusive, RangeEnd::kOpen};
  EXPECT_EQ(StateOf([&] { Found(table, from, shape, {Exact(0)}); }), "XX001");
}

}  // namespace
}  // namespace tacit
