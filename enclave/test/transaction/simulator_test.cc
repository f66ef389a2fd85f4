// Seeded random transactions over a host that crashes, loses power, fails syncs and fills up.
// It runs 100 seeds, or TACIT_SIMULATOR_SEEDS of them, and names the one that fails.

#include <cstdlib>

#include "support/crashing_host.h"
#include "transaction/notes_database.h"

namespace tacit {
namespace {

constexpr TableId kJournal = kNotes + 1;

// Each transaction writes both tables, so half of one would show.
struct Model {
  bool operator==(const Model& other) const {
    return notes == other.notes && journal == other.journal;
  }

  std::map<NoteKey, NoteText> notes;
  std::map<NoteKey, NoteText> journal;
};

struct Violation {
  std::string what;
};

void Require(bool holds, const std::string& what) {
  if (!holds) throw Violation{what};
}

// How often each thing happened, in all runs.
using Tally = std::map<std::string, size_t>;

class Simulator {
 public:
  Simulator(uint64_t seed, std::optional<FileKind> skipped_syncs, Tally& tally)
      : seeded_(seed), host_(~seed), tally_(tally) {
    db_ = std::make_unique<NotesDatabase>(host_);
    db_->Open();
    db_->CreateTable();
    db_->CreateTable();
    host_.skipped_syncs = skipped_syncs;
  }

  void TakeStep() {
    ChangeWeather();
    const size_t choice = seeded_.Below(12);
    if (choice == 0) {
      Try([&] { db_->Vacuum(); });
    } else if (choice == 1) {
      Try([&] { Checkpoint(); });
    } else {
      Try([&] { Transact(); });
    }
    if (host_.calls_left == 0 || seeded_.OneIn(15)) Restart();
    Try([&] { Require(Read(*db_->Begin()) == committed_, "a reader saw what is not committed"); });
  }

 private:
  void ChangeWeather() {
    if (seeded_.OneIn(6)) host_.calls_left = seeded_.Below(12);
    if (!seeded_.OneIn(4)) return;
    host_.sync_failure_period = seeded_.OneIn(3) ? 3 : 0;
    host_.room_bytes = seeded_.OneIn(3) ? seeded_.Below(6000) : CrashingHost::kNever;
  }

  // An action may fail only for a cause that the host has.
  template <typename Action>
  bool Try(Action action) {
    const std::string state = StateOf(action);
    ++tally_[state];
    const bool failing = host_.calls_left == 0 || host_.sync_failure_period != 0;
    const bool cramped = host_.room_bytes < CrashingHost::kNever / 2;
    Require(state == kNoError || (state == "58030" && failing) || (state == "53100" && cramped),
            "an action ended with " + state);
    return state == kNoError;
  }

  void Checkpoint() {
    Context context(db_->machine);
    db_->database.SetSealed(context, false);
    Acknowledge(committed_);
  }

  void Transact() {
    const auto transaction = db_->Begin();
    Model own = committed_;
    std::vector<std::pair<Transaction::Savepoint, Model>> savepoints;
    for (size_t left = 1 + seeded_.Below(6); left > 0; --left) {
      if (seeded_.OneIn(4)) savepoints.emplace_back(transaction->Save(), own);
      Write(*transaction, own);
      if (savepoints.empty() || !seeded_.OneIn(3)) continue;
      savepoints.resize(1 + seeded_.Below(savepoints.size()));
      transaction->RollBackTo(savepoints.back().first);
      own = savepoints.back().second;
      ++tally_["rollback to a savepoint"];
    }
    const Note entry{{0, ++transactions_}, "done"};
    own.journal.insert(entry);
    Require(db_->Insert(*transaction, {entry}, kJournal) == 0, "a new key was refused");
    Require(Read(*transaction) == own, "a transaction did not see its own writes");
    if (seeded_.OneIn(8)) return;
    in_doubt_.push_back(own);
    db_->Commit(*transaction);
    Acknowledge(own);
    db_->database.store().RemoveUnusedSegments();
  }

