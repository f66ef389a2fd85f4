#include "session/session.h"

#include <exception>
#include <new>
#include <optional>
#include <string>
#include <utility>

#include "plan/parse.h"
#include "transaction/aborted.h"

namespace tacit {
namespace {

constexpr size_t kProtocolVersion = 1;

}  // namespace

bool Session::Receive(const void* records, size_t bytes) {
  bool usable = false;
  try {
    try {
      channel_.PutRecords(records, bytes);
      ServeAll();
      usable = !stopped_;
    } catch (const Error& broken_framing) {
      channel_.Send(ErrorReply(broken_framing));
    } catch (const ConnectionLost&) {
      // TLS may have left an alert that tells the client why.
    }
    channel_.Flush();
  } catch (const ConnectionLost&) {
    usable = false;
  }
  if (!usable) Stop();
  return usable;
}

void Session::Cancel() {
  canceled_ = true;
  database_.locks().Wake();
}

void Session::Stop() {
  stopped_ = true;
  Cancel();
}

void Session::Close() {
  transaction_.reset();
  RemoveUnusedFiles();
}

void Session::ServeAll() {
  while (true) {
    // In this order, so that a Stop in between is not missed.
    canceled_ = false;
    if (stopped_) return;
    std::optional<Message> request = channel_.Receive(!has_key_);
    if (!request) return;
    const Message reply = Serve(std::move(*request));
    RemoveUnusedFiles();
    channel_.Send(reply);
    channel_.Flush();
  }
}

Message Session::Serve(Message message) {
  try {
    Context context(machine_, &canceled_);
    Request request{Json::Parse(message.header), std::move(message.body)};
    return Dispatch(context, request);
  } catch (const StaleSchema&) {
    return StaleReply();
  } catch (const TransactionAborted& error) {
    aborted_ = transaction_ != nullptr;
    transaction_.reset();
    return ErrorReply(error);
  } catch (const Error& error) {
    return ErrorReply(error);
  } catch (const std::bad_alloc&) {
    return ErrorReply({sqlstate::kOutOfMemory, "The engine's machine has run out of memory"});
  } catch (const ConnectionLost&) {
    throw;
  } catch (const std::exception& bug) {
    return ErrorReply({sqlstate::kInternalError, std::string("Engine failure: ") + bug.what()});
  }
}

Message Session::Dispatch(Context& context, Request& request) {
  const std::string& type = request.header["type"].Text();
  RequireWellFormed(
      request.body.empty() || type == "open" || type == "execute" || type == "createTable",
      "a body where none belongs");
  if (type == "hello") return Hello(request);
  if (type == "open") return Open(context, request);
  if (type == "ping") return DoneReply(context, {});
  if (!has_key_) {
    throw Error(sqlstate::kInvalidAuthorization, "Open the database with its key first");
  }
  if (type == "catalog") return Catalog();
  if (type == "execute") return Execute(context, request);
  if (type == "vacuum") return Vacuum(context, request);
  if (type == "commit" || type == "rollback") return EndTransaction(context, type == "commit");
  RequireWellFormed(type == "createTable" || type == "dropTables", "an unknown type");
  return InTransaction(context, request, request.header["autoCommit"].Boolean(),
                       type == "createTable" ? RunCreateTable : RunDropTables);
}

Message Session::Hello(const Request& request) {
  if (request.header["version"].Natural() != kProtocolVersion) {
    throw Error(sqlstate::kProtocolViolation,
                "This engine speaks version " + std::to_string(kProtocolVersion) +
                    " of the protocol. Use the driver that came with it.");
  }
  return WelcomeReply(database_.Id());
}

Message Session::Open(Context& context, Request& request) {
  database_.Open(context, TakeKey(request), request.header["create"].Boolean());
  has_key_ = true;
  return WelcomeReply(database_.Id());
}

Message Session::Catalog() {
  if (transaction_ != nullptr) return CatalogReply(*transaction_);
  return CatalogReply(Transaction(database_, canceled_));
}

Message Session::Execute(Context& context, Request& request) {
  const size_t slot = request.header["slot"].Natural(kPlanSlots - 1);
  if (request.header.Has("plan")) {
    // Should the new plan be refused, the old one must not run in its place.
    plans_.erase(slot);
    plans_.emplace(slot, ParsePlan(request.header["plan"]));
  }
  const auto plan = plans_.find(slot);
  RequireWellFormed(plan != plans_.end(), "the slot holds no plan");
  return InTransaction(
      context, request, request.header["autoCommit"].Boolean(),
      [&](const Statement& statement) { return RunPlan(statement, plan->second, channel_); });
}

Message Session::Vacuum(Context& context, Request& request) {
  if (transaction_ != nullptr) {
    throw Error(sqlstate::kActiveTransaction,
                "VACUUM cannot run inside a transaction. Commit or roll back first.");
  }
  return InTransaction(context, request, true, RunVacuum);
}

Message Session::EndTransaction(Context& context, bool commit) {
  const std::unique_ptr<Transaction> ending = std::move(transaction_);
  if (std::exchange(aborted_, false) && commit) {
    throw Error(sqlstate::kInFailedTransaction,
                "Nothing was committed: the transaction had failed, and was rolled back.");
  }
  if (commit && ending != nullptr) ending->Commit(context);
  return DoneReply(context, {});
}

Message Session::InTransaction(Context& context, Request& request, bool auto_commit,
                               const std::function<Outcome(const Statement&)>& run) {
  if (aborted_) {
    throw Error(sqlstate::kInFailedTransaction,
                "The transaction has failed. Roll it back before running anything else.");
  }
  if (transaction_ == nullptr && auto_commit) {
    Transaction own(database_, canceled_);
    const Outcome outcome = run({context, own, request, true});
    own.Commit(context);
    return DoneReply(context, outcome);
  }
  if (transaction_ == nullptr) transaction_ = std::make_unique<Transaction>(database_, canceled_);
  return DoneReply(context, run({context, *transaction_, request, false}));
}

// The end of any request may have let go of the last reader of an old base.
void Session::RemoveUnusedFiles() {
  if (has_key_) database_.store().RemoveUnusedSegments();
}

}  // namespace tacit
