// Transactions that overlap.

#include <future>
#include <set>

#include "transaction/notes_database.h"

namespace tacit {
namespace {

class IsolationTest : public testing::Test {
 protected:
  IsolationTest() {
    db.Open();
    db.CreateTable();
    other = db.CreateTable();
    first = db.Begin();
    second = db.Begin();
  }

  MemoryHost host;
  NotesDatabase db{host};
  TableId other;
  std::unique_ptr<Transaction> first;
  std::unique_ptr<Transaction> second;
};

TEST_F(IsolationTest, AReaderKeepsItsSnapshotAndDoesNotWait) {
  db.Insert(*first, Book(1, 2));
  EXPECT_EQ(db.Read(*second), NoteRows{});
  db.Commit(*first);
  EXPECT_EQ(db.Read(*second), NoteRows{});
  EXPECT_EQ(StateOf([&] { db.Commit(*second); }), kNoError);
  EXPECT_EQ(db.Read(), Book(1, 2));
}

TEST_F(IsolationTest, AWriterThatHasReadNothingQueuesAndThenSeesTheCommit) {
  db.Insert(*first, Book(1, 1));
  auto faults = std::async(std::launch::async, [&] { return db.Insert(*second, Book(1, 1)); });
  db.Commit(*first);
  first.reset();
  EXPECT_EQ(faults.get(), Bit(Fault::kDuplicateKey));
}

TEST_F(IsolationTest, AWriterWhoseReadIsOutOfDateIsAborted) {
  db.Read(*first);
  db.Insert(Book(1, 1));
  EXPECT_EQ(StateOf([&] { db.Insert(*first, Book(2, 1)); }), "40001");
}

TEST_F(IsolationTest, WriteSkewIsRefusedAtCommit) {
  db.Read(*first, other);
  db.Read(*second, kNotes);
  db.Insert(*first, Book(1, 1), kNotes);
  db.Insert(*second, Book(1, 1), other);
  db.Commit(*first);
  EXPECT_EQ(StateOf([&] { db.Commit(*second); }), "40001");
  EXPECT_EQ(db.Read(other), NoteRows{});
}

TEST_F(IsolationTest, NeitherVacuumNorANewTableIsAConflict) {
  db.Insert(Book(1, 3));
  first = db.Begin();
  db.Read(*first);
  db.Insert(*first, Book(2, 1), other);
  db.Vacuum();
  const TableId third = db.CreateTable();
  db.Commit(*first);
  EXPECT_EQ(db.Read(other), Book(2, 1));
  EXPECT_EQ(db.Read(third), NoteRows{});
}

TEST_F(IsolationTest, OneOfTwoDeadlockedWritersGivesWay) {
  first->Lock(kNotes);
  second->Lock(other);
  const auto cross = [](std::unique_ptr<Transaction> transaction, TableId id) {
    return std::async(std::launch::async, [id, owned = std::move(transaction)]() mutable {
      std::string state = StateOf([&] { owned->Lock(id); });
      owned.reset();
      return state;
    });
  };
  auto one = cross(std::move(first), other);
  auto two = cross(std::move(second), kNotes);
  EXPECT_EQ((std::set{one.get(), two.get()}), (std::set<std::string>{kNoError, "40P01"}));
}

TEST_F(IsolationTest, CancelEndsAWaitAndGivesUpItsPlace) {
  first->Lock(kNotes);
  auto state =
      std::async(std::launch::async, [&] { return StateOf([&] { second->Lock(kNotes); }); });
  db.canceled = true;
  db.database.locks().Wake();
  EXPECT_EQ(state.get(), "57014");
  first.reset();
  EXPECT_EQ(db.Insert(Book(1, 1)), 0U);
}

TEST_F(IsolationTest, RolledBackDdlLeavesNothingAndItsVersionNeverReturns) {
  const uint64_t before = first->schema_version();
  Context context(db.machine);
  db.Insert(*first, Book(1, 1), db.CreateTable(*first));
  const uint64_t abandoned = first->schema_version();
  first->DropTables(context, {kNotes});
  EXPECT_EQ(first->TableIds(), (std::vector{other, other + 1}));
  first.reset();
  EXPECT_EQ(db.Begin()->TableIds(), (std::vector{kNotes, other}));
  EXPECT_EQ(db.Begin()->schema_version(), before);
  db.CreateTable();
  EXPECT_EQ((std::set{before, abandoned, db.Begin()->schema_version()}).size(), 3U);
}

TEST_F(IsolationTest, RacingReadThenWriteTransactionsActAsIfInTurn) {
  constexpr size_t kThreads = 4;
  const size_t each = Trials(50);
  const auto append_next_pages = [&] {
    for (size_t done = 0; done < each;) {
      const std::string state = StateOf([&] {
        const auto transaction = db.Begin();
        EXPECT_EQ(db.Insert(*transaction, {Book(1, db.Read(*transaction).size() + 1).back()}), 0U);
        db.Commit(*transaction);
        ++done;
      });
      ASSERT_TRUE(state == kNoError || state == "40001") << state;
    }
  };
  std::vector<std::future<void>> threads(kThreads);
  for (auto& thread : threads) thread = std::async(std::launch::async, append_next_pages);
  threads.clear();
  EXPECT_EQ(db.Read(), Book(1, kThreads * each));
}

}  // namespace
}  // namespace tacit
