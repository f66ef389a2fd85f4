// Group commit, and the history that commits leave.

#include <condition_variable>
#include <future>

#include "transaction/notes_database.h"

namespace tacit {
namespace {

// Its syncs can be held up, and then let through or failed.
class GatedHost : public MemoryHost {
 public:
  void Sync(FileId /*file*/) override {
    std::unique_lock lock(mutex_);
    ++syncs;
    holding_ = shut_;
    changed_.notify_all();
    changed_.wait(lock, [&] { return !shut_; });
    if (failure_ != nullptr) throw Error(std::exchange(failure_, nullptr), "The disk failed");
  }

  void Shut() {
    const std::lock_guard lock(mutex_);
    shut_ = true;
    syncs = 0;
  }

  void AwaitHeldSync() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return holding_; });
  }

  // The next sync to end fails with the SQLSTATE, if there is one.
  void Open(const char* failure = nullptr) {
    const std::lock_guard lock(mutex_);
    shut_ = holding_ = false;
    failure_ = failure;
    changed_.notify_all();
  }

  size_t syncs = 0;

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool shut_ = false;
  bool holding_ = false;
  const char* failure_ = nullptr;
};

class CommitTest : public testing::Test {
 protected:
  CommitTest() {
    db.Open();
    db.CreateTable();
    other = db.CreateTable();
  }

  std::unique_ptr<Transaction> BeginStatement() {
    return std::make_unique<Transaction>(db.database, db.canceled,
                                         Transaction::Span::kSingleStatement);
  }

  // Autocommit inserts into one table. The first is held in its sync, and the rest behind it.
  void StartWriters(size_t count) {
    const uint64_t before = db.database.newest()->head.sequence;
    host.Shut();
    for (const Note& note : Book(1, count)) {
      writers.push_back(std::async(std::launch::async, [this, note] {
        return StateOf([&] {
          const auto statement = BeginStatement();
          EXPECT_EQ(db.Insert(*statement, {note}), 0U);
          db.Commit(*statement);
        });
      }));
      host.AwaitHeldSync();
    }
    while (db.database.newest()->head.sequence < before + count) std::this_thread::yield();
  }

  static NoteRows NotesIn(const MemoryHost::Files& files) {
    MemoryHost copy;
    copy.files = files;
    NotesDatabase restarted(copy);
    restarted.Open(false);
    return restarted.Read();
  }

  static std::string OpenHavingSeen(const MemoryHost::Files& files, const CommitId& seen) {
    MemoryHost copy;
    copy.files = files;
    NotesDatabase restarted(copy);
    Context context(restarted.machine);
    std::string state =
        StateOf([&] { restarted.database.Open(context, NotesDatabase::KeyOf(1), false, seen); });
    EXPECT_EQ(StateOf([&] { restarted.database.OpenUnattended(context); }),
              state == kNoError ? kNoError : "57P03");
    return state;
  }

  // After a restart and so many commits.
  static MemoryHost::Files Continued(const MemoryHost::Files& files, size_t commits) {
    MemoryHost copy;
    copy.files = files;
    NotesDatabase restarted(copy);
    restarted.Open(false);
    for (const Note& note : Book(9, commits)) restarted.Insert({note});
    return copy.files;
  }

  CommitId head() const { return db.database.latest()->head.id(); }

  GatedHost host;
  NotesDatabase db{host};
  TableId other;
  std::vector<std::future<std::string>> writers;
};

TEST_F(CommitTest, ACommitIsOneSyncOfALogThatDoesNotGrow) {
  const auto log_bytes = [&] { return host.files.lower_bound({FileKind::kLog, 0})->second.size(); };
  const size_t before = log_bytes();
  host.syncs = 0;
  db.Insert(Book(1, 1));
  EXPECT_EQ(host.syncs, 1U);
  EXPECT_EQ(log_bytes(), before);
}

TEST_F(CommitTest, WritersQueueAndShareASyncAndNothingShowsBeforeIt) {
  StartWriters(5);
  for (const auto& writer : writers) {
    EXPECT_EQ(writer.wait_for(std::chrono::milliseconds(1)), std::future_status::timeout);
  }
  EXPECT_EQ(db.Read(), NoteRows{});
  host.Open();
  for (auto& writer : writers) EXPECT_EQ(writer.get(), kNoError);
  EXPECT_EQ(host.syncs, 2U);
  EXPECT_EQ(db.Read(), Book(1, 5));
  EXPECT_EQ(NotesIn(host.files), Book(1, 5));
}

