// One client's connection: who it is, its plans, and its transaction if it has one open.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "plan/plan.h"
#include "relation/context.h"
#include "session/channel.h"
#include "session/gate.h"
#include "session/kept_plans.h"
#include "session/principal.h"
#include "session/recent_headers.h"
#include "session/statements.h"
#include "transaction/database.h"
#include "transaction/transaction.h"

namespace tacit {

class Session {
 public:
  Session(const Machine& machine, Database& database, const Gate& gate,
          cluster::Coordinator& coordinator, uint64_t id)
      : machine_(machine),
        database_(database),
        gate_(gate),
        coordinator_(coordinator),
        channel_(machine.host, gate.tls(), id) {}

  // Serves the requests that these records complete. False if the connection is of no more use.
  bool Receive(const void* records, size_t bytes);

  // These two are for any thread. Cancel fails the request that is running, if one is. Stop fails
  // that one, and ends the connection.
  void Cancel();
  void Stop();

  // For a session between requests. It rolls back a transaction that has kept others waiting for
  // so long with no word from its client.
  void Idle(uint64_t elapsed_millis, uint64_t limit_millis);

  // Rolls back.
  void Close();

 private:
  void ServeAll();
  Message Serve(Message message);
  Message Dispatch(Context& context, Request& request);
  Message Enter(Context& context, std::string_view type, Request& request);
  // Nothing unless the type is that of a statement that changes the schema or the roster.
  Run Definition(std::string_view type) const;
  // Nothing unless the type is that of a request that no transaction can take in.
  Run Maintenance(std::string_view type);
  std::unique_ptr<Transaction> Begin(Context& context,
                                     Transaction::Span span = Transaction::Span::kOpen);
  Message Configure(Context& context, const Json& header);
  Message Catalog(Context& context);
  Message Execute(Context& context, Request& request);
  Message Savepoint(Context& context, Request& request);
  Message EndTransaction(Context& context, bool commit);
  Message InTransaction(Context& context, Request& request, bool auto_commit, const Run& run);
  Message Alone(Context& context, Request& request, const Run& run);
  void Abort();
  std::unique_ptr<Transaction> TakeTransaction();
  void TellHead();
  void RemoveUnusedFiles();

  const Machine machine_;
  Database& database_;
  const Gate& gate_;
  cluster::Coordinator& coordinator_;
  Channel channel_;
  RecentHeaders headers_;
  std::atomic<bool> canceled_{false};
  std::atomic<bool> stopped_{false};

  std::optional<Principal> principal_;
  KeptPlans plans_;
  DrawnValues drawn_;
  std::unique_ptr<Transaction> transaction_;
  std::vector<Transaction::Savepoint> savepoints_;
  // The engine has rolled the transaction back, and the client has yet to end it. Its requests get
  // this.
  std::optional<Error> aborted_;
  std::optional<Padding> padding_;
  uint64_t lock_timeout_millis_ = 0;
  uint64_t stalled_millis_ = 0;
  uint64_t told_sequence_ = 0;
};

}  // namespace tacit
