#include "session/writing.h"

#include <algorithm>
#include <utility>

#include "operators/compact.h"
#include "operators/keys.h"
#include "operators/select.h"
#include "plan/sensitivity.h"
#include "platform/error.h"
#include "session/text_growth.h"
#include "session/upsert.h"
#include "transaction/generated.h"
#include "transaction/repeats.h"
#include "transaction/writes.h"

namespace tacit {
namespace {

// Without the columns that are there for RETURNING or for a conflict.
Relation StoredColumns(const Sink& sink, const Table& table, const Relation& rows) {
  const size_t count = sink.kind == Sink::Kind::kInsert ? table.declared_columns()
                       : sink.kind == Sink::Kind::kUpdate
                           ? table.columns.size() + sink.assigned.size()
                           : table.key.size();
  const bool may_carry = !sink.returning.empty() || sink.conflict;
  RequireWellFormed(rows.columns.size() == count || (rows.columns.size() > count && may_carry),
                    "a write has the wrong columns");
  return SelectColumns(rows, ColumnRange(0, count));
}

Relation OnceEach(Context& context, const Sink& sink, const Table& table, const Relation& rows) {
  const Relation stored = StoredColumns(sink, table, rows);
  const Relation keys =
      sink.kind == Sink::Kind::kUpdate ? SelectColumns(stored, table.key) : stored;
  return OnlyWhere(rows, FirstOfEachKey(context, keys));
}

Relation WithGenerated(Context& context, const Sink& sink, const Table& table, Relation rows) {
  const Ordinals generated = GeneratedColumns(table);
  if (generated.empty() || sink.kind == Sink::Kind::kDelete) return rows;
  const bool inserts = sink.kind == Sink::Kind::kInsert;
  RequireWellFormed((inserts && sink.assigned.empty()) || Covers(sink.assigned, generated),
                    "an update leaves out a generated column");
  const Ordinals places =
      inserts ? ColumnRange(0, table.declared_columns()) : NewRow(table, sink.assigned);
  const Relation written = Regenerate(context, table, SelectColumns(rows, places));
  for (const size_t column : generated) rows.columns[places[column]] = written.columns[column];
  return rows;
}

// The host knows how many rows a client sends, so an insert of those alone is its own bound.
bool IsGiven(const Plan& plan, const Relation& rows) {
  return plan.sink.kind == Sink::Kind::kInsert && rows.dense &&
         std::none_of(plan.steps.begin(), plan.steps.end(), TableReadBy);
}

}  // namespace

std::vector<Column> Writing::Compute(const Relation& rows,
                                     const std::vector<Expr>& expressions) const {
  return generator.Compute(rows, arguments.parameters, expressions);
}

void Writing::Report(const Relation& rows) const {
  outcome.rows_written = CountLive(statement.context, rows);
  if (plan.sink.returning.empty()) return;
  outcome.late_rows = Relation{Compute(rows, plan.sink.returning), rows.live, rows.dense, {}};
  size_t words = 0;
  for (const Column& column : outcome.late_rows->columns) words += column.words.size();
  RequireRowFits(words);
}

Relation Writing::Fit(const Relation& rows) const {
  const IsEncrypted encrypted = [&](TableId id) { return statement.transaction.IsEncrypted(id); };
  return FitToWrite(statement.context, plan, encrypted, rows);
}

void WriteRows(const Writing& writing, Relation rows) {
  const Statement& statement = writing.statement;
  Context& context = statement.context;
  Transaction& transaction = statement.transaction;
  const Plan& plan = writing.plan;
  const Sink& sink = plan.sink;
  const Table& table = transaction.table(sink.table);
  if (sink.keys_repeat) rows = OnceEach(context, sink, table, rows);
  // Whatever the plan has done about the bound.
  if (context.padding() && !IsGiven(plan, rows)) rows = Select(context, rows);
  rows = WithGenerated(context, sink, table, std::move(rows));
  Relation stored = StoredColumns(sink, table, rows);
  if (context.padding()) {
    stored = LimitTextGrowth(context, transaction, plan, writing.arguments, std::move(stored));
  }
  if (sink.conflict) {
    const size_t count = stored.columns.size();
    return Upsert(writing, *sink.conflict, stored,
                  SelectColumns(rows, ColumnRange(count, rows.columns.size() - count)).columns);
  }

  writing.Report(rows);
  stored = writing.Fit(stored);
  if (sink.kind == Sink::Kind::kInsert) {
    transaction.Insert(context, sink.table, stored, !statement.commits_at_once, writing.moment);
  } else if (sink.kind == Sink::Kind::kUpdate) {
    transaction.Update(context, sink.table, stored, sink.assigned, writing.moment,
                       writing.known_rows);
  } else {
    transaction.Delete(context, sink.table, stored, writing.moment);
  }
}

}  // namespace tacit
