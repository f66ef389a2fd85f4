#include "index/table_trees.h"

#include <algorithm>
#include <exception>
#include <utility>

#include "index/limits.h"
#include "operators/keys.h"
#include "passes/chunks.h"
#include "platform/error.h"
#include "storage/fold.h"

namespace tacit {
namespace {

bool FitsIn(const std::vector<ColumnLayout>& narrow, const std::vector<ColumnLayout>& wide) {
  return std::equal(
      narrow.begin(), narrow.end(), wide.begin(), wide.end(),
      [](const ColumnLayout& a, const ColumnLayout& b) { return a.words <= b.words; });
}

}  // namespace

Uniqueness::Uniqueness(const Table& table) : keys_{table.key} {
  for (const IndexDefinition& index : table.indexes) {
    if (index.unique) keys_.push_back(index.columns);
  }
}

bool Uniqueness::Has(const ColumnList& columns) const {
  return std::any_of(keys_.begin(), keys_.end(),
                     [&](const ColumnList& key) { return SameColumns(key, columns); });
}

bool SameColumns(const ColumnList& a, const ColumnList& b) {
  return std::is_permutation(a.begin(), a.end(), b.begin(), b.end());
}

History History::Of(const Table& table) {
  const Delta& own = table.pending;
  const uint64_t replacing_from =
      table.folded_records + table.delta.slots() + (own.updated == own.slots() ? 0 : own.slots());
  History history{table.folded_records, replacing_from, table.delta,
                  table.columns,        table.slots(),  Uniqueness(table)};
  auto& parts = history.records.parts;
  parts.insert(parts.end(), own.parts.begin(), own.parts.end());
  return history;
}

TableTrees::TableTrees(Context& context, const Table& table, const TreeKeys& keys)
    : most_rows_(table.slots() + IndexHeadroom(table.slots())),
      nearly_full_slots_(most_rows_ - IndexHeadroom(table.slots()) / 4),
      undo_({table.columns, table.key}),
      position_(table.folded_records + table.delta.slots()),
      unique_(table) {
  const Relation rows = ScanTable(context, table, ColumnRange(0, table.columns.size()));
  trees_.emplace_back(context, RowFormat(table.columns, table.key), rows, most_rows_);
  for (const TreeKey& key : keys) {
    if (key != table.key)
      trees_.emplace_back(context, RowFormat(table.columns, key), rows, most_rows_);
  }
  broken_ = std::any_of(trees_.begin(), trees_.end(),
                        [&](const KeyTree& tree) { return tree.RevealOverflow(context); });
}

void TableTrees::KeepOnly(const TreeKeys& keys) {
  const std::lock_guard lock(mutex_);
  trees_.remove_if([&](const KeyTree& tree) { return keys.count(tree.format().key()) == 0; });
}

void TableTrees::Advance(Context& context, History history) {
  const std::lock_guard lock(mutex_);
  ApplyWaiting(context);
  if (history.end() == position_) std::swap(unique_, history.unique);
  if (broken_ || history.end() <= position_) return;
  if (history.first > position_ || history.table_slots > most_rows_ ||
      !FitsIn(history.columns, format().columns())) {
    broken_ = true;
    return;
  }
  waiting_ = std::move(history);
  if (waiting_->end() - position_ <= kFewRecords) return;
  busy_ = true;
  ApplyWaiting(context);
  busy_ = false;
}

void TableTrees::ApplyWaiting(Context& context) {
  if (!waiting_) return;
  History history = *std::exchange(waiting_, std::nullopt);
  unique_ = std::move(history.unique);
  try {
    uint64_t first = history.first;
    for (const auto& shared : history.records.parts) {
      const Part& part = *shared;
      const uint64_t end = first + part.rows.slots();
      if (end > position_) {
        const Planes masks{part.rows.live, part.rows.columns.back().words.front()};
        RowReader reader(Joined(masks, format().PlanesOf(context, part.rows)), position_ - first);
        for (; position_ < end; ++position_) {
          Word* record = reader.Next();
          format().Encode(record + 2);
          Apply(record + 2, SecretBool::Nonzero(record[0]), SecretBool::Nonzero(record[1]),
                position_ >= history.replacing_from);
        }
      }
      first = end;
    }
  } catch (const std::exception&) {
    broken_ = true;
  }
}

std::optional<Candidates> TableTrees::Find(Context& context, const Table& table, const TreeKey& key,
                                           const ColumnList& columns, const Search& search) {
  if (busy_) return {};
  const std::lock_guard lock(mutex_);
  ApplyWaiting(context);
  const auto tree = std::find_if(trees_.begin(), trees_.end(),
                                 [&](const KeyTree& each) { return each.format().key() == key; });
  if (broken_ || tree == trees_.end() || !FitsIn(format().columns(), table.columns)) return {};
  std::optional<std::vector<Relation>> records = RecordsTowards(context, table, columns);
  if (!records) return {};
  try {
    std::optional<Relation> rows = search(*tree, SlotsOf(*records), unique_);
    broken_ = tree->RevealOverflow(context);
    if (rows && !broken_) return Candidates{std::move(*rows), std::move(*records)};
  } catch (const std::exception&) {
    broken_ = true;
  }
  return {};
}

void TableTrees::Settle(Context& context) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return;
  ApplyWaiting(context);
  if (broken_) return;
  try {
    for (KeyTree& tree : trees_) tree.tree().Settle();
  } catch (const std::exception&) {
    broken_ = true;
  }
}

std::optional<std::vector<Relation>> TableTrees::RecordsTowards(Context& context,
                                                                const Table& table,
                                                                const ColumnList& columns) const {
  const uint64_t committed = table.folded_records + table.delta.slots();
  if (position_ < table.folded_records || position_ > committed + undo_.size()) return {};
  std::vector<Relation> records =
      position_ > committed
          ? std::vector{undo_.Records(context.pool(), position_ - committed, columns)}
          : RecordsOf(context, table.delta, position_ - table.folded_records, columns);
  for (Relation& own : RecordsOf(context, table.pending, 0, columns)) {
    records.push_back(std::move(own));
  }
  return records;
}

void TableTrees::Apply(const Word* row, SecretBool live, SecretBool tombstone, bool replaces) {
  const size_t words = format().words();
  const SecretBool stores = live & !tombstone;
  std::vector<Word> old_row(words);
  ObliviousTree& primary = trees_.front().tree();
  const SecretBool existed = replaces
                                 ? primary.Replace(row, stores, old_row.data())
                                 : primary.Change(row, stores, live & tombstone, old_row.data());
  CopyIf(!existed, row, old_row.data(), words);
  undo_.Add(old_row.data(), live, existed);

  for (auto other = std::next(trees_.begin()); other != trees_.end(); ++other) {
    std::vector<Word> entry(words);
    std::vector<Word> unused(words);
    other->format().Convert(format(), old_row.data(), entry.data());
    other->tree().Change(entry.data(), {}, live & existed, unused.data());
    other->format().Convert(format(), row, entry.data());
    other->tree().Change(entry.data(), stores, {}, unused.data());
    other->DependOn(trees_.front());
  }
}

}  // namespace tacit
