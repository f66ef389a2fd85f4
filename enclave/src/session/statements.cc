#include "session/statements.h"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "operators/select.h"
#include "plan/execute.h"
#include "plan/needs.h"
#include "plan/parse.h"
#include "plan/sensitivity.h"
#include "session/generator.h"
#include "session/required_mode.h"
#include "session/table_reader.h"
#include "session/writing.h"
#include "transaction/references.h"

namespace tacit {
namespace {

constexpr size_t kReplyWords = size_t{1} << 18;
constexpr uint64_t kLeastTimeoutMillis = 1;

// Before any lock, so that a user cannot hold up a table that they may not write.
void Authorize(const Statement& statement, const Plan& plan) {
  if (statement.principal.is_owner()) return;
  // In a stale plan, a table's id may mean nothing.
  statement.RequireSchema(plan.schema_version);
  const std::vector<size_t> written_key = plan.sink.kind == Sink::Kind::kReply
                                              ? std::vector<size_t>()
                                              : statement.transaction.table(plan.sink.table).key;
  statement.principal.RequirePrivileges(statement.context, NeedsOf(plan, written_key));
}

// What the write checks or cascades into is locked before anything is read, so that it never meets
// a conflict. One that commits at once also locks what it reads, for the same reason.
std::vector<TableId> LocksFor(const Statement& statement, const Plan& plan) {
  std::set<TableId> ids = ReachOf(statement.transaction, plan.sink);
  for (const TableId id : plan.sink.locks.tables) ids.insert(statement.transaction.table(id).id);
  const bool locks_reads = statement.commits_at_once && plan.sink.kind != Sink::Kind::kReply;
  for (const Step& step : plan.steps) {
    const ScanStep* scan = TableReadBy(step);
    if (scan != nullptr && locks_reads) ids.insert(scan->table);
  }
  return {ids.begin(), ids.end()};
}

void TakeLocks(const Statement& statement, const Plan& plan) {
  const NamedLocks& named = plan.sink.locks;
  if (named.needs_transaction && statement.commits_at_once) {
    throw Error(sqlstate::kNoActiveTransaction, "LOCK TABLE can only be used in a transaction");
  }
  if (!named.waits) statement.transaction.set_lock_timeout(kLeastTimeoutMillis);
  if (statement.transaction.schema_version() != plan.schema_version) {
    // A lock brings the transaction up to date, so that the catalog it is asked for next is too.
    // To keep it would break the order of the locks.
    Transaction::Savepoint before = statement.transaction.Save();
    statement.Lock({named.tables.empty() ? plan.sink.table : named.tables.front()});
    statement.transaction.RollBackTo(std::move(before));
    statement.RequireSchema(plan.schema_version);
  }
  const std::vector<TableId> tables = LocksFor(statement, plan);
  statement.Lock(tables);
  statement.transaction.RelyOnLocks(tables);
  // The wait may have outlasted a privilege.
  Authorize(statement, plan);
}

Moment MomentOf(const Sink& sink, const Relation& parameters) {
  if (!sink.clock) return std::nullopt;
  return SelectColumns(parameters, {*sink.clock}).columns.front();
}

class GeneratingReader : public StatementReader {
 public:
  GeneratingReader(const Statement& statement, Outcome& outcome, const Sink& sink,
                   Generator& generator)
      : StatementReader(statement, outcome, sink), generator_(generator) {}

  std::vector<Column> Compute(Context&, const Relation& rows, const Relation& parameters,
                              const std::vector<Expr>& expressions) override {
    return generator_.Compute(rows, parameters, expressions);
  }

