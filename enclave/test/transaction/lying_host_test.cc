// A host that answers the engine's calls with whatever it likes.

#include <set>

#include "support/seeded.h"
#include "transaction/notes_database.h"

namespace tacit {
namespace {

// It lies in one of every `period` calls, and remembers all that it was ever given.
class LyingHost : public MemoryHost {
 public:
  explicit LyingHost(uint64_t seed) : seeded_(seed) {}

  void Read(FileId file, uint64_t offset, void* into, size_t bytes) override {
    if (!Lies()) return MemoryHost::Read(file, offset, into, bytes);
    const size_t lie = seeded_.Below(4);
    if (lie == 0) Fail();
    std::memset(into, 0xFF, bytes);
    if (lie == 1) return MemoryHost::Read(file, offset, into, seeded_.Below(bytes + 1));
    // What was in that place before, or else what was written anywhere.
    const auto& earlier = lie == 2 ? by_place_[{file.kind, file.number, offset}] : by_size_[bytes];
    if (earlier.empty()) return;
    const std::vector<uint8_t>& stale = earlier[seeded_.Below(earlier.size())];
    std::memcpy(into, stale.data(), std::min(bytes, stale.size()));
  }

  void Write(FileId file, uint64_t offset, const void* from, size_t bytes) override {
    const auto* first = static_cast<const uint8_t*>(from);
    by_place_[{file.kind, file.number, offset}].emplace_back(first, first + bytes);
    by_size_[bytes].emplace_back(first, first + bytes);
    const bool lies = Lies();
    MemoryHost::Write(file, offset, from, lies ? seeded_.Below(bytes + 1) : bytes);
    if (lies && seeded_.OneIn(2)) Fail();
  }

  void Sync(FileId /*file*/) override {
    if (Lies()) Fail();
  }

  void Remove(FileId file) override {
    if (!Lies()) return MemoryHost::Remove(file);
    if (seeded_.OneIn(2)) Fail();
  }

  std::vector<FileEntry> List() override {
    std::vector<FileEntry> entries = MemoryHost::List();
    if (entries.empty() || !Lies()) return entries;
    if (seeded_.OneIn(6)) Fail();
    if (seeded_.OneIn(2)) entries.push_back(entries[seeded_.Below(entries.size())]);
    FileEntry& entry = entries[seeded_.Below(entries.size())];
    if (seeded_.OneIn(4)) entry.id.kind = static_cast<FileKind>(seeded_.Below(4));
    if (seeded_.OneIn(4)) entry.id.number = Near(entry.id.number);
    if (seeded_.OneIn(2)) entry.bytes = Near(entry.bytes);
    if (seeded_.OneIn(4)) entries.erase(entries.begin());
    return entries;
  }

  void Observe(Reason /*reason*/, int /*step*/, uint64_t /*value*/) override {
    if (Lies()) Fail();
  }

  size_t period = 0;

 private:
  bool Lies() { return period != 0 && seeded_.OneIn(period); }

  uint64_t Near(uint64_t truth) {
    const std::array<uint64_t, 6> lies{0, truth - 1, truth + 1, truth / 2, ~uint64_t{0}, ~truth};
    return lies[seeded_.Below(lies.size())];
  }

  [[noreturn]] static void Fail() { throw Error(sqlstate::kIoError, "The host says no"); }

  Seeded seeded_;
  std::map<std::tuple<FileKind, uint64_t, uint64_t>, std::vector<std::vector<uint8_t>>> by_place_;
  std::map<size_t, std::vector<std::vector<uint8_t>>> by_size_;
};

class LyingHostTest : public testing::Test {
 protected:
  // Whether the action succeeded. If not, it must have failed cleanly.
  template <typename Action>
  bool Survives(Action action) {
    const std::string state = StateOf(action);
    endings.insert(state);
    EXPECT_TRUE(state == kNoError || state == "58030" || state == "XX001" || state == "3D000")
        << state;
    return state == kNoError;
  }

  void TearDown() override {
    if (RUNNING_ON_VALGRIND) return;
    for (const char* state : {kNoError, "58030", "XX001"}) EXPECT_EQ(endings.count(state), 1U);
  }

  std::set<std::string> endings;
};

TEST_F(LyingHostTest, ARunningEngineGivesItsLastCommitOrFailsAndARestartGivesSomeCommit) {
  for (size_t trial = 0; trial < Trials(100) && !HasFailure(); ++trial) {
    SCOPED_TRACE("trial " + std::to_string(trial));
    LyingHost host(trial);
    NotesDatabase db(host);
    db.Open();
    db.CreateTable();
    host.period = 5 + trial;
    NoteRows committed;
    std::set<NoteRows> ever{committed};
    for (int32_t book = 0; book < 8; ++book) {
      const NoteRows added = Book(book, 3);
      NoteRows next = committed;
      next.insert(next.end(), added.begin(), added.end());
      // A failed commit may yet be found after a restart.
      ever.insert(next);
      if (Survives([&] { EXPECT_EQ(db.Insert(added), 0U); })) committed = next;
      if (book % 3 == 1) Survives([&] { db.Vacuum(); });
      Survives([&] { EXPECT_EQ(db.Read(), committed); });
    }
    for (int restart = 0; restart < 4; ++restart) {
      NotesDatabase restarted(host);
      Survives([&] {
        restarted.Open(false);
        if (restarted.Begin()->TableIds().empty()) return;
        EXPECT_EQ(ever.count(restarted.Read()), 1U);
      });
    }
  }
}

TEST_F(LyingHostTest, AStatementThatSpillsGivesTheRightRowsOrFails) {
  LyingHost host(1);
  NotesDatabase db(host, kMinMemoryBytes);
  db.Open();
  db.CreateTable();
  const NoteRows notes = Book(1, RUNNING_ON_VALGRIND ? 100 : 8 * kChunkRows);
  db.Insert(notes);
  db.Delete({notes.back()});
  const NoteRows expected(notes.begin(), notes.end() - 1);
  for (size_t trial = 0; trial < Trials(20); ++trial) {
    host.period = 10 + 10 * trial * trial;
    Survives([&] { EXPECT_TRUE(db.Read() == expected); });
  }
  EXPECT_TRUE(RUNNING_ON_VALGRIND || CountFiles(host, FileKind::kSpill) > 0);
}

}  // namespace
}  // namespace tacit
