// Constraints, cascades and sequences, on tables of three nullable integers.

#include <algorithm>
#include <random>

#include "transaction/deferred_violation.h"
#include "transaction/integer_tables.h"
#include "transaction/references.h"

namespace tacit {
namespace {

class ConstraintTest : public testing::Test, public IntegerTables {};

TEST_F(ConstraintTest, EveryBreachRevealsTheSameOneBitAndNamesItsRule) {
  const TableId parent = Create();
  const TableId child = Create({Refers(2, parent, Action::kNoAction)}, {{{2}}, {{1}, true}});
  Alteration checked;
  checked.checks = {Below(0, 100), Below(1, 50)};
  Alter(child, checked);
  Insert(parent, {{7}});
  const Rows rows{{1, 1, 7}, {2, kNull, kNull}, {3, kNull, 7}};
  EXPECT_EQ(Insert(child, rows), 0U);

  const auto expect = [&](const Row& row, Fault fault, size_t position) {
    EXPECT_EQ(Insert(child, {row}), Bit(fault));
    EXPECT_EQ(detail, FaultDetail(child, position));
    EXPECT_EQ(reveals.size(), 1U);
    EXPECT_EQ(Revealed(Reason::kWriteFailed), Values{1});
  };
  expect({1, 2, 7}, Fault::kDuplicateKey, 0);
  expect({4, 1, 7}, Fault::kDuplicateKey, 2);
  expect({1, 50, 8}, Fault::kCheckFailed, 1);
  expect({4, 2, 8}, Fault::kMissingParent, 0);
  EXPECT_EQ(Delete(parent, 7), Bit(Fault::kStillReferenced));
  EXPECT_EQ(Update(parent, {{7}}, {{8}}, 0), Bit(Fault::kStillReferenced));
  EXPECT_EQ(Read(child), rows);
}

TEST_F(ConstraintTest, AnUpdateCannotSlipAValueIntoAColumnThatItDoesNotAssign) {
  const TableId parent = Create({}, {{{1}, true}});
  const TableId child = Create({Refers(1, parent, Action::kNoAction, 1)});
  const Rows parents{{1, 10, 0}, {2, 20, 0}};
  Insert(parent, parents);
  Insert(child, {{1, 10, 0}});
  EXPECT_EQ(Update(parent, {{2, 10, 0}}, {{2, 10, 5}}, 2), Bit(Fault::kFalseKey));
  EXPECT_EQ(Update(parent, {{1, kNull, 0}}, {{1, 30, 0}}, 1), Bit(Fault::kFalseKey));
  EXPECT_EQ(Update(parent, {parents[0], parents[0]}, {{1, 10}, {1, 30}}, 1), Bit(Fault::kFalseKey));
  EXPECT_EQ(Update(child, {{1, 99, 0}}, {{1, 99, 5}}, 2), Bit(Fault::kFalseKey));
  EXPECT_EQ(Read(parent), parents);
}

TEST_F(ConstraintTest, AnotherRowMayTakeOverAKeyUnlessThatIsRestricted) {
  const TableId parent = Create();
  const Rows rows{{1}, {2}};
  Insert(parent, rows);
  Insert(Create({Refers(1, parent, Action::kNoAction)}), {{1, 1}});
  EXPECT_EQ(Update(parent, rows, {{2}, {1}}, 0), 0U);
  Insert(Create({Refers(1, parent, Action::kNoAction, 0, Action::kRestrict)}), {{1, 1}});
  EXPECT_EQ(Update(parent, rows, {{2}, {1}}, 0), Bit(Fault::kStillReferenced));
}

TEST_F(ConstraintTest, ActionsAndDefaultsOutliveARestartAndACheckpoint) {
  const TableId top = Create();
  const TableId middle =
      Create({Refers(1, top, Action::kCascade, 0, Action::kCascade)}, {{{2}, true}});
  const TableId low =
      Create({Refers(1, middle, Action::kSetNull, 2), Refers(2, top, Action::kSetDefault)});
  Alteration more;
  more.defaults = {{2, Generated::kNo, Constant(3)}};
  more.checks = {Below(0, 9)};
  more.options = {Storage::kLinear};
  Alter(low, std::exchange(more, {}));
  Insert(top, {{1}, {2}, {3}, {4}});
  Insert(middle, {{1, 1, 10}, {2, 2, 20}, {3, 4, 40}});
  Insert(low, {{1, 10, 1}, {2, 20, 2}});

  Restart();
  EXPECT_EQ(Delete(top, 1), 0U);
  Commit([&](Context& context, Transaction& own) { own.Vacuum(context, top); });
  Restart();
  EXPECT_EQ(Delete(top, 2), 0U);
  EXPECT_EQ(Update(top, {{4}}, {{5}}, 0), 0U);
  EXPECT_EQ(Read(middle), (Rows{{3, 5, 40}}));
  EXPECT_EQ(Read(low), (Rows{{1, kNull, 3}, {2, kNull, 3}}));
  EXPECT_EQ(Insert(low, {{9}}), Bit(Fault::kCheckFailed));
  EXPECT_EQ(Insert(middle, {{4, 5, 40}}), Bit(Fault::kDuplicateKey));
  EXPECT_EQ(db->Begin()->table(low).options.storage, Storage::kLinear);
}

TEST_F(ConstraintTest, ACascadeThatFailsFarDownChangesNoTable) {
  const TableId top = Create();
  const TableId middle = Create({Refers(1, top, Action::kCascade)});
  const TableId low = Create({Refers(1, middle, Action::kRestrict)});
  Insert(top, {{1}});
  Insert(middle, {{2, 1}});
  Insert(low, {{3, 2}});
  EXPECT_EQ(Delete(top, 1), Bit(Fault::kStillReferenced));
  EXPECT_EQ(Read(top).size() + Read(middle).size(), 2U);
  EXPECT_EQ(ReachOfDelete(*db->Begin(), top), (std::set{top, middle, low}));
  EXPECT_EQ(ReachOfUpdate(*db->Begin(), middle, {2}), std::set{middle});
  EXPECT_EQ(ReachOfInsert(*db->Begin(), low), (std::set{middle, low}));
}

class TreeTest : public ConstraintTest {
 protected:
  // Rows 0 to `length` - 1, each under the one before, and then rows under none.
  TableId Chain(int32_t length, size_t slots) {
    const TableId id = db->Begin()->next_id();
    Create({Refers(1, id, Action::kCascade)});
    Rows rows(slots);
    for (int32_t i = 0; i < static_cast<int32_t>(slots); ++i) {
      rows[i] = {i, i > 0 && i < length ? Cell(i - 1) : kNull};
    }
    Insert(id, rows);
    return id;
  }

