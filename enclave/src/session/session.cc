#include "session/session.h"

#include <algorithm>
#include <array>
#include <exception>
#include <limits>
#include <new>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "session/administration.h"
#include "session/backup.h"
#include "session/catalog.h"
#include "session/definitions.h"
#include "transaction/aborted.h"
#include "transaction/deferred_violation.h"

namespace tacit {
namespace {

constexpr std::array<std::string_view, 3> kLogins{"open", "login", "resume"};
constexpr std::array<std::string_view, 14> kWithoutBody{
    "hello",   "attest",    "ping",      "catalog", "commit", "rollback", "vacuum",
    "sealKey", "savepoint", "configure", "prove",   "backup", "verify",   "restored"};

template <typename Types>
bool IsOneOf(std::string_view type, const Types& types) {
  return std::find(types.begin(), types.end(), type) != types.end();
}

Message OutOfMemoryReply() {
  return ErrorReply({sqlstate::kOutOfMemory, "The engine's machine has run out of memory"});
}

}  // namespace

bool Session::Receive(const void* records, size_t bytes) {
  stalled_millis_ = 0;
  bool usable = false;
  try {
    try {
      channel_.PutRecords(records, bytes);
      ServeAll();
      usable = !stopped_;
    } catch (const Error& broken_framing) {
      channel_.Send(ErrorReply(broken_framing));
    } catch (const std::bad_alloc&) {
      channel_.Send(OutOfMemoryReply());
    } catch (const ConnectionLost&) {
      // TLS may have left an alert that tells the client why.
    }
    channel_.Flush();
  } catch (const std::exception&) {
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

void Session::Idle(uint64_t elapsed_millis, uint64_t limit_millis) {
  if (transaction_ == nullptr || !database_.locks().KeepsOthersWaiting(transaction_.get())) return;
  stalled_millis_ += elapsed_millis;
  if (stalled_millis_ < limit_millis) return;
  aborted_.emplace(sqlstate::kIdleInTransaction,
                   "The transaction was rolled back, because it lay idle while others waited for "
                   "its tables. End it, and run it again.");
  TakeTransaction();
}

void Session::Close() {
  TakeTransaction();
  RemoveUnusedFiles();
}

void Session::ServeAll() {
  while (true) {
    // In this order, so that a Stop in between is not missed.
    canceled_ = false;
    if (stopped_) return;
    std::optional<Message> request = channel_.Receive(!principal_);
    if (!request) return;
    const Message reply = Serve(std::move(*request));
    RemoveUnusedFiles();
    TellHead();
    channel_.Send(reply);
    channel_.Flush();
    Context afterwards(machine_);
    database_.indexes().Settle(afterwards);
  }
}

Message Session::Serve(Message message) {
  try {
    Context context(machine_, &canceled_);
    context.set_padding(padding_);
    std::shared_ptr<ParsedHeader> header = headers_.Parse(message.header);
    Request request(std::move(header), std::move(message));
    return Dispatch(context, request);
  } catch (const StaleSchema&) {
    return StaleReply();
  } catch (const Diverged& error) {
    return DivergedReply(error.head());
  } catch (const LoginLapsed& error) {
    TakeTransaction();
    stopped_ = true;
    return ErrorReply(error);
  } catch (const DeferredViolation& error) {
    Abort();
    return {ErrorReply(error).header, error.secret_outcome()};
  } catch (const TransactionAborted& error) {
    Abort();
    return ErrorReply(error);
  } catch (const Error& error) {
    return ErrorReply(error);
  } catch (const std::bad_alloc&) {
    return OutOfMemoryReply();
  } catch (const ConnectionLost&) {
    throw;
  } catch (const std::exception& bug) {
    return ErrorReply({sqlstate::kInternalError, std::string("Engine failure: ") + bug.what()});
  }
}

Message Session::Dispatch(Context& context, Request& request) {
  const std::string_view type = request.header["type"].Text();
  RequireWellFormed(request.body.empty() || !IsOneOf(type, kWithoutBody),
                    "a body where none belongs");
  if (principal_) principal_->RequireCurrent(context);
  if (type == "hello") return gate_.Hello(request);
  if (type == "attest") return gate_.Attest();
  if (type == "prove") return gate_.Prove(context, request);
  if (type == "ping") return DoneReply(context, {});
  if (IsOneOf(type, kLogins)) return Enter(context, type, request);
  if (!principal_) {
    throw Error(sqlstate::kInvalidAuthorization, "Log in first, with the key or as a user");
  }
  if (type == "catalog") return Catalog(context);
  if (type == "execute") return Execute(context, request);
  if (type == "configure") return Configure(context, request.header);
  if (type == "savepoint") return Savepoint(context, request);
  if (type == "commit" || type == "rollback") return EndTransaction(context, type == "commit");
  if (const Run run = Definition(type)) {
    return InTransaction(context, request, request.header["autoCommit"].Boolean(), run);
  }
  const Run run = Maintenance(type);
  RequireWellFormed(run != nullptr, "an unknown type");
  if (transaction_ != nullptr) {
    throw Error(sqlstate::kActiveTransaction,
                "VACUUM, backups and changes to the key cannot run inside a transaction. Commit or "
                "roll back first.");
  }
  return InTransaction(context, request, true, run);
}

Message Session::Enter(Context& context, std::string_view type, Request& request) {
  RequireWellFormed(!principal_, "a second login");
  Gate::Entry entry = type == "open"    ? gate_.Open(context, request)
                      : type == "login" ? gate_.LogIn(context, request)
                                        : gate_.Resume(context, request);
  principal_ = std::move(entry.principal);
  return std::move(entry.reply);
}

Run Session::Definition(std::string_view type) const {
  const auto hashing = [rounds = gate_.password_rounds()](auto run) {
    return [=](const Statement& statement) { return run(statement, rounds); };
  };
  if (type == "createUser") return hashing(RunCreateUser);
  if (type == "setPassword") return hashing(RunSetPassword);
  if (type == "renameUser") return RunRenameUser;
  if (type == "setUserMode") return RunSetUserMode;
  if (type == "dropUser") return RunDropUser;
  if (type == "grant") return RunGrant;
  return DefinitionNamed(type);
}

Run Session::Maintenance(std::string_view type) {
  const auto on_database = [this](auto run) {
    return [=](const Statement& statement) { return run(statement, database_); };
  };
  if (type == "vacuum") return RunVacuum;
  if (type == "rotateKey") return on_database(RunRotateKey);
  if (type == "sealKey") return on_database(RunSealKey);
  if (type == "verify") return on_database(RunVerify);
  if (type == "restored") return on_database(RunRestored);
  if (type == "backup") {
    return [this](const Statement& statement) { return RunBackup(statement, database_, channel_); };
  }
  return nullptr;
}

// The login is checked after the snapshot is taken, since the host can stall a thread in between.
std::unique_ptr<Transaction> Session::Begin(Context& context, Transaction::Span span) {
  auto transaction = std::make_unique<Transaction>(database_, canceled_, span);
  principal_->RequireCurrent(context);
  return transaction;
}

Message Session::Configure(Context& context, const Json& header) {
  const uint64_t millis = header["lockTimeoutMillis"].Natural(std::numeric_limits<int32_t>::max());
  padding_ = ParseMode(header["mode"]);
  lock_timeout_millis_ = millis;
  return DoneReply(context, {});
}

Message Session::Catalog(Context& context) {
  if (transaction_ != nullptr) return CatalogReply(*transaction_, *principal_);
  return CatalogReply(*Begin(context), *principal_);
}

Message Session::Execute(Context& context, Request& request) {
  const Plan& plan = plans_.Of(request);
  if (request.header.Has("analyze")) {
    // The engine has no clock, so the driver times these as they arrive.
    context.set_watcher([this](const StepReport& report) {
      channel_.Send(StepReply(report));
      channel_.Flush();
    });
  }
  return InTransaction(
      context, request, request.header["autoCommit"].Boolean(),
      [&](const Statement& statement) { return RunPlan(statement, plan, channel_, coordinator_); });
}

Message Session::Savepoint(Context& context, Request& request) {
  const size_t depth = request.header["depth"].Natural(kMaxSavepoints - 1);
  const bool rolls_back = request.header["rollback"].Boolean();
  return InTransaction(context, request, false, [&](const Statement& statement) {
    RequireWellFormed(depth + (rolls_back ? 1 : 0) <= savepoints_.size(), "no such savepoint");
    savepoints_.resize(depth + 1);
    if (rolls_back) {
      statement.transaction.RollBackTo(savepoints_.back());
    } else {
      savepoints_.back() = statement.transaction.Save();
    }
    return Outcome();
  });
}

Message Session::EndTransaction(Context& context, bool commit) {
  const std::unique_ptr<Transaction> ending = TakeTransaction();
  const std::optional<Error> aborted = std::exchange(aborted_, std::nullopt);
  if (commit && aborted) throw Error(*aborted);
  if (commit && ending != nullptr) ending->Commit(context);
  return DoneReply(context, {});
}

Message Session::InTransaction(Context& context, Request& request, bool auto_commit,
                               const Run& run) {
  if (aborted_) throw Error(*aborted_);
  if (transaction_ == nullptr && auto_commit) return Alone(context, request, run);
  if (transaction_ == nullptr) transaction_ = Begin(context);
  transaction_->set_lock_timeout(lock_timeout_millis_);
  const Outcome outcome = run({context, *principal_, *transaction_, request, false, &drawn_});
  return Conclude(context, outcome, channel_);
}

Message Session::Alone(Context& context, Request& request, const Run& run) {
  std::unique_ptr<Transaction> own = Begin(context, Transaction::Span::kSingleStatement);
  own->set_lock_timeout(lock_timeout_millis_);
  DrawnValues drawn_before = drawn_;
  bool committed = false;
  try {
    const Outcome outcome = run({context, *principal_, *own, request, true, &drawn_});
    own->Commit(context);
    committed = true;
    return Conclude(context, outcome, channel_);
  } catch (const ConnectionLost&) {
    throw;
  } catch (const std::exception&) {
    // An error would say that it had been rolled back, and the client might repeat it.
    if (committed) throw ConnectionLost();
    // Only its commit would have kept a restart from giving its values again.
    drawn_ = std::move(drawn_before);
    // An error too may tell of commits that are not durable yet.
    const Snapshot basis = own->snapshot();
    own.reset();
    database_.AwaitDurable(basis);
    throw;
  }
}

void Session::Abort() {
  if (TakeTransaction() == nullptr) return;
  aborted_.emplace(sqlstate::kInFailedTransaction,
                   "The whole transaction has failed, and was rolled back. End it before running "
                   "anything else.");
}

std::unique_ptr<Transaction> Session::TakeTransaction() {
  savepoints_.clear();
  return std::move(transaction_);
}

// Whatever the reply shows is durable by now, and so no later than this.
void Session::TellHead() {
  if (!principal_) return;
  const CommitId head = database_.latest()->head.id();
  if (std::exchange(told_sequence_, head.sequence) != head.sequence) channel_.Send(HeadReply(head));
}

// The end of any request may have let go of the last reader of an old base.
void Session::RemoveUnusedFiles() {
  if (principal_) database_.store().RemoveUnusedSegments();
}

}  // namespace tacit
