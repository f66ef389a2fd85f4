#include "transaction/generated.h"

#include <set>

#include "expressions/evaluate.h"
#include "platform/error.h"
#include "transaction/transaction.h"

namespace tacit {

Ordinals GeneratedColumns(const Table& table) {
  Ordinals columns;
  for (const ColumnDefault& rule : table.rules->defaults) {
    if (rule.identity == Generated::kStored) columns.push_back(rule.column);
  }
  return columns;
}

bool IsGenerated(const Table& table, size_t column) {
  return Overlap(GeneratedColumns(table), {column});
}

Relation Regenerate(Context& context, const Table& table, Relation rows) {
  for (const ColumnDefault& rule : table.rules->defaults) {
    if (rule.identity != Generated::kStored) continue;
    rows.columns[rule.column] =
        Evaluate(context, rows, rule.value.constants, {rule.value.expr}).front();
  }
  return rows;
}

void RequireGeneratedFit(const Transaction& transaction, const Table& table) {
  const Ordinals generated = GeneratedColumns(table);
  for (const ColumnDefault& rule : table.rules->defaults) {
    if (rule.identity != Generated::kStored) continue;
    std::set<size_t> read;
    AddColumns(rule.value.expr, read);
    RequireWellFormed(!rule.value.timed && GeneratedCalls(rule.value.expr).empty() &&
                          (read.empty() || *read.rbegin() < table.declared_columns()) &&
                          !Overlap(generated, {read.begin(), read.end()}),
                      "a generated column depends on more than its row's other columns");
  }
  for (const ForeignKey& key : table.rules->foreign_keys) {
    RequireWellFormed(
        !Overlap(generated, key.columns) &&
            !Overlap(GeneratedColumns(transaction.table(key.parent)), key.parent_columns),
        "a foreign key has a generated column");
  }
}

}  // namespace tacit