TEST_F(CommitTest, AFailedSyncFailsAllThatBuiltOnItAndThenTheDatabaseGoesOn) {
  db.Insert(Book(0, 1));
  StartWriters(3);
  const auto faulted = BeginStatement();
  EXPECT_EQ(db.Insert(*faulted, Book(1, 1)), Bit(Fault::kDuplicateKey));
  const auto late = BeginStatement();
  db.Insert(*late, Book(2, 1), other);
  host.Open(sqlstate::kDiskFull);

  for (auto& writer : writers) EXPECT_EQ(writer.get(), "53100");
  EXPECT_EQ(StateOf([&] { db.Commit(*faulted); }), "53100");
  EXPECT_EQ(db.Read(), Book(0, 1));
  EXPECT_EQ(NotesIn(host.files), Book(0, 1));
  for (const Note& note : Book(1, 4)) EXPECT_EQ(db.Insert({note}), 0U);
  // Its snapshot's sequence number has been used again by now.
  EXPECT_EQ(StateOf([&] { late->Lock(kSchemaLock); }), "53100");
  EXPECT_EQ(StateOf([&] { db.Commit(*late); }), "53100");
  EXPECT_EQ(NotesIn(host.files).size(), 5U);
}

TEST_F(CommitTest, TheLogStaysBoundedHoweverManyCommitsThereAre) {
  if (RUNNING_ON_VALGRIND) return;
  // Too few rows for a fold, which would be a checkpoint anyway.
  constexpr size_t kRows = 64;
  const std::string text(4096, 'x');
  const size_t commits = 3 * kMaxLogBytes / (kRows * text.size()) / 2;
  for (size_t i = 0; i < commits; ++i) {
    NoteRows notes = Book(static_cast<int32_t>(i), kRows);
    for (Note& note : notes) note.second = text;
    db.Insert(notes);
    ASSERT_EQ(CountFiles(host, FileKind::kLog), 1U);
    ASSERT_LE(host.files.lower_bound({FileKind::kLog, 0})->second.size(), kMaxLogBytes * 17 / 16);
  }
  EXPECT_GT(host.files.lower_bound({FileKind::kLog, 0})->first.second, 1U);
}

TEST_F(CommitTest, EveryEarlierCommitIsProvedThroughCheckpointsRestartsAndRotations) {
  std::vector<CommitId> seen{head()};
  for (int32_t run = 0; run < 3; ++run) {
    NotesDatabase restarted(host);
    restarted.Open(false);
    Context context(restarted.machine);
    const auto note = [&] { seen.push_back(restarted.database.latest()->head.id()); };
    restarted.Insert(Book(run, 1));
    note();
    if (run == 0) restarted.Vacuum();
    note();
    if (run == 1) restarted.database.RotateKey(context, NotesDatabase::KeyOf(2));
    note();
    if (run == 1) restarted.database.RotateKey(context, NotesDatabase::KeyOf(1));
  }
  for (const CommitId& commit : seen) EXPECT_EQ(OpenHavingSeen(host.files, commit), kNoError);
}

TEST_F(CommitTest, ARollbackOrAForkOfAnyLengthStaysLocked) {
  const MemoryHost::Files earlier = host.files;
  for (const Note& note : Book(1, 2)) db.Insert({note});
  for (size_t commits = 0; commits < 4; ++commits) {
    EXPECT_EQ(OpenHavingSeen(Continued(earlier, commits), head()), "08004") << commits;
  }
  EXPECT_EQ(OpenHavingSeen(Continued(host.files, 1), head()), kNoError);
}

TEST_F(CommitTest, AFailedCommitThatTheHostKeptCannotPassForTheOneThatReplacedIt) {
  StartWriters(1);
  const MemoryHost::Files kept = host.files;
  host.Open(sqlstate::kIoError);
  EXPECT_EQ(writers[0].get(), "58030");
  db.Insert(Book(2, 1));
  EXPECT_EQ(NotesIn(kept), Book(1, 1));
  EXPECT_EQ(OpenHavingSeen(Continued(kept, 2), head()), "08004");
}

}  // namespace
}  // namespace tacit