  Values RevealedByCutting(int32_t length, size_t slots) {
    const TableId id = Chain(length, slots);
    EXPECT_EQ(Delete(id, 0), 0U);
    EXPECT_EQ(Read(id).size(), slots - length);
    return Revealed(Reason::kCascadedRows);
  }
};

TEST_F(TreeTest, ASmallTreeDoesNotShowItsDepth) {
  EXPECT_EQ(RevealedByCutting(1, 100), Values{64});
  EXPECT_EQ(RevealedByCutting(60, 100), Values{64});
}

TEST_F(TreeTest, ALargeTreeShowsItsDepthInFoursUpToSixteen) {
  constexpr size_t kSlots = kSmallTreeSlots + 1;
  const Values shallow{64, 64, 64, 64, 0};
  EXPECT_EQ(RevealedByCutting(4, kSlots), shallow);
  if (RUNNING_ON_VALGRIND) return;
  EXPECT_EQ(RevealedByCutting(1, kSlots), shallow);
  EXPECT_EQ(RevealedByCutting(5, kSlots).size(), 2 * shallow.size());
  EXPECT_EQ(RevealedByCutting(17, kSlots), RevealedByCutting(70, kSlots));
  EXPECT_EQ(RevealedByCutting(kSlots, kSlots).size(), 4 * shallow.size() + 1);
}

TEST_F(TreeTest, TwoReferencesToItselfCascadeAsAPlainSearchDoes) {
  std::mt19937 random(4);
  constexpr int32_t kRows = 40;
  const auto any_row = [&] { return random() % 3 == 0 ? kNull : Cell(random() % kRows); };
  for (size_t trial = 0; trial < Trials(19); ++trial) {
    const TableId id = db->Begin()->next_id();
    Create({Refers(1, id, Action::kCascade), Refers(2, id, Action::kCascade)});
    Rows rows(kRows);
    for (int32_t i = 0; i < kRows; ++i) rows[i] = {i, any_row(), any_row()};
    Insert(id, rows);

    std::set<Cell> gone{0};
    const auto goes = [&](const Row& row) {
      return gone.count(row[0]) + gone.count(row[1]) + gone.count(row[2]) > 0;
    };
    for (int32_t pass = 0; pass < kRows; ++pass) {
      for (const Row& row : rows) gone.insert(goes(row) ? row[0] : 0);
    }
    rows.erase(std::remove_if(rows.begin(), rows.end(), goes), rows.end());
    EXPECT_EQ(Delete(id, 0), 0U);
    EXPECT_EQ(Read(id), rows);
  }
}

TEST_F(ConstraintTest, KeysThatWouldTradePlacesForEverAreRefused) {
  const TableId id = Create();
  const Rows rows{{1}, {2}};
  Insert(id, rows);
  Alteration cycle;
  cycle.foreign_keys = {Refers(0, id, Action::kNoAction, 0, Action::kCascade)};
  Alter(id, cycle);
  EXPECT_EQ(StateOf([&] { Update(id, rows, {{2}, {1}}, 0); }), "54001");
}

TEST_F(ConstraintTest, ANewConstraintIsTestedOnTheRowsThatAreThere) {
  const TableId parent = Create();
  const TableId id = Create();
  Insert(id, {{1, 5, kNull}, {2, 5, kNull}});
  const uint64_t version = db->Begin()->schema_version();
  Alteration unique, check, foreign;
  unique.indexes = {{{1}, true}};
  check.checks = {Below(0, 2)};
  foreign.foreign_keys = {Refers(1, parent, Action::kNoAction)};
  EXPECT_EQ(Alter(id, unique), Bit(Fault::kDuplicateKey));
  EXPECT_EQ(Alter(id, check), Bit(Fault::kCheckFailed));
  EXPECT_EQ(Alter(id, foreign), Bit(Fault::kMissingParent));
  EXPECT_EQ(db->Begin()->schema_version(), version);
  unique.indexes = {{{1, 2}, true}};
  EXPECT_EQ(Alter(id, unique), 0U);
  EXPECT_NE(db->Begin()->schema_version(), version);
}

TEST_F(ConstraintTest, NoChangeLeavesAForeignKeyWithoutItsKey) {
  const TableId parent = Create({}, {{{1}, true}});
  const TableId child = Create({Refers(1, parent, Action::kNoAction, 1)});
  SchemaChange drop;
  drop.dropped_tables = {parent};
  Alteration unindex, to_no_key, to_no_column;
  unindex.dropped_indexes = {0};
  to_no_key.foreign_keys = {Refers(1, parent, Action::kNoAction, 2)};
  to_no_column.foreign_keys = {Refers(3, parent, Action::kNoAction)};
  EXPECT_EQ(StateOf([&] { Change(drop); }), "2BP01");
  EXPECT_EQ(StateOf([&] { Alter(parent, unindex); }), "2BP01");
  EXPECT_EQ(StateOf([&] { Alter(child, to_no_key); }), "2BP01");
  EXPECT_EQ(StateOf([&] { Alter(child, to_no_column); }), "08P01");
  drop.dropped_tables.push_back(child);
  EXPECT_EQ(StateOf([&] { Change(drop); }), kNoError);
}

TEST_F(ConstraintTest, ABulkLoadMeetsEveryKeyBeforeItCommits) {
  const auto numbered = [](size_t count) {
    Rows rows(count);
    for (int32_t i = 0; i < static_cast<int32_t>(count); ++i) rows[i] = {i, i, i};
    return rows;
  };
  const TableId parent = Create();
  Insert(parent, numbered(kBulkTableSlots + 1));
  const TableId child = Create({Refers(1, parent, Action::kNoAction)}, {{{2}, true}});
  Insert(child, {{-1, kNull, -1}});
  const auto late_faults = [&](const Row& last) -> Word {
    Rows batch = numbered(kBulkBatchSlots);
    batch.back() = last;
    try {
      return Commit([&](Context& context, Transaction& own) {
        own.Insert(context, child, RelationOf(batch), true);
        EXPECT_EQ(Unmarked(context.faults().secret_bits()), 0U);
      });
    } catch (const DeferredViolation& violation) {
      return Unmarked(violation.secret_outcome().front());
    }
  };
  EXPECT_EQ(late_faults({-2, -2, -2}), Bit(Fault::kMissingParent));
  EXPECT_EQ(late_faults({-2, 0, -1}), Bit(Fault::kDuplicateKey));
  EXPECT_EQ(late_faults({-2, 0, -2}), 0U);
  EXPECT_EQ(Read(child).size(), 1 + kBulkBatchSlots);
}

class SequenceTest : public ConstraintTest {
 protected:
  static constexpr TableId kSequence = kFirstTableId;

