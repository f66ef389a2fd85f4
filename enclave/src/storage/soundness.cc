#include "storage/soundness.h"

#include <algorithm>
#include <cstdint>
#include <limits>

#include "passes/slices.h"
#include "storage/damage.h"
#include "storage/dictionary.h"

namespace tacit {
namespace {

constexpr ColumnLayout kMask{{TypeKind::kInteger}, false, 1};

bool Suits(const Type& type, size_t words) {
  return type.is_text() ? words > 0 : words == type.words();
}

// Text may be stored at any width.
bool Holds(const Column& column, const ColumnLayout& declared) {
  return column.type == declared.type && column.nullable() == declared.nullable &&
         Suits(column.type, column.words.size());
}

bool HasSoundColumns(const Table& table) {
  const auto is_sound = [](const ColumnLayout& column) {
    return Suits(column.type, column.words) && column.encoding.kind <= Encoding::kKinds;
  };
  return !table.columns.empty() && table.declared_columns() <= kMaxColumns &&
         std::all_of(table.columns.begin(), table.columns.end(), is_sound);
}

bool HasSoundKey(const Table& table) {
  const bool names_columns = table.has_row_id
                                 ? table.key == std::vector{table.columns.size() - 1} &&
                                       table.columns.back().type == Type{TypeKind::kBigint}
                                 : IsKeyOf(table, table.key);
  return names_columns && std::none_of(table.key.begin(), table.key.end(), [&](size_t column) {
           return table.columns[column].nullable;
         });
}

bool IsSound(const Dictionary& dictionary, const ColumnLayout& declared, size_t slots) {
  const Relation& entries = dictionary.entries.rows;
  const Relation& vector = dictionary.vector.rows;
  const auto is_slice = [](const Column& column) { return Holds(column, kMask); };
  return declared.encoding && entries.dense && entries.slots() > 0 && entries.slots() <= slots &&
         entries.columns.size() == 1 && Holds(entries.columns.front(), declared) && vector.dense &&
         vector.slots() == DivideUp(slots, kSliceRows) &&
         vector.columns.size() == std::max<size_t>(1, Log2Up(entries.slots())) &&
         std::all_of(vector.columns.begin(), vector.columns.end(), is_slice);
}

bool HasSoundBase(const Table& table) {
  const Part& base = table.base;
  if (base.rows.columns.size() != table.columns.size()) return false;
  size_t dictionaries = 0;
  for (size_t i = 0; i < table.columns.size(); ++i) {
    const Column& column = base.rows.columns[i];
    const auto found = base.dictionaries.find(i);
    if (found == base.dictionaries.end()) {
      if (!Holds(column, table.columns[i])) return false;
      continue;
    }
    ++dictionaries;
    if (!IsSound(*found->second, table.columns[i], base.rows.slots())) return false;
  }
  return dictionaries == base.dictionaries.size();
}

bool IsSound(const Delta& delta, const Table& table) {
  const auto has_records = [&](const std::shared_ptr<const Part>& part) {
    const std::vector<Column>& columns = part->rows.columns;
    return columns.size() == table.columns.size() + 1 && Holds(columns.back(), kMask) &&
           std::equal(columns.begin(), columns.end() - 1, table.columns.begin(), Holds);
  };
  return delta.inserted <= delta.slots() &&
         std::all_of(delta.parts.begin(), delta.parts.end(), has_records);
}

bool IsSound(const Formula& formula) {
  const std::vector<Column>& constants = formula.constants.columns;
  const auto is_whole = [](const Column& column) {
    return Suits(column.type, column.words.size());
  };
  return formula.constants.slots() == 1 && !(formula.timed && constants.empty()) &&
         std::all_of(constants.begin(), constants.end(), is_whole);
}

// A default that called for a default would never end.
bool IsSound(const ColumnDefault& rule, const Table& table) {
  const std::vector<const Expr*> calls = GeneratedCalls(rule.value.expr);
  const auto is_nextval = [](const Expr* call) { return call->op == Operator::kNextval; };
  return rule.column < table.declared_columns() &&
         rule.value.expr.type == table.columns[rule.column].type && IsSound(rule.value) &&
         std::all_of(calls.begin(), calls.end(), is_nextval);
}

void RequireSoundRules(const Table& table, const Snapshot& snapshot) {
  for (const IndexDefinition& index : table.indexes) {
    RequireIntact(IsKeyOf(table, index.columns), "an index does not fit its table");
  }
  for (const Formula& check : table.rules->checks) {
    RequireIntact(IsSound(check), "a check lacks its constants");
  }
  for (const ColumnDefault& rule : table.rules->defaults) {
    RequireIntact(IsSound(rule, table), "a default does not fit its table");
  }
  for (const ForeignKey& key : table.rules->foreign_keys) {
    const auto parent = snapshot.tables.find(key.parent);
    RequireIntact(parent != snapshot.tables.end() && IsKeyOf(table, key.columns) &&
                      IsKeyOf(*parent->second, key.parent_columns) &&
                      MatchesParent(table, key, *parent->second),
                  "a foreign key does not fit its tables");
  }
}

}  // namespace

void RequireSound(const Table& table) {
  RequireIntact(table.names != nullptr && HasSoundColumns(table) && HasSoundKey(table),
                "a table's columns cannot be as they are stored");
  RequireIntact(HasSoundBase(table) && IsSound(table.delta, table) &&
                    IsSound(table.pending, table) && table.slots() <= kMaxSlots,
                "a table's rows do not fit its columns");
}

void RequireSound(const Snapshot& snapshot) {
  const TableId next_id = snapshot.schema.next_table_id;
  RequireIntact(next_id >= kFirstTableId && next_id <= TableId{std::numeric_limits<int32_t>::max()},
                "the next id is out of range");
  for (const auto& [id, table] : snapshot.tables) {
    RequireIntact(id >= kFirstTableId && id < next_id, "a table's id is out of range");
    RequireSoundRules(*table, snapshot);
  }
}

}  // namespace tacit
