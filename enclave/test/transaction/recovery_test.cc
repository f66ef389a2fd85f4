// Hosts that crash, fail, or change the files.

#include <algorithm>
#include <functional>

#include "storage/log.h"
#include "support/failing_host.h"
#include "transaction/notes_database.h"

namespace tacit {
namespace {

// Nothing while there is no table.
using State = std::optional<NoteRows>;

State StateIn(const MemoryHost::Files& files) {
  MemoryHost host;
  host.files = files;
  NotesDatabase db(host);
  db.Open();
  return db.Begin()->TableIds().empty() ? State() : db.Read();
}

struct Action {
  std::function<void(NotesDatabase&)> run;
  State after;
};

// It uses the log, a new base, and a checkpoint that saves a delta.
std::vector<Action> Script() {
  const NoteRows all = Book(1, 6);
  const auto part = [&](int from, int to) {
    return NoteRows(all.begin() + from, all.begin() + to);
  };
  const auto drop_another = [](NotesDatabase& db) {
    Context context(db.machine);
    const auto transaction = db.Begin();
    transaction->DropTables(context, {db.CreateTable(*transaction)});
    transaction->Commit(context);
  };
  return {{[](NotesDatabase& db) { db.Open(); }, State()},
          {[](NotesDatabase& db) { db.CreateTable(); }, NoteRows{}},
          {[notes = part(0, 3)](NotesDatabase& db) { db.Insert(notes); }, part(0, 3)},
          {[](NotesDatabase& db) { db.Vacuum(); }, part(0, 3)},
          {[notes = part(3, 5)](NotesDatabase& db) { db.Insert(notes); }, part(0, 5)},
          {drop_another, part(0, 5)},
          {[notes = part(0, 1)](NotesDatabase& db) { db.Delete(notes); }, part(1, 5)},
          {[](NotesDatabase& db) { db.Vacuum(); }, part(1, 5)},
          {[notes = part(5, 6)](NotesDatabase& db) { db.Insert(notes); }, part(1, 6)}};
}

// Fails each call of the script in turn. A failed action must leave the files as they were before
// it or after it, and if the host recovers, must work when it is tried again.
void FailEachCall(bool for_good) {
  for (size_t call = 0;; call += RUNNING_ON_VALGRIND ? 23 : 1) {
    SCOPED_TRACE("call " + std::to_string(call));
    FailingHost host(call, for_good);
    NotesDatabase db(host);
    State before;
    for (const Action& action : Script()) {
      const std::string state = StateOf([&] { action.run(db); });
      if (state != kNoError) {
        ASSERT_EQ(state, "58030");
        for (const State& found : {StateIn(host.files), StateIn(host.synced)}) {
          ASSERT_TRUE(found == before || found == action.after);
        }
        if (for_good) break;
        action.run(db);
      }
      ASSERT_EQ(StateIn(host.synced), action.after);
      before = action.after;
    }
    if (!host.failed) return;
  }
}

// Once the log's records have been read, its pages leave the cache, and the disk has only zeros.
class ForgetfulHost : public MemoryHost {
 public:
  void Read(FileId file, uint64_t offset, void* into, size_t bytes) override {
    MemoryHost::Read(file, offset, into, bytes);
    if (file.kind != FileKind::kLog) return;
    std::fill_n(&files.at({file.kind, file.number}).at(offset), bytes, 0);
  }
};

TEST(RecoveryTest, CommitsThatOnlyACacheHeldAreWrittenAgainAsTheyWereFirstRead) {
  MemoryHost first;
  NotesDatabase db(first);
  db.Open();
  db.CreateTable();
  db.Insert(Book(1, 3));
  ForgetfulHost host;
  host.files = first.files;
  std::vector<uint8_t>& log = host.files.lower_bound({FileKind::kLog, 0})->second;
  std::fill_n(log.begin(), Log::kHeadBytes, 0);

  NotesDatabase(host).Open();
  EXPECT_EQ(StateIn(host.files), Book(1, 3));
}

TEST(RecoveryTest, ACrashAtAnyCallLosesNoCommitAndLeavesNoHalfOfOne) { FailEachCall(true); }

TEST(RecoveryTest, AfterAnyOneFailedCallTheEngineGoesOn) { FailEachCall(false); }

class DamageTest : public testing::Test {
 protected:
  DamageTest() {
    NotesDatabase db(host);
    for (const Action& action : Script()) action.run(db);
    db.Insert(Book(2, 1));
    expected = db.Read();
  }

  // Of a log, those up to the end of its records.
  static size_t UsedBytes(FileKind kind, const std::vector<uint8_t>& content) {
    uint64_t bytes = content.size();
    if (kind == FileKind::kLog) std::memcpy(&bytes, content.data(), sizeof bytes);
    return bytes;
  }

  // Whether the damage was noticed. If not, it must have been harmless.
  bool IsRefused(const MemoryHost::Files& files) {
    const std::string state = StateOf([&] { EXPECT_EQ(StateIn(files), expected); });
    EXPECT_TRUE(state == kNoError || state == "XX001") << state;
    return state != kNoError;
  }