 private:
  Generator& generator_;
};

// Calls send(first slot, slots) for each message's worth.
template <typename Send>
void ForEachPiece(const Relation& rows, Send send) {
  const size_t most = std::max<size_t>(1, kReplyWords / (1 + LayoutOf(rows).planes()));
  for (size_t first = 0; first < rows.slots(); first += most) {
    send(first, std::min(most, rows.slots() - first));
  }
}

void SendRows(const Context& context, const Relation& rows, Channel& channel) {
  ForEachPiece(rows, [&](size_t first, size_t slots) {
    // As a task, so that the statement can still be canceled.
    context.ParallelFor(1, [&](size_t) { channel.Send(RowsReply(rows, first, slots)); });
  });
}

}  // namespace

void Statement::Lock(const std::vector<TableId>& locks) const {
  for (const TableId id : locks) transaction.Lock(id);
  principal.RequireCurrent(context);
}

void Statement::RequireSchema(uint64_t version) const {
  if (transaction.schema_version() != version) throw StaleSchema();
}

std::set<TableId> ReachOf(const Transaction& transaction, const Sink& sink) {
  if (sink.kind == Sink::Kind::kReply) return {};
  if (sink.kind == Sink::Kind::kDelete) return ReachOfDelete(transaction, sink.table);
  std::set<TableId> ids = ReachOfUpdate(transaction, sink.table, sink.assigned);
  if (sink.kind == Sink::Kind::kInsert) ids.merge(ReachOfInsert(transaction, sink.table));
  return ids;
}

Outcome RunPlan(const Statement& statement, const Plan& plan, Channel& channel,
                cluster::Coordinator& coordinator) {
  Context& context = statement.context;
  Transaction& transaction = statement.transaction;
  const bool writes = plan.sink.kind != Sink::Kind::kReply;
  Authorize(statement, plan);
  Arguments arguments = TakeArguments(context, statement.request);
  const bool locks = writes || !plan.sink.locks.tables.empty();
  if (locks) TakeLocks(statement, plan);
  statement.RequireSchema(plan.schema_version);
  const IsEncrypted encrypted = [&](TableId id) { return transaction.IsEncrypted(id); };
  RequirePlainStepsAllowed(context, plan, encrypted, [&](TableId id, size_t column) {
    return IsVeiled(transaction.table(id), column);
  });

  Outcome outcome;
  if (!AdmitsMode(statement, plan)) return outcome;
  const Moment moment = MomentOf(plan.sink, arguments.parameters);
  Generator generator(statement, plan.sink, moment);
  GeneratingReader reader(statement, outcome, plan.sink, generator);
  std::optional<Plan> bound;
  if (plan.tests_drawn_values) bound = generator.BindDrawnValues(plan, arguments.parameters);
  const bool spreads = plan.distribution && !writes && !bound;
  Relation rows = spreads
                      ? coordinator.Execute(context, plan, arguments, reader,
                                            ParseWorkerPolicy(statement.request.header["workers"]))
                      : Execute(context, bound ? *bound : plan, arguments, reader);
  if (writes) {
    WriteRows({statement, bound ? *bound : plan, arguments, generator, moment, outcome,
               reader.RowsFoundInTarget()},
              std::move(rows));
    outcome.slots[plan.sink.table] = transaction.table(plan.sink.table).slots();
    return outcome;
  }
  // Whatever the plan has done about the bound.
  if (context.padding()) rows = Select(context, rows);
  if (locks && statement.commits_at_once) {
    outcome.late_rows = std::move(rows);
  } else {
    SendRows(context, rows, channel);
  }
  return outcome;
}

Message Conclude(Context& context, const Outcome& outcome, Channel& channel) {
  if (outcome.late_rows) {
    ForEachPiece(*outcome.late_rows, [&](size_t first, size_t slots) {
      channel.Send(RowsReply(*outcome.late_rows, first, slots));
    });
  }
  return DoneReply(context, outcome);
}

Outcome RunVacuum(const Statement& statement) {
  statement.principal.RequireOwner("run VACUUM");
  const std::vector<TableId> ids = NamedTables(statement.request);
  statement.Lock(ids);
  statement.RequireSchema(ParseSchemaVersion(statement.request.header));
  Outcome outcome;
  for (const TableId id : ids) {
    statement.transaction.Vacuum(statement.context, id);
    outcome.slots[id] = statement.transaction.table(id).slots();
  }
  return outcome;
}

}  // namespace tacit
