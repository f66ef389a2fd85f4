#include "transaction/notes_database.h"

#include <algorithm>

namespace tacit {
namespace {

constexpr size_t kBitsPerByte = 8;

size_t ShiftOf(size_t byte) { return kBitsPerByte * (sizeof(Word) - 1 - byte % sizeof(Word)); }

std::string TextAt(const std::vector<std::vector<Word>>& planes, size_t row) {
  std::string text;
  for (size_t byte = 0; byte < planes.size() * sizeof(Word); ++byte) {
    const auto c = static_cast<char>(planes[byte / sizeof(Word)][row] >> ShiftOf(byte));
    if (c != 0) text += c;
  }
  return text;
}

}  // namespace

NoteRows Book(int32_t book, size_t count) {
  NoteRows notes(count);
  for (size_t page = 0; page < count; ++page) {
    notes[page] = {{book, static_cast<int32_t>(page)}, "page " + std::to_string(page)};
  }
  return notes;
}

NotesDatabase::NotesDatabase(Host& host, size_t budget_bytes)
    : pool(host, budget_bytes),
      machine{host, pool, workers, SupportedIsas().back()},
      database(host, nullptr) {}

SaltedKey NotesDatabase::KeyOf(uint8_t key_byte) {
  Key key;
  key.bytes.fill(key_byte);
  MarkSecret(key.bytes.data(), key.bytes.size());
  return {key, {}};
}

void NotesDatabase::Open(bool create, uint8_t key_byte) {
  Context context(machine);
  database.Open(context, KeyOf(key_byte), create);
}

std::unique_ptr<Transaction> NotesDatabase::Begin() {
  return std::make_unique<Transaction>(database, canceled);
}

void NotesDatabase::Commit(Transaction& transaction) {
  Context context(machine);
  transaction.Commit(context);
}

TableId NotesDatabase::CreateTable(Transaction& transaction, bool with_key, Type text) {
  std::vector<Word> names(4 * kNameWords);
  MarkSecret(names.data(), names.size() * sizeof(Word));
  transaction.Lock(kSchemaLock);
  transaction.CreateTable(NewTable(pool, {{text, true}, {kInteger}, {kInteger}},
                                   with_key ? std::vector<size_t>{2, 1} : std::vector<size_t>{},
                                   names));
  return transaction.TableIds().back();
}

Word NotesDatabase::Insert(Transaction& transaction, const NoteRows& notes, TableId id) {
  Context context(machine);
  transaction.Lock(id);
  Relation rows = Rows(notes);
  rows.columns[0].type = transaction.table(id).columns[0].type;
  transaction.Insert(context, id, rows, true);
  return Unmarked(context.faults().secret_bits());
}

Word NotesDatabase::Update(Transaction& transaction, const NoteRows& old_notes,
                           const NoteRows& new_notes) {
  Context context(machine);
  transaction.Lock(kNotes);
  Relation rows = Rows(old_notes);
  const auto same_key = [](const Note& a, const Note& b) { return a.first == b.first; };
  const bool moves = !std::equal(old_notes.begin(), old_notes.end(), new_notes.begin(), same_key);
  const std::vector<size_t> assigned =
      moves ? std::vector<size_t>{0, 1, 2} : std::vector<size_t>{0};
  const Relation values = Rows(new_notes);
  for (const size_t column : assigned) rows.columns.push_back(values.columns[column]);
  transaction.Update(context, kNotes, rows, assigned);
  return Unmarked(context.faults().secret_bits());
}

Word NotesDatabase::Delete(Transaction& transaction, const NoteRows& notes) {
  Context context(machine);
  transaction.Lock(kNotes);
  transaction.Delete(context, kNotes, SelectColumns(Rows(notes), {2, 1}));
  return Unmarked(context.faults().secret_bits());
}

NoteRows NotesDatabase::Read(Transaction& transaction, TableId id) {
  Context context(machine);
  const Relation rows = transaction.Read(context, id, {0, 1, 2});
  EXPECT_EQ(rows.slots(), transaction.table(id).slots());
  std::vector<std::vector<Word>> text(rows.columns[0].words.size());
  std::transform(rows.columns[0].words.begin(), rows.columns[0].words.end(), text.begin(), WordsOf);
  const std::vector<Word> nulls = WordsOf(rows.columns[0].nulls);
  const std::vector<Word> pages = WordsOf(rows.columns[1].words[0]);
  const std::vector<Word> books = WordsOf(rows.columns[2].words[0]);
  const std::vector<Word> live = WordsOf(rows.live);
  NoteRows notes;
  for (size_t row = 0; row < rows.slots(); ++row) {
    if (live[row] == 0) continue;
    notes.push_back({{books[row], pages[row]}, nulls[row] != 0 ? NoteText() : TextAt(text, row)});
  }
  EXPECT_TRUE(!rows.dense || notes.size() == rows.slots());
  return notes;
}

TableId NotesDatabase::CreateTable(bool with_key, Type text) {
  const auto transaction = Begin();
  const TableId id = CreateTable(*transaction, with_key, text);
  Commit(*transaction);
  return id;
}

Word NotesDatabase::Insert(const NoteRows& notes, TableId id) {
  const auto transaction = Begin();
  const Word faults = Insert(*transaction, notes, id);
  Commit(*transaction);
  return faults;
}

Word NotesDatabase::Delete(const NoteRows& notes) {
  const auto transaction = Begin();
  const Word faults = Delete(*transaction, notes);
  Commit(*transaction);
  return faults;
}

NoteRows NotesDatabase::Read(TableId id) { return Read(*Begin(), id); }

void NotesDatabase::Vacuum() {
  Context context(machine);
  auto transaction = Begin();
  transaction->Lock(kNotes);
  transaction->Vacuum(context, kNotes);
  transaction->Commit(context);
  transaction.reset();
  database.store().RemoveUnusedSegments();
}

Relation NotesDatabase::Rows(const NoteRows& notes) {
  const size_t stride = 1 + dead_slots;
  const std::vector<Word> zeros(notes.size() * stride);
  std::vector<Word> live = zeros, nulls = zeros, pages = zeros, books = zeros;
  std::vector<std::vector<Word>> text(1, zeros);
  for (size_t row = 0; row < zeros.size(); ++row) {
    const auto& [key, value] = notes[row / stride];
    live[row] = row % stride == 0 ? kAllOnes : 0;
    nulls[row] = value ? 0 : kAllOnes;
    books[row] = key.first;
    pages[row] = key.second;
    for (size_t byte = 0; value && byte < value->size(); ++byte) {
      if (byte / sizeof(Word) == text.size()) text.push_back(zeros);
      text[byte / sizeof(Word)][row] |= Word{static_cast<uint8_t>((*value)[byte])} << ShiftOf(byte);
    }
  }
  Column texts{kText, {}, SecretPlane(nulls)};
  for (const std::vector<Word>& words : text) texts.words.push_back(SecretPlane(words));
  return {{texts, {kInteger, {SecretPlane(pages)}, {}}, {kInteger, {SecretPlane(books)}, {}}},
          SecretPlane(live),
          dead_slots == 0,
          {}};
}

size_t CountFiles(const MemoryHost& host, FileKind kind) {
  return std::count_if(host.files.begin(), host.files.end(),
                       [&](const auto& file) { return file.first.first == kind; });
}

}  // namespace tacit
