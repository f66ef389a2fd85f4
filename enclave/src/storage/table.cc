#include "storage/table.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "crypto/key.h"
#include "platform/error.h"

namespace tacit {
namespace {

size_t FirstWidth(const Type& type) {
  if (!type.is_text()) return type.words();
  RequireWellFormed(MaxTextWords(type) > 0, "a text column of length 0");
  // A BYTEA has two digits for each byte.
  const size_t bytes = kMinTextClassBytes * (type.kind == TypeKind::kBytea ? 2 : 1);
  return std::min(bytes / sizeof(Word), MaxTextWords(type));
}

}  // namespace

Table NewTable(PagePool& pool, std::vector<ColumnLayout> columns, std::vector<size_t> primary_key,
               std::vector<Word> names) {
  if (columns.size() > kMaxColumns) {
    throw Error(sqlstate::kTooManyColumns,
                "A table can have at most " + std::to_string(kMaxColumns) + " columns");
  }
  std::set<size_t> seen;
  for (const size_t column : primary_key) {
    RequireWellFormed(column < columns.size() && seen.insert(column).second,
                      "a primary key names a missing column, or one twice");
    columns[column].nullable = false;
  }
  Table table;
  table.has_row_id = primary_key.empty();
  if (table.has_row_id) {
    primary_key.push_back(columns.size());
    columns.push_back({Type{TypeKind::kBigint}});
  }
  for (ColumnLayout& column : columns) column.words = FirstWidth(column.type);
  table.base.rows = DenseRelation(pool, 0, ZeroColumns(pool, {0, columns}));
  table.columns = std::move(columns);
  table.key = std::move(primary_key);
  table.names = std::make_shared<const std::vector<Word>>(std::move(names));
  return table;
}

bool IsKeyOf(const Table& table, const std::vector<size_t>& columns) {
  const std::set<size_t> distinct(columns.begin(), columns.end());
  return !columns.empty() && distinct.size() == columns.size() &&
         *distinct.rbegin() < table.declared_columns();
}

bool MatchesParent(const Table& child, const ForeignKey& key, const Table& parent) {
  const auto comparable = [&](size_t own, size_t referred) {
    const Type& a = child.columns[own].type;
    const Type& b = parent.columns[referred].type;
    return a == b || (a.is_text() && b.is_text()) ||
           (a.is_exact() && b.is_exact() && a.scale == b.scale);
  };
  return std::equal(key.columns.begin(), key.columns.end(), key.parent_columns.begin(),
                    key.parent_columns.end(), comparable);
}

std::map<size_t, Encoding> EncodingsOf(const Table& table) {
  std::map<size_t, Encoding> encodings;
  for (size_t i = 0; i < table.columns.size(); ++i) {
    if (table.columns[i].encoding) encodings[i] = table.columns[i].encoding;
  }
  return encodings;
}

bool IsVeiled(const Table& table, size_t column) {
  std::set<size_t> sources{column};
  if (const Formula* formula = table.rules->DefaultOf(column)) AddColumns(formula->expr, sources);
  return std::any_of(sources.begin(), sources.end(), [&](size_t source) {
    return source < table.columns.size() && table.columns[source].encoding.hides_anything();
  });
}

size_t MaxTextWords(const Type& type) {
  constexpr size_t kMaxWords = kMaxTextBytes / sizeof(Word);
  return type.kind == TypeKind::kText ? kMaxWords : std::min<size_t>(type.precision, kMaxWords);
}

void RequireCapacityFits(const std::vector<ColumnLayout>& columns, size_t capacity) {
  if (capacity * PlanesOf(columns) * sizeof(Word) <= kMaxCapacityBytes) return;
  throw Error(sqlstate::kLimitExceeded, "A table's capacity can take at most " +
                                            std::to_string(kMaxCapacityBytes >> 30) +
                                            " GiB. Choose a smaller one");
}

Snapshot ApplyChanges(Context& context, Snapshot snapshot, const ChangeSet& changes) {
  if (snapshot.schema.sequences != changes.schema.sequences) {
    for (const auto& [id, sequence] : *snapshot.schema.sequences) {
      if (changes.schema.sequences->count(id) == 0) snapshot.marks.erase(id);
    }
  }
  for (const auto& [id, mark] : changes.marks) snapshot.marks[id] = mark;
  snapshot.schema = changes.schema;
  for (const TableId id : changes.dropped) snapshot.tables.erase(id);
  for (const auto& [id, written] : changes.written) {
    const auto table = std::make_shared<Table>(written);
    table->delta = Append(context, std::move(table->delta), std::exchange(table->pending, {}));
    snapshot.tables[id] = table;
  }
  return snapshot;
}

uint64_t NewSchemaVersion() {
  constexpr uint64_t kLeast = 1'000'000'000'000'000;
  uint64_t bits = 0;
  FillRandom(&bits, sizeof bits);
  return kLeast + bits % (8 * kLeast);
}

}  // namespace tacit
