// A database of tables of three nullable integers, with any constraints.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "transaction/alteration.h"
#include "transaction/notes_database.h"

namespace tacit {

using Cell = std::optional<int32_t>;
using Row = std::array<Cell, 3>;
using Rows = std::vector<Row>;
using Values = std::vector<uint64_t>;

constexpr Cell kNull;

template <typename Value>
Value Marked(Value value) {
  MarkSecret(&value, sizeof value);
  return value;
}

inline ForeignKey Refers(size_t column, TableId parent, Action on_delete, size_t parent_column = 0,
                         Action on_update = Action::kNoAction) {
  return {{column}, parent, {parent_column}, on_delete, on_update, Marked(Name())};
}

class IntegerTables {
 public:
  IntegerTables() { Restart(); }

  void Restart() {
    db.reset();
    db.emplace(host);
    db->Open();
  }

  Plane SecretPlane(std::vector<Word> words) {
    MarkSecret(words.data(), words.size() * sizeof(Word));
    Plane plane = Plane::Allocate(db->pool, words.size());
    plane.Write(0, words.size(), words.data());
    return plane;
  }

  Relation RelationOf(const Rows& rows) {
    std::vector<Column> columns;
    for (size_t column = 0; column < Row().size(); ++column) {
      std::vector<Word> words, nulls;
      for (const Row& row : rows) {
        words.push_back(row[column].value_or(1));
        nulls.push_back(row[column] ? 0 : kAllOnes);
      }
      columns.push_back({kInteger, {SecretPlane(words)}, SecretPlane(nulls)});
    }
    return DenseRelation(db->pool, rows.size(), columns);
  }

  Formula Constant(int32_t value) {
    return {{Expr::Kind::kParameter, kInteger, 0, 0, {}, {}},
            SelectColumns(RelationOf({{value}}), {0}),
            false,
            std::vector<Word>(kNameWords)};
  }

  Formula Below(size_t column, int32_t limit) {
    Formula check = Constant(limit);
    const Expr value{Expr::Kind::kColumn, kInteger, column, 0, {}, {}};
    check.expr = {Expr::Kind::kCall, {}, 0, 0, Operator::kLess, {value, check.expr}};
    return check;
  }

  // Each of these is a transaction, and gives its fault bits.
  template <typename Action>
  Word Commit(Action action) {
    Context context(db->machine);
    context.set_padding(padding);
    const auto transaction = db->Begin();
    action(context, *transaction);
    transaction->Commit(context);
    detail = Unmarked(context.faults().secret_detail());
    reveals = context.revealed();
    return Unmarked(context.faults().secret_bits());
  }

  Word Change(const SchemaChange& change) {
    return Commit([&](Context& context, Transaction& own) { ChangeSchema(context, own, change); });
  }

  Word Alter(TableId id, Alteration alteration) {
    alteration.table = id;
    SchemaChange change;
    change.alterations = {alteration};
    return Change(change);
  }

  // Its first column is its key.
  TableId Create(const std::vector<ForeignKey>& keys = {},
                 const std::vector<IndexDefinition>& indexes = {}) {
    SchemaChange change;
    change.new_table = NewTable(db->pool, std::vector<ColumnLayout>(3, {kInteger, true}), {0},
                                std::vector<Word>(4 * kNameWords));
    Alteration& alteration = change.alterations.emplace_back();
    alteration.table = db->Begin()->next_id();
    alteration.foreign_keys = keys;
    alteration.indexes = indexes;
    EXPECT_EQ(Change(change), 0U);
    return alteration.table;
  }

  Word Insert(TableId id, const Rows& rows) {
    return Commit([&](Context& context, Transaction& own) {
      own.Insert(context, id, RelationOf(rows), false);
    });
  }

  Word Update(TableId id, const Rows& before, const Rows& after, size_t assigned) {
    Relation rows = RelationOf(before);
    rows.columns.push_back(RelationOf(after).columns[assigned]);
    return Commit(
        [&](Context& context, Transaction& own) { own.Update(context, id, rows, {assigned}); });
  }

  Word Delete(TableId id, int32_t key) {
    return Commit([&](Context& context, Transaction& own) {
      own.Delete(context, id, SelectColumns(RelationOf({{key}}), {0}));
    });
  }

  Rows Read(TableId id) {
    Context context(db->machine);
    const Relation stored = db->Begin()->Read(context, id, {0, 1, 2});
    Rows slots(stored.slots());
    for (size_t i = 0; i < stored.columns.size(); ++i) {
      const Column& column = stored.columns[i];
      const std::vector<Word> words = WordsOf(column.words[0]);
      const std::vector<Word> nulls =
          column.nullable() ? WordsOf(column.nulls) : std::vector<Word>(slots.size());
      for (size_t row = 0; row < slots.size(); ++row) {
        if (nulls[row] == 0) slots[row][i] = words[row];
      }
    }
    Rows rows;
    const std::vector<Word> live = WordsOf(stored.live);
    for (size_t row = 0; row < slots.size(); ++row) {
      if (live[row] != 0) rows.push_back(slots[row]);
    }
    return rows;
  }

  // By the last transaction.
  Values Revealed(Reason reason) const {
    Values values;
    for (const auto& reveal : reveals) {
      if (reveal.reason == reason) values.push_back(reveal.value);
    }
    return values;
  }

  MemoryHost host;
  std::optional<NotesDatabase> db;
  std::optional<Padding> padding;
  Word detail = 0;
  std::vector<tacit::Revealed> reveals;
};

}  // namespace tacit
