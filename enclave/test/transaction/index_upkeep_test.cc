// How the engine's own writes reach a table's tree.
#include "transaction/integer_tables.h"

namespace tacit {
namespace {

// Counts the accesses to ORAMs.
class IndexUpkeepTest : public testing::Test, public IntegerTables, public MemoryHost {
 protected:
  IndexUpkeepTest() {
    db->machine.leaf_witness = this;
    Alteration indexed;
    indexed.options.emplace().storage = Storage::kIndexed;
    Alter(id, indexed);
    Insert(id, {{1, 10}, {2, 20}});
    Settle();
  }

  void Observe(Reason /*reason*/, int /*step*/, uint64_t /*leaf*/) override { ++accesses; }

  // Gives the accesses that were left until after the last commit's reply.
  size_t Settle() {
    accesses = 0;
    Context afterwards(db->machine);
    db->database.indexes().Settle(afterwards);
    return accesses;
  }

  const TableId id = Create();
  size_t accesses = 0;
};

// So small a tree has one level.
TEST_F(IndexUpkeepTest, OnlyAnUpdateThatKeepsItsKeyTakesOneAccessALevel) {
  ASSERT_EQ(Update(id, {{1, 10}}, {{1, 11}}, 1), 0U);
  EXPECT_EQ(Settle(), 1U);
  ASSERT_EQ(Insert(id, {{3, 30}}), 0U);
  EXPECT_EQ(Settle(), 2U);
  ASSERT_EQ(Delete(id, 2), 0U);
  EXPECT_EQ(Settle(), 2U);
  // A tombstone, and then the row.
  ASSERT_EQ(Update(id, {{3, 30}}, {{4, 30}}, 0), 0U);
  EXPECT_EQ(Settle(), 4U);
}

TEST_F(IndexUpkeepTest, AnInsertAndAnUpdateInOneTransactionBothReachTheTree) {
  Commit([&](Context& context, Transaction& own) {
    own.Insert(context, id, RelationOf({{3, 30}}), false);
    Relation rows = RelationOf({{1, 10}});
    rows.columns.push_back(RelationOf({{1, 11}}).columns[1]);
    own.Update(context, id, rows, {1});
  });

  EXPECT_EQ(Settle(), 4U);
}

}  // namespace
}  // namespace tacit