  void Write(Transaction& transaction, Model& own) {
    const NoteKey key{seeded_.Below(3), seeded_.Below(8)};
    const Note note{key, std::string(seeded_.Below(seeded_.OneIn(30) ? 70 : 9),
                                     static_cast<char>('a' + key.second))};
    const bool exists = own.notes.count(key) != 0;
    if (!exists || seeded_.OneIn(8)) {
      const Word faults = db_->Insert(transaction, {note});
      Require(faults == (exists ? Bit(Fault::kDuplicateKey) : 0), "an insert had the wrong fault");
      own.notes.insert(note);
    } else if (seeded_.OneIn(2)) {
      Require(db_->Update(transaction, {note}, {note}) == 0, "an update failed");
      own.notes[key] = note.second;
    } else {
      Require(db_->Delete(transaction, {note}) == 0, "a delete failed");
      own.notes.erase(key);
    }
  }

  // Recovery too may die, or meet a failing disk.
  void Restart() {
    do {
      db_.reset();
      if (seeded_.OneIn(2)) {
        host_.CutPower();
        ++tally_["power cut"];
      }
      host_.calls_left = seeded_.OneIn(4) ? seeded_.Below(30) : CrashingHost::kNever;
      if (seeded_.OneIn(2)) host_.room_bytes = CrashingHost::kNever;
      db_ = std::make_unique<NotesDatabase>(host_);
    } while (!Try([&] { db_->Open(false); }));
    host_.calls_left = CrashingHost::kNever;

    const Model found = Read(*db_->Begin());
    const bool was_in_doubt = std::count(in_doubt_.begin(), in_doubt_.end(), found) != 0;
    Require(found == committed_ || was_in_doubt, "a commit was lost or torn");
    Require(db_->database.latest()->head.DescendsFrom(seen_.value_or(Head())),
            "an honest restart looks like a rollback");
    if (was_in_doubt) ++tally_["unacknowledged commit found"];
    Acknowledge(found);
  }

  CommitId Head() const { return db_->database.latest()->head.id(); }

  void Acknowledge(const Model& model) {
    committed_ = model;
    in_doubt_.clear();
    seen_ = Head();
  }

  Model Read(Transaction& transaction) {
    const NoteRows notes = db_->Read(transaction);
    const NoteRows journal = db_->Read(transaction, kJournal);
    Model model{{notes.begin(), notes.end()}, {journal.begin(), journal.end()}};
    Require(model.notes.size() == notes.size(), "a key is stored twice");
    return model;
  }

  Seeded seeded_;
  CrashingHost host_;
  Tally& tally_;
  std::unique_ptr<NotesDatabase> db_;
  int32_t transactions_ = 0;
  Model committed_;
  // What each commit that has failed since would have left.
  std::vector<Model> in_doubt_;
  std::optional<CommitId> seen_;
};

// The first violation, if any.
std::string Simulate(size_t seeds, std::optional<FileKind> skipped_syncs, Tally& tally) {
  const size_t steps = RUNNING_ON_VALGRIND ? 20 : 60;
  for (size_t seed = 0; seed < seeds; ++seed) {
    const std::string where = "seed " + std::to_string(seed) + ": ";
    try {
      Simulator simulator(seed, skipped_syncs, tally);
      for (size_t step = 0; step < steps; ++step) simulator.TakeStep();
    } catch (const Violation& violation) {
      return where + violation.what;
    } catch (const Error& error) {
      return where + error.what();
    }
  }
  return "";
}

TEST(SimulatorTest, NoAcknowledgedCommitIsLostAndNoneIsTorn) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no thread sets it.
  const char* wanted = std::getenv("TACIT_SIMULATOR_SEEDS");
  const size_t usual = RUNNING_ON_VALGRIND ? 1 : 100;
  Tally tally;
  ASSERT_EQ(Simulate(wanted != nullptr ? std::stoul(wanted) : usual, std::nullopt, tally), "");
  if (RUNNING_ON_VALGRIND) return;
  for (const char* event : {kNoError, "53100", "58030", "power cut", "rollback to a savepoint",
                            "unacknowledged commit found"}) {
    EXPECT_GT(tally[event], 10U) << event;
  }
}

TEST(SimulatorTest, ItCatchesASkippedSyncOfEachKindOfFile) {
  if (RUNNING_ON_VALGRIND) return;
  for (const FileKind kind : {FileKind::kRoot, FileKind::kLog, FileKind::kSegment}) {
    Tally tally;
    EXPECT_NE(Simulate(20, kind, tally), "") << static_cast<int>(kind);
  }
}

}  // namespace
}  // namespace tacit
