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

  // Of the second column, through the tree alone.
  Cell ValueAt(int32_t key) {
    Context context(db->machine);
    KeyProbe probe{{0}, SelectColumns(RelationOf({{key}}), {0}), Wanted::kAll};
    probe.paths.scan = false;
    const Relation row = db->Begin()->Find(context, id, probe, {1});
    if (WordsOf(row.live).at(0) == 0) return kNull;
    return WordsOf(row.columns[0].words[0]).at(0);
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

  EXPECT_EQ((std::vector{ValueAt(1), ValueAt(2), ValueAt(3), ValueAt(4)}),
            (std::vector<Cell>{11, kNull, kNull, 30}));
}

TEST_F(IndexUpkeepTest, ATreeThatIsBehindTakesAnInsertBeforeTheUpdateOfItsRow) {
  Context context(db->machine);
  const Table old = db->Begin()->table(id);
  TableTrees behind(context, old, {old.key});
  Insert(id, {{3, 30}});
  const auto own = db->Begin();
  Relation rows = RelationOf({{3, 30}});
  rows.columns.push_back(RelationOf({{3, 31}}).columns[1]);
  own->Update(context, id, rows, {1});

  accesses = 0;
  behind.Advance(context, History::Of(own->table(id)));
  behind.Settle(context);

  EXPECT_EQ(accesses, 2U + 1U);
}

TEST_F(IndexUpkeepTest, AnInsertAndAnUpdateInOneTransactionBothReachTheTree) {
  Commit([&](Context& context, Transaction& own) {
    own.Insert(context, id, RelationOf({{3, 30}}), false);
    Relation rows = RelationOf({{1, 10}});
    rows.columns.push_back(RelationOf({{1, 11}}).columns[1]);
    own.Update(context, id, rows, {1});
  });

  EXPECT_EQ(Settle(), 4U);
  EXPECT_EQ((std::vector{ValueAt(1), ValueAt(3)}), (std::vector<Cell>{11, 30}));
}

}  // namespace
}  // namespace tacit
