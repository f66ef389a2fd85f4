#include "transaction/rewrite.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <utility>

#include "operators/compact.h"
#include "operators/keys.h"
#include "operators/sort.h"
#include "passes/masks.h"
#include "platform/error.h"
#include "storage/fold.h"
#include "transaction/conform.h"
#include "transaction/key_sets.h"
#include "transaction/references.h"

namespace tacit {
namespace {

// Where the columns that are kept have gone.
class Moves {
 public:
  explicit Moves(const Rewrite& rewrite) {
    for (size_t place = 0; place < rewrite.columns.size(); ++place) {
      const size_t* old = std::get_if<size_t>(&rewrite.columns[place].source);
      if (old != nullptr) places_.emplace(*old, place);
    }
  }

  bool Keeps(const Ordinals& before, const Ordinals& after) const {
    return std::equal(
        before.begin(), before.end(), after.begin(), after.end(),
        [&](size_t a, size_t b) { return places_.count(a) != 0 && places_.at(a) == b; });
  }

  void Follow(size_t& column) const {
    RequireWellFormed(places_.count(column) != 0, "a rule uses a column that is not kept");
    column = places_.at(column);
  }

  void Follow(Ordinals& columns) const {
    for (size_t& column : columns) Follow(column);
  }

  void Follow(Expr& expr) const {
    if (expr.kind == Expr::Kind::kColumn) Follow(expr.index);
    for (Expr& argument : expr.arguments) Follow(argument);
  }

 private:
  std::map<size_t, size_t> places_;
};

// Empty, and with the widths of the columns that it keeps.
Table Successor(Context& context, const Table& old, const Rewrite& rewrite, const Moves& moves) {
  std::vector<ColumnLayout> declared;
  declared.reserve(rewrite.columns.size());
  for (const Rewrite::NewColumn& column : rewrite.columns) declared.push_back(column.declared);
  const Table fresh = NewTable(context.pool(), std::move(declared), rewrite.primary_key, {});

  Table table = old;
  table.columns = fresh.columns;
  table.has_row_id = fresh.has_row_id;
  table.key = fresh.key;
  for (size_t place = 0; place < rewrite.columns.size(); ++place) {
    const size_t* kept = std::get_if<size_t>(&rewrite.columns[place].source);
    if (kept == nullptr) continue;
    RequireWellFormed(*kept < old.declared_columns(), "a rewrite keeps a missing column");
    table.columns[place].words = old.columns[*kept].words;
  }

  const auto rules = std::make_shared<Rules>(*old.rules);
  for (IndexDefinition& index : table.indexes) moves.Follow(index.columns);
  for (Formula& check : rules->checks) moves.Follow(check.expr);
  for (ForeignKey& key : rules->foreign_keys) moves.Follow(key.columns);
  for (ColumnDefault& rule : rules->defaults) {
    moves.Follow(rule.column);
    moves.Follow(rule.value.expr);
  }
  table.rules = rules;
  return table;
}

Relation DeclaredColumns(const Relation& old_rows, const Rewrite& rewrite,
                         const ComputeColumn& compute) {
  Relation rows = SelectColumns(old_rows, {});
  for (const Rewrite::NewColumn& column : rewrite.columns) {
    const size_t* kept = std::get_if<size_t>(&column.source);
    rows.columns.push_back(kept != nullptr ? old_rows.columns[*kept]
                                           : compute(old_rows, std::get<Formula>(column.source)));
  }
  return rows;
}

// Dead slots go last. Among the keys they would show in an encrypted table, and as gaps in row ids.
Relation Rekeyed(Context& context, Table& table, Relation rows) {
  if (!table.has_row_id) {
    rows = Sort(context, rows, Ascending(table.key));
    context.faults().Raise(Repeats(context, SelectColumns(rows, table.key)), Fault::kDuplicateKey,
                           FaultDetail(table.id, 0));
  }
  if (!rows.dense) rows = CompactTo(context, rows, rows.slots());
  if (table.has_row_id) {
    const Planes ids{Plane::Filled(context.pool(), rows.slots(), 0),
                     RowNumbers(context, rows.slots())};
    rows.columns.push_back({Type{TypeKind::kBigint}, ids, {}});
    table.next_row_id = rows.slots();
  }
  return rows;
}

void FollowInReferrers(Transaction& transaction, TableId parent, const Moves& moves) {
  std::set<TableId> children;
  for (const Referrer& referrer : ReferrersOf(transaction, parent)) {
    children.insert(referrer.child->id);
  }
  for (const TableId id : children) {
    Table child = transaction.table(id);
    const auto rules = std::make_shared<Rules>(*child.rules);
    for (ForeignKey& key : rules->foreign_keys) {
      if (key.parent == parent) moves.Follow(key.parent_columns);
    }
    child.rules = rules;
    transaction.Redefine(std::move(child));
  }
}

}  // namespace

void RewriteTable(Context& context, Transaction& transaction, TableId id, const Rewrite& rewrite,
                  const ComputeColumn& compute) {
  const Table old = transaction.table(id);
  const Moves moves(rewrite);
  Table table = Successor(context, old, rewrite, moves);

  const Relation old_rows = ScanTable(context, old, ColumnRange(0, old.columns.size()));
  Relation rows = ConformToTable(context, table, DeclaredColumns(old_rows, rewrite, compute),
                                 ColumnRange(0, table.declared_columns()));
  if (table.has_row_id && old.has_row_id) {
    rows.columns.push_back(old_rows.columns.back());
  } else if (table.has_row_id || !moves.Keeps(old.key, table.key)) {
    rows = Rekeyed(context, table, std::move(rows));
  }
  rows = FitText(context, table.columns, std::move(rows));
  RequireCapacityFits(table.columns, table.options.capacity);
  transaction.ReplaceRows(context, std::move(table), rows);
  FollowInReferrers(transaction, id, moves);
}

void Truncate(Context& context, Transaction& transaction, const std::vector<TableId>& ids) {
  for (const TableId id : ids) {
    for (const Referrer& referrer : ReferrersOf(transaction, id)) {
      if (std::find(ids.begin(), ids.end(), referrer.child->id) != ids.end()) continue;
      throw Error(sqlstate::kFeatureNotSupported,
                  "A table cannot be truncated without those that refer to it");
    }
    Table table = transaction.table(id);
    if (table.slots() == 0) continue;
    const size_t slots = table.options.capacity;
    const Relation none{ZeroColumns(context.pool(), {slots, table.columns}),
                        Plane::Filled(context.pool(), slots, 0),
                        slots == 0,
                        {}};
    table.live_rows = {};
    transaction.ReplaceRows(context, std::move(table), none);
  }
}

}  // namespace tacit
