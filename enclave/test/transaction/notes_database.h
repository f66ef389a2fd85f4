// A database of tables that all have one shape, and plain values to put in them and get out.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "support/state_of.h"
#include "support/test_machine.h"
#include "transaction/transaction.h"

namespace tacit {

// CREATE TABLE (text TEXT, page INTEGER, book INTEGER, PRIMARY KEY (book, page))
using NoteKey = std::pair<int32_t, int32_t>;
using NoteText = std::optional<std::string>;
using Note = std::pair<NoteKey, NoteText>;
using NoteRows = std::vector<Note>;

constexpr Type kInteger{TypeKind::kInteger};
constexpr Type kText{TypeKind::kText};
constexpr TableId kNotes = kFirstTableId;

// `count` notes in one book, from page 0 up.
NoteRows Book(int32_t book, size_t count);

// One run of an engine over a host's files. Each statement has a Context of its own.
class NotesDatabase {
 public:
  explicit NotesDatabase(Host& host, size_t budget_bytes = kDefaultMemoryBytes);

  static SaltedKey KeyOf(uint8_t key_byte);
  void Open(bool create = true, uint8_t key_byte = 1);
  std::unique_ptr<Transaction> Begin();
  void Commit(Transaction& transaction);

  TableId CreateTable(Transaction& transaction, bool with_key = true, Type text = kText);
  // These give the fault bits. An update assigns the key only if some key differs.
  Word Insert(Transaction& transaction, const NoteRows& notes, TableId id = kNotes);
  Word Update(Transaction& transaction, const NoteRows& old_notes, const NoteRows& new_notes);
  Word Delete(Transaction& transaction, const NoteRows& notes);
  NoteRows Read(Transaction& transaction, TableId id = kNotes);

  // These are transactions of their own.
  TableId CreateTable(bool with_key = true, Type text = kText);
  Word Insert(const NoteRows& notes, TableId id = kNotes);
  Word Delete(const NoteRows& notes);
  NoteRows Read(TableId id = kNotes);
  void Vacuum();

  // Secret, and after each note `dead_slots` dead copies of it.
  Relation Rows(const NoteRows& notes);

  PagePool pool;
  Workers workers;
  Machine machine;
  Database database;
  std::atomic<bool> canceled{false};
  size_t dead_slots = 0;

 private:
  Plane SecretPlane(std::vector<Word> words) {
    MarkSecret(words.data(), words.size() * sizeof(Word));
    Plane plane = Plane::Allocate(pool, words.size());
    plane.Write(0, words.size(), words.data());
    return plane;
  }
};

constexpr Word Bit(Fault fault) { return Word{1} << static_cast<int>(fault); }

size_t CountFiles(const MemoryHost& host, FileKind kind);

}  // namespace tacit
