#include "index/people.h"

#include <algorithm>
#include <utility>

#include "storage/fold.h"

namespace tacit {
namespace {

const std::vector<Type> kTypes{{TypeKind::kInteger}, {TypeKind::kBigint}, {TypeKind::kText}};
const std::vector<size_t> kAllColumns{kAge, kId, kName};

// A NULL's words are garbage.
Word WordOf(const Cell& cell, size_t word, size_t words) {
  if (const auto* number = std::get_if<int64_t>(&cell)) {
    return static_cast<Word>(*number >> (32 * (words - 1 - word)));
  }
  const auto* text = std::get_if<std::string>(&cell);
  if (text == nullptr) return 0xbad;
  Word bytes = 0;
  for (size_t i = 4 * word; i < 4 * word + 4; ++i) {
    bytes = bytes << 8 | (i < text->size() ? static_cast<uint8_t>((*text)[i]) : 0);
  }
  return bytes;
}

Cell CellOf(const Type& type, const std::vector<std::vector<Word>>& planes, size_t row) {
  int64_t number = static_cast<int32_t>(planes.front()[row]);
  if (planes.size() == 2) number = number * (int64_t{1} << 32) + planes.back()[row];
  if (!type.is_text()) return number;
  std::string text;
  for (const std::vector<Word>& plane : planes) {
    for (const int shift : {24, 16, 8, 0}) text += static_cast<char>(plane[row] >> shift);
  }
  return text.substr(0, text.find('\0'));
}

}  // namespace

People::People(MachineSetup setup, Storage storage, size_t lent_threads)
    : TestMachine(setup, lent_threads), indexes([this] {
        const std::lock_guard lock(mutex_);
        return snapshot_;
      }) {
  while (workers.threads() <= lent_threads) std::this_thread::yield();
  latest.table =
      NewTable(pool, {{kTypes[kAge], true}, {kTypes[kId]}, {kTypes[kName], true}}, {kId}, {});
  latest.table.id = kFirstTableId;
  latest.table.options.storage = storage;
  latest.table.indexes.resize(3);
  latest.table.indexes[0].columns = {kAge};
  latest.table.indexes[1].columns = {kName, kAge};
  latest.table.indexes[2].columns = {kName};
  Commit(latest);
}

Relation People::Encode(const std::vector<Cells>& rows, const std::vector<Type>& types) {
  Relation relation = DenseRelation(pool, rows.size(), {});
  const auto plane_of = [&](const auto& word_of) {
    std::vector<Word> words(rows.size());
    std::transform(rows.begin(), rows.end(), words.begin(), word_of);
    return SecretPlane(words);
  };
  for (size_t c = 0; c < types.size(); ++c) {
    size_t words = types[c].is_text() ? kMinTextClassBytes / sizeof(Word) : types[c].words();
    for (const Cells& row : rows) {
      const auto* text = std::get_if<std::string>(&row[c]);
      while (text != nullptr && text->size() > words * sizeof(Word)) words *= 2;
    }
    Column& column = relation.columns.emplace_back();
    column.type = types[c];
    column.nulls = plane_of([&](const Cells& row) { return row[c] == Cell(kNull) ? kAllOnes : 0; });
    for (size_t w = 0; w < words; ++w) {
      column.words.push_back(plane_of([&](const Cells& row) { return WordOf(row[c], w, words); }));
    }
  }
  return relation;
}

std::vector<Cells> People::LiveRows(const Relation& rows) {
  std::vector<Cells> all(rows.slots());
  for (const Column& column : rows.columns) {
    std::vector<std::vector<Word>> planes(column.words.size());
    std::transform(column.words.begin(), column.words.end(), planes.begin(), WordsOf);
    const auto nulls = column.nullable() ? WordsOf(column.nulls) : std::vector<Word>(all.size());
    for (size_t i = 0; i < all.size(); ++i) {
      all[i].push_back(nulls[i] != 0 ? Cell(kNull) : CellOf(column.type, planes, i));
    }
  }
  std::vector<Cells> live;
  const std::vector<Word> mask = WordsOf(rows.live);
  for (size_t i = 0; i < all.size(); ++i) {
    if (mask[i] != 0) live.push_back(all[i]);
  }
  return live;
}

void People::Write(View& view, const std::vector<PersonRecord>& records) {
  std::vector<Cells> rows;
  std::vector<Word> live;
  std::vector<Word> tombstones;
  Delta added{{}, 0, true, true};
  for (const PersonRecord& record : records) {
    rows.push_back(record.row);
    live.push_back(record.live ? kAllOnes : 0);
    tombstones.push_back(record.tombstone ? kAllOnes : 0);
    if (!record.tombstone) ++added.inserted;
    const int64_t id = std::get<int64_t>(record.row[kId]);
    if (record.live && record.tombstone) view.rows.erase(id);
    if (record.live && !record.tombstone) view.rows[id] = record.row;
  }
  Relation part = Encode(rows, kTypes);
  part.columns[kId].nulls = {};
  part.columns.push_back(IntegerColumn(SecretPlane(tombstones)));
  part.live = SecretPlane(live);
  part.dense = false;
  size_t& name_words = view.table.columns[kName].words;
  name_words = std::max(name_words, part.columns[kName].words.size());
  added.Add({part});
  view.table.pending = Append(context, view.table.pending, added);
}

std::function<void()> People::CommitLater(View& view, bool folds) {
  Table& table = view.table;
  ChangeSet changes;
  changes.written[table.id] = table;
  const Indexes::Commit commit = Indexes::BeforeCommit(changes);
  table.delta = Append(context, table.delta, std::exchange(table.pending, {}));
  if (folds) {
    table.base = {ScanTable(context, table, kAllColumns)};
    table.folded_records += std::exchange(table.delta, {}).slots();
  }
  latest = view;
  Snapshot next;
  next.tables[table.id] = std::make_shared<const Table>(table);
  const std::lock_guard lock(mutex_);
  snapshot_ = std::make_shared<const Snapshot>(std::move(next));
  return [this, commit, folds] { indexes.AfterCommit(context, commit, folds); };
}

void People::Load(size_t rows) {
  std::vector<PersonRecord> records;
  records.reserve(rows);
  for (int64_t i = 0; i < static_cast<int64_t>(rows); ++i) {
    records.push_back({{i % 90, 2 * i, "name " + std::to_string(i % 50)}});
  }
  Write(latest, records);
  Commit(latest, true);
}

Relation People::Find(const View& view, const KeyProbe& probe) {
  return indexes.Find(context, view.table, probe, kAllColumns);
}

Relation People::Find(const View& view, const KeyRange& range) {
  return indexes.Find(context, view.table, range, kAllColumns);
}

bool People::UsesIndex(const std::function<void()>& call) {
  host.trace.clear();
  call();
  const std::string check = "reveal " + std::to_string(static_cast<int>(Reason::kStashOverflow));
  return std::any_of(host.trace.begin(), host.trace.end(),
                     [&](const std::string& line) { return line.rfind(check + " ", 0) == 0; });
}

}  // namespace tacit
