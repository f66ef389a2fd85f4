#include "session/required_mode.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace tacit {
namespace {

// Calls visit(column, sequence) for each sequence that a default draws on.
template <typename Visit>
void ForEachDraw(const Table& table, Visit visit) {
  for (const ColumnDefault& rule : table.rules->defaults) {
    for (const Expr* call : GeneratedCalls(rule.value.expr)) visit(rule.column, SubjectOf(*call));
  }
}

std::set<TableId> TablesAndSequences(const Transaction& transaction, const Plan& plan) {
  std::set<TableId> ids = ReachOf(transaction, plan.sink);
  ids.insert(plan.named.begin(), plan.named.end());
  const Sink& sink = plan.sink;
  if (sink.kind == Sink::Kind::kReply) return ids;
  ForEachDraw(transaction.table(sink.table), [&](size_t column, TableId sequence) {
    if (sink.kind == Sink::Kind::kInsert || Covers(sink.assigned, {column})) ids.insert(sequence);
  });
  return ids;
}

std::set<TableId> TablesShown(const Transaction& transaction, const Plan& plan) {
  std::set<TableId> ids = TablesAndSequences(transaction, plan);
  const auto is_table = [&](TableId id) { return transaction.sequences().count(id) == 0; };
  if (std::all_of(ids.begin(), ids.end(), is_table)) return ids;
  std::set<TableId> tables;
  std::copy_if(ids.begin(), ids.end(), std::inserter(tables, tables.end()), is_table);
  transaction.ForEachTable([&](const Table& table) {
    ForEachDraw(table, [&](size_t /*column*/, TableId sequence) {
      if (ids.count(sequence) != 0) tables.insert(table.id);
    });
  });
  return tables;
}

}  // namespace

bool AdmitsMode(const Statement& statement, const Plan& plan) {
  Context& context = statement.context;
  if (context.padding()) return true;
  if (statement.principal.MustPad(context)) {
    context.faults().Raise(!SecretBool(), Fault::kUserMustPad);
    return false;
  }
  const std::set<TableId> tables = TablesShown(statement.transaction, plan);
  const auto guarded = std::find_if(tables.begin(), tables.end(), [&](TableId id) {
    return statement.transaction.RequiresPadded(id);
  });
  if (guarded == tables.end()) return true;
  context.faults().Raise(!SecretBool(), Fault::kTableMustPad, *guarded);
  return false;
}

}  // namespace tacit