  SequenceTest() {
    SchemaChange change;
    change.new_sequences = {
        std::make_shared<Sequence>(Marked(Name()), Marked(SequenceOptions{1, 1, 1, 9999, 0}), 0)};
    Change(change);
  }

  uint64_t Next(Transaction& transaction, Counters::Shown shown) {
    Context context(db->machine);
    uint64_t value = 0;
    transaction.DrawFrom(context, kSequence, 1, shown, [&](SequencePosition& position) {
      Advance(transaction.sequence(kSequence)->options, !SecretBool(), position);
      value = position.value;
    });
    return Unmarked(value);
  }

  uint64_t Next() { return Next(*db->Begin(), Counters::Shown::kAtOnce); }
};

TEST_F(SequenceTest, AValueThatWasShownNeverComesAgainThoughNothingCommitted) {
  uint64_t last = 0;
  for (const size_t draws : {1, 32, 33, 34, 100}) {
    EXPECT_GT(Next(), last);
    for (size_t i = 1; i < draws; ++i) Next();
    last = Next();
    Restart();
  }
}

TEST_F(SequenceTest, AMarkThatWaitsForItsCommitLeavesNoGapAndNeverGoesBack) {
  auto early = db->Begin();
  auto late = db->Begin();
  EXPECT_EQ(Next(*early, Counters::Shown::kAfterCommit), 1U);
  EXPECT_EQ(Next(*late, Counters::Shown::kAfterCommit), 2U);
  db->Commit(*late);
  db->Commit(*early);
  early.reset();
  late.reset();
  const TableId id = Create();
  Insert(id, {{1}});
  Commit([&](Context& context, Transaction& own) { own.Vacuum(context, id); });
  Restart();
  EXPECT_EQ(Next(), 3U);
}

}  // namespace
}  // namespace tacit