  MemoryHost host;
  State expected;
};

TEST_F(DamageTest, AChangedByteIsRefusedOrHarmless) {
  for (const auto& [id, content] : host.files) {
    const size_t used = UsedBytes(id.first, content);
    for (size_t at = 0; at < std::min(used + 64, content.size());
         at += RUNNING_ON_VALGRIND ? 401 : 1) {
      MemoryHost::Files files = host.files;
      files[id][at] ^= 1 << at % 8;
      const bool may_be_harmless =
          at >= used || (id.first == FileKind::kLog && at < Log::kHeadBytes);
      ASSERT_TRUE(IsRefused(files) || may_be_harmless) << "byte " << at;
    }
  }
}

TEST_F(DamageTest, AMissingOrShortenedFileIsRefused) {
  for (const auto& [id, content] : host.files) {
    MemoryHost::Files files = host.files;
    const size_t used = UsedBytes(id.first, content);
    for (const size_t bytes : {used - 1, used / 2, size_t{0}}) {
      files[id].resize(bytes);
      EXPECT_TRUE(IsRefused(files));
    }
    files.erase(id);
    EXPECT_TRUE(IsRefused(files));
  }
}

TEST_F(DamageTest, APageInAnotherPlaceIsRefused) {
  const auto segment = host.files.lower_bound({FileKind::kSegment, 0})->second.begin();
  constexpr int kPageBytes = kBlockRows * sizeof(Word) + 16;
  std::swap_ranges(segment, segment + kPageBytes, segment + kPageBytes);
  EXPECT_TRUE(IsRefused(host.files));
}

TEST_F(DamageTest, ASegmentFromAForkIsRefusedThoughItsNumberAndRowsAreTheSame) {
  MemoryHost fork;
  fork.files = host.files;
  for (MemoryHost* side : {&host, &fork}) {
    NotesDatabase db(*side);
    db.Open();
    db.Vacuum();
  }
  EXPECT_FALSE(IsRefused(host.files));
  const auto& [id, content] = *fork.files.lower_bound({FileKind::kSegment, 0});
  host.files.at(id) = content;
  EXPECT_TRUE(IsRefused(host.files));
}

TEST_F(DamageTest, AWrongKeyIsNotDamageAndMakesNoNewDatabase) {
  NotesDatabase db(host);
  EXPECT_EQ(StateOf([&] { db.Open(true, 2); }), "28000");
  db.Open();
  EXPECT_EQ(StateOf([&] { db.Open(true, 2); }), "28000");
  EXPECT_EQ(db.Read(), expected);
}

TEST_F(DamageTest, ANewerFormatIsRefusedByNameWhateverItsLayout) {
  const auto root = host.files.begin();
  ++root->second[offsetof(Identity, format_version)];
  for (const size_t bytes : {size_t{5000}, size_t{40}}) {
    root->second.resize(offsetof(Identity, id));
    root->second.resize(bytes, 7);
    EXPECT_EQ(StateOf([&] { StateIn(host.files); }), "0A000");
    EXPECT_EQ(StateOf([&] { StateIn({*root}); }), "0A000");
  }
}

TEST_F(DamageTest, VerifyFindsWhatChangesUnderARunningEngine) {
  NotesDatabase db(host);
  db.Open();
  db.Read();
  const auto verify = [&] {
    Context context(db.machine);
    return StateOf([&] { db.database.Verify(context); });
  };
  for (auto& [id, content] : host.files) {
    for (size_t at = id.first == FileKind::kLog ? Log::kHeadBytes : 0;
         at < UsedBytes(id.first, content); at += RUNNING_ON_VALGRIND ? 701 : 7) {
      content[at] ^= 1;
      ASSERT_EQ(verify(), "XX001") << "byte " << at;
      content[at] ^= 1;
    }
  }
  EXPECT_EQ(verify(), kNoError);
  const MemoryHost::Files earlier = host.files;
  db.Insert(Book(3, 1));
  host.files = earlier;
  EXPECT_EQ(verify(), "XX001");
}

TEST_F(DamageTest, ARestartRemovesFilesThatNothingNames) {
  const size_t files = host.files.size();
  for (const FileKind kind : {FileKind::kRoot, FileKind::kSegment}) host.files[{kind, 99}] = {1};
  NotesDatabase db(host);
  db.Open();
  db.database.store().RemoveUnusedSegments();
  EXPECT_EQ(host.files.size(), files);
  EXPECT_EQ(db.Read(), expected);
}

TEST(RecoveryTest, NoDatabaseIsMadeUnlessAskedFor) {
  MemoryHost host;
  EXPECT_EQ(StateOf([&] { NotesDatabase(host).Open(false); }), "3D000");
  EXPECT_TRUE(host.files.empty());
}

}  // namespace
}  // namespace tacit
