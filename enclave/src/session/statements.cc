#include "session/statements.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "operators/compact.h"
#include "plan/execute.h"
#include "plan/parse.h"

namespace tacit {
namespace {

constexpr size_t kReplyWords = size_t{1} << 18;

void LockAndCheck(Transaction& transaction, const std::vector<TableId>& locks, uint64_t version) {
  for (const TableId id : locks) transaction.Lock(id);
  if (transaction.schema_version() != version) throw StaleSchema();
}

void SendRows(const Context& context, const Relation& rows, Channel& channel) {
  const size_t most = std::max<size_t>(1, kReplyWords / (1 + LayoutOf(rows).planes()));
  for (size_t first = 0; first < rows.slots(); first += most) {
    // As a task, so that the statement can still be canceled.
    context.ParallelFor(1, [&](size_t) {
      channel.Send(RowsReply(rows, first, std::min(most, rows.slots() - first)));
    });
  }
}

void WriteRows(const Statement& statement, const Sink& sink, const Relation& rows) {
  Context& context = statement.context;
  if (sink.kind == Sink::Kind::kInsert) {
    statement.transaction.Insert(context, sink.table, rows, !statement.commits_at_once);
  } else if (sink.kind == Sink::Kind::kUpdate) {
    statement.transaction.Update(context, sink.table, rows, sink.assigned);
  } else {
    statement.transaction.Delete(context, sink.table, rows);
  }
}

}  // namespace

Outcome RunPlan(const Statement& statement, const Plan& plan, Channel& channel) {
  Context& context = statement.context;
  Transaction& transaction = statement.transaction;
  const bool writes = plan.sink.kind != Sink::Kind::kReply;
  const Arguments arguments = TakeArguments(context, statement.request);
  LockAndCheck(transaction, writes ? std::vector{plan.sink.table} : std::vector<TableId>{},
               plan.schema_version);

  Outcome outcome;
  const Relation rows = Execute(context, plan, arguments, [&](const ScanStep& scan) {
    outcome.slots[scan.table] = transaction.table(scan.table).slots();
    return transaction.Read(context, scan.table, scan.columns);
  });
  if (writes) {
    outcome.rows_written = CountLive(context, rows);
    WriteRows(statement, plan.sink, rows);
    outcome.slots[plan.sink.table] = transaction.table(plan.sink.table).slots();
  } else {
    SendRows(context, rows, channel);
  }
  return outcome;
}

Outcome RunCreateTable(const Statement& statement) {
  Table table = TakeNewTable(statement.context.pool(), statement.request);
  LockAndCheck(statement.transaction, {kSchemaLock}, ParseSchemaVersion(statement.request.header));
  statement.transaction.CreateTable(std::move(table));
  return {};
}

Outcome RunDropTables(const Statement& statement) {
  const std::vector<TableId> ids = NamedTables(statement.request);
  std::vector<TableId> locks = ids;
  locks.insert(locks.begin(), kSchemaLock);
  LockAndCheck(statement.transaction, locks, ParseSchemaVersion(statement.request.header));
  statement.transaction.DropTables(statement.context, ids);
  return {};
}

Outcome RunVacuum(const Statement& statement) {
  const std::vector<TableId> ids = NamedTables(statement.request);
  LockAndCheck(statement.transaction, ids, ParseSchemaVersion(statement.request.header));
  Outcome outcome;
  for (const TableId id : ids) {
    statement.transaction.Vacuum(statement.context, id);
    outcome.slots[id] = statement.transaction.table(id).slots();
  }
  return outcome;
}

}  // namespace tacit
