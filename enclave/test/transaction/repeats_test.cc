#include "transaction/repeats.h"

#include <algorithm>
#include <random>

#include "operators/keys.h"
#include "transaction/integer_tables.h"

namespace tacit {
namespace {

class RepeatsTest : public testing::Test, public IntegerTables {
 protected:
  // Each column is a key.
  std::vector<Relation> KeysOf(const Rows& rows, const std::vector<Word>& live, size_t count) {
    const Relation all = OnlyWhere(RelationOf(rows), SecretPlane(live));
    std::vector<Relation> keys;
    for (const size_t column : ColumnRange(0, count)) keys.push_back(SelectColumns(all, {column}));
    return keys;
  }

  Context context{db->machine};
};

// Inserts the rows one at a time.
std::vector<Word> KeptInTurn(const Rows& rows, std::vector<Word> live, size_t keys) {
  for (size_t row = 0; row < rows.size(); ++row) {
    for (size_t earlier = 0; earlier < row; ++earlier) {
      for (size_t key = 0; key < keys; ++key) {
        if (live[earlier] != 0 && rows[row][key] && rows[row][key] == rows[earlier][key]) {
          live[row] = 0;
        }
      }
    }
  }
  return live;
}

TEST_F(RepeatsTest, RowsAreKeptAsIfInsertedOneAtATime) {
  std::mt19937 random(1);
  for (const size_t size : {1, 2, 3, 20, 300}) {
    Rows rows(size);
    std::vector<Word> live(size);
    for (size_t row = 0; row < size; ++row) {
      live[row] = random() % 8 == 0 ? 0 : kAllOnes;
      for (Cell& cell : rows[row]) {
        cell =
            random() % 8 == 0 ? kNull : Cell(static_cast<int32_t>(random() % (1 + size / 2)) - 1);
      }
    }
    for (const size_t keys : {1, 2, 3}) {
      EXPECT_EQ(WordsOf(FirstComers(context, KeysOf(rows, live, keys))),
                KeptInTurn(rows, live, keys));
    }
    std::vector<Word> last = WordsOf(LastOfEachKey(context, KeysOf(rows, live, 1).front()));
    std::reverse(last.begin(), last.end());
    EXPECT_EQ(last, KeptInTurn({rows.rbegin(), rows.rend()}, {live.rbegin(), live.rend()}, 1));
  }
  EXPECT_EQ(Unmarked(context.faults().secret_bits()), 0U);
}

TEST_F(RepeatsTest, AChainTooLongToSettleIsAFault) {
  const auto faults_of_chain = [&](int32_t length) {
    Rows rows;
    for (int32_t row = 0; row < length; ++row) rows.push_back({row / 2, (row + 1) / 2});
    FirstComers(context, KeysOf(rows, std::vector<Word>(rows.size(), kAllOnes), 2));
    return Unmarked(context.faults().secret_bits());
  };
  EXPECT_EQ(faults_of_chain(33), 0U);
  EXPECT_EQ(faults_of_chain(34), Word{1} << static_cast<int>(Fault::kConflictChain));
}

}  // namespace
}  // namespace tacit
