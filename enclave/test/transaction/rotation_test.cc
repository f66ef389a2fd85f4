// Changing the database's key, on a host that may fail at any call.

#include "support/failing_host.h"
#include "transaction/notes_database.h"

namespace tacit {
namespace {

constexpr uint8_t kOldKey = 1;
constexpr uint8_t kNewKey = 2;

// It leaves a base, a delta in a segment and a delta in the log, beside an empty table.
NoteRows Fill(NotesDatabase& db) {
  db.Open();
  db.CreateTable();
  db.CreateTable();
  db.Insert(Book(1, 200));
  db.Vacuum();
  db.Delete(Book(1, 100));
  Context context(db.machine);
  db.database.SetSealed(context, false);
  db.Insert(Book(2, 3));
  return db.Read();
}

void Rotate(NotesDatabase& db) {
  Context context(db.machine);
  db.database.RotateKey(context, NotesDatabase::KeyOf(kNewKey));
  db.database.store().RemoveUnusedSegments();
}

// The one key that opens the files, which must then hold the notes.
uint8_t KeyThatOpens(const MemoryHost::Files& files, const NoteRows& notes) {
  MemoryHost host;
  host.files = files;
  NotesDatabase db(host);
  const bool is_old = StateOf([&] { db.Open(false, kOldKey); }) == kNoError;
  EXPECT_EQ(StateOf([&] { db.Open(false, kNewKey); }), is_old ? "28000" : kNoError);
  EXPECT_EQ(db.Read(), notes);
  return is_old ? kOldKey : kNewKey;
}

TEST(RotationTest, NoFileIsLeftThatTheOldKeyCouldOpen) {
  MemoryHost host;
  NotesDatabase db(host);
  const NoteRows notes = Fill(db);
  const MemoryHost::Files before = host.files;
  Rotate(db);
  for (const auto& [id, content] : before) EXPECT_EQ(host.files.count(id), 0U);
  EXPECT_EQ(KeyThatOpens(host.files, notes), kNewKey);

  db.Insert(Book(3, 1));
  db.Vacuum();
  db.Insert(Book(4, 1));
  EXPECT_EQ(KeyThatOpens(host.files, db.Read()), kNewKey);
}

TEST(RotationTest, AReaderKeepsItsSnapshotThroughout) {
  MemoryHost host;
  NotesDatabase db(host);
  const NoteRows notes = Fill(db);
  MemoryHost copy;
  copy.files = host.files;
  NotesDatabase restarted(copy);
  restarted.Open();
  const auto reader = restarted.Begin();
  Rotate(restarted);
  EXPECT_EQ(restarted.Read(*reader), notes);
}

void FailEachCall(bool for_good) {
  MemoryHost filled;
  NotesDatabase original(filled);
  const NoteRows notes = Fill(original);
  size_t failures = 0;
  for (size_t call = 0;; call += RUNNING_ON_VALGRIND ? 11 : 1) {
    SCOPED_TRACE("call " + std::to_string(call));
    FailingHost host(call, for_good);
    host.files = host.synced = filled.files;
    NotesDatabase db(host);
    if (StateOf([&] { db.Open(); }) != kNoError) continue;
    const std::string state = StateOf([&] { Rotate(db); });
    for (const MemoryHost::Files& files : {host.files, host.synced}) {
      EXPECT_TRUE(KeyThatOpens(files, notes) == kNewKey || state == "58030") << state;
    }
    if (!host.failed) break;
    ++failures;
    if (for_good) continue;
    // Whichever key the engine now admits, a restart wants that one, as it does after a commit.
    const uint8_t admitted = state == kNoError ? kNewKey : kOldKey;
    db.Open(false, admitted);
    EXPECT_EQ(KeyThatOpens(host.files, notes), admitted);
    db.Insert(Book(3, 1));
    EXPECT_EQ(KeyThatOpens(host.synced, db.Read()), admitted);
  }
  EXPECT_GT(failures, 0U);
}

TEST(RotationTest, AfterACrashAtAnyCallJustOneKeyOpensAllTheData) { FailEachCall(true); }

TEST(RotationTest, AfterAnyOneFailedCallTheEngineGoesOn) { FailEachCall(false); }

}  // namespace
}  // namespace tacit
