// One client's connection: its plans, and its transaction if it has one open.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>

#include "plan/plan.h"
#include "relation/context.h"
#include "session/channel.h"
#include "session/statements.h"
#include "transaction/database.h"
#include "transaction/transaction.h"

namespace tacit {

class Session {
 public:
  Session(const Machine& machine, Database& database, const TlsServer& tls, uint64_t id)
      : machine_(machine), database_(database), channel_(machine.host, tls, id) {}

  // Serves the requests that these records complete. False if the connection is of no more use.
  bool Receive(const void* records, size_t bytes);

  // These two are for any thread. Cancel fails the request that is running, if one is. Stop fails
  // that one, and ends the connection.
  void Cancel();
  void Stop();

  // Rolls back.
  void Close();

 private:
  void ServeAll();
  Message Serve(Message message);
  Message Dispatch(Context& context, Request& request);
  Message Hello(const Request& request);
  Message Open(Context& context, Request& request);
  Message Catalog();
  Message Execute(Context& context, Request& request);
  Message Vacuum(Context& context, Request& request);
  Message EndTransaction(Context& context, bool commit);
  Message InTransaction(Context& context, Request& request, bool auto_commit,
                        const std::function<Outcome(const Statement&)>& run);
  void RemoveUnusedFiles();

  const Machine machine_;
  Database& database_;
  Channel channel_;
  std::atomic<bool> canceled_{false};
  std::atomic<bool> stopped_{false};

  bool has_key_ = false;
  std::map<size_t, Plan> plans_;
  std::unique_ptr<Transaction> transaction_;
  // The engine has rolled the transaction back, and the client has yet to end it.
  bool aborted_ = false;
};

}  // namespace tacit
