// Seeded random histories, compared with a std::map.

#include <random>

#include "transaction/notes_database.h"

namespace tacit {
namespace {

using Model = std::map<NoteKey, NoteText>;

class History {
 public:
  History(uint32_t seed, size_t largest_batch, size_t budget_bytes)
      : random_(seed), largest_batch_(largest_batch), budget_bytes_(budget_bytes) {
    Restart();
    db_->CreateTable();
  }

  void TakeStep() {
    const size_t choice = Below(20);
    if (choice < 14) {
      Write(choice);
    } else if (choice < 17) {
      End(true);
    } else {
      End(false);
      if (choice == 18) db_->Vacuum();
      if (choice == 19) Restart();
    }
    ASSERT_EQ(db_->Read(), NoteRows(committed_.begin(), committed_.end()));
    if (open_ != nullptr) {
      ASSERT_EQ(db_->Read(*open_), NoteRows(own_.begin(), own_.end()));
    }
  }

 private:
  size_t Below(size_t bound) { return random_() % bound; }

  void Restart() {
    db_ = std::make_unique<NotesDatabase>(host_, budget_bytes_);
    db_->Open();
  }

  void End(bool commit) {
    if (open_ != nullptr && commit) {
      db_->Commit(*open_);
      committed_ = own_;
    }
    open_.reset();
    own_ = committed_;
  }

  NoteKey RandomKey() {
    return {static_cast<int32_t>(Below(5)) - 2,
            static_cast<int32_t>(Below(8 * largest_batch_)) - 9};
  }

  NoteText RandomText() {
    if (Below(5) == 0) return std::nullopt;
    const size_t length = Below(Below(10 * largest_batch_) == 0 ? 100 : 20);
    return std::string(length, static_cast<char>('a' + Below(26)));
  }

  NoteRows SomeExisting() {
    NoteRows notes(own_.begin(), own_.end());
    std::shuffle(notes.begin(), notes.end(), random_);
    notes.resize(std::min(notes.size(), Below(largest_batch_)));
    return notes;
  }

  // Adds notes with new keys to the model. Now and then it lets a key repeat, and gives a fault.
  Word AddRandom(Model& model, NoteRows& notes, size_t count) {
    const bool careless = Below(4) == 0;
    Word faults = 0;
    while (notes.size() < count) {
      const Note note{RandomKey(), RandomText()};
      const bool repeats = !model.insert(note).second;
      if (repeats && careless) faults = Bit(Fault::kDuplicateKey);
      if (!repeats || careless) notes.push_back(note);
    }
    return faults;
  }

  void Write(size_t choice) {
    if (open_ == nullptr) open_ = db_->Begin();
    db_->dead_slots = Below(4) == 0 ? 1 : 0;
    Model next = own_;
    const NoteRows old_notes = choice < 7 ? NoteRows() : SomeExisting();
    for (const Note& note : old_notes) next.erase(note.first);
    NoteRows notes;
    Word faults = 0;
    if (choice < 7) {
      faults = AddRandom(next, notes, Below(largest_batch_));
      ASSERT_EQ(db_->Insert(*open_, notes), faults);
    } else if (choice < 9) {
      for (const Note& note : old_notes) notes.emplace_back(note.first, RandomText());
      next.insert(notes.begin(), notes.end());
      ASSERT_EQ(db_->Update(*open_, old_notes, notes), 0U);
    } else if (choice < 11) {
      faults = AddRandom(next, notes, old_notes.size());
      ASSERT_EQ(db_->Update(*open_, old_notes, notes), faults);
    } else {
      ASSERT_EQ(db_->Delete(*open_, old_notes), 0U);
    }
    if (faults == 0) own_ = next;
  }

  std::mt19937 random_;
  const size_t largest_batch_;
  const size_t budget_bytes_;
  MemoryHost host_;
  std::unique_ptr<NotesDatabase> db_;
  std::unique_ptr<Transaction> open_;
  Model committed_;
  Model own_;
};

void CheckHistories(size_t histories, size_t steps, size_t largest_batch, size_t budget_bytes) {
  for (uint32_t seed = 0; seed < histories; ++seed) {
    History history(seed, largest_batch, budget_bytes);
    for (size_t step = 0; step < steps; ++step) {
      ASSERT_NO_FATAL_FAILURE(history.TakeStep()) << "seed " << seed << ", step " << step;
    }
  }
}

TEST(ModelTest, SmallWritesAgreeWithAMap) {
  CheckHistories(Trials(30), 100, 8, kDefaultMemoryBytes);
}

TEST(ModelTest, WritesThatOutgrowTheLogAndTheMemoryAgreeWithAMap) {
  CheckHistories(Trials(2), RUNNING_ON_VALGRIND ? 10 : 60, 5000, kMinMemoryBytes);
}

}  // namespace
}  // namespace tacit
