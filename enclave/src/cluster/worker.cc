#include "cluster/worker.h"

#include <atomic>
#include <new>
#include <optional>
#include <utility>

#include "cluster/admission.h"
#include "cluster/task.h"
#include "plan/parse.h"

namespace tacit::cluster {
namespace {

FileEntry TakeFile(NumberReader& numbers) {
  return {{FileKind::kBlock, numbers.Take()}, numbers.Take()};
}

}  // namespace

struct Worker::Share {
  explicit Share(const Ticket& ticket)
      : key(ticket.key), plan(ParsePlan(Json::Parse(ticket.plan))) {
    RequireWellFormed(plan.distribution.has_value(), "a worker's plan is not distributed");
  }

  const Key key;
  const Plan plan;
  std::atomic<bool> canceled{false};
};

Bytes Worker::Serve(const Bytes& note) {
  try {
    return Dispatch(Note::Parse(note)).Flatten();
  } catch (const Error& error) {
    return Note::Failure(error).Flatten();
  } catch (const ConnectionLost&) {
    return Note::Failure({sqlstate::kSystemError, "A worker's TLS handshake failed"}).Flatten();
  } catch (const std::bad_alloc&) {
    return Note::Failure({sqlstate::kOutOfMemory, "A worker has run out of memory"}).Flatten();
  } catch (const std::exception& bug) {
    return Note::Failure({sqlstate::kInternalError, bug.what()}).Flatten();
  }
}

void Worker::Stop() {
  const std::lock_guard lock(mutex_);
  for (const auto& [job, share] : std::exchange(shares_, {})) share->canceled = true;
}

Note Worker::Dispatch(const Note& note) {
  if (note.verb == Verb::kIntroduce) {
    const std::lock_guard lock(mutex_);
    const Bytes& key = tls().public_key();
    return NoteOf(hardware_ != nullptr ? hardware_->Attest(WorkersClaim(key)) : Evidence());
  }
  NumberReader numbers(note.numbers);
  const uint64_t job = numbers.Take();
  if (note.verb == Verb::kHandshake) return Handshake(job, note.bytes);
  if (note.verb == Verb::kRun) return Run(job, numbers);
  RequireWellFormed(note.verb == Verb::kForget, "a note is not for a worker");
  Forget(job);
  return {Verb::kDone};
}

Note Worker::Handshake(uint64_t job, const Bytes& records) {
  const std::lock_guard lock(mutex_);
  TlsConnection& server = handshakes_.try_emplace(job, tls()).first->second;
  server.PutRecords(records.data(), records.size());
  const std::optional<Ticket> ticket = ReceiveTicket(server);
  if (!ticket) return {Verb::kPending, {}, server.TakeRecords()};
  handshakes_.erase(job);
  RequireHonest(ticket->job == job, "a key is of another job");
  shares_[job] = std::make_shared<Share>(*ticket);
  return {Verb::kDone};
}

Note Worker::Run(uint64_t job, NumberReader& numbers) {
  Assignment assignment{numbers.Take(), numbers.Take(),    numbers.Take(),
                        numbers.Take(), TakeFile(numbers), {}};
  while (!numbers.at_end()) assignment.inputs.push_back(TakeFile(numbers));
  std::unique_lock lock(mutex_);
  const auto found = shares_.find(job);
  if (found == shares_.end()) throw Error(sqlstate::kSystemError, "A worker lacks its job's key");
  const std::shared_ptr<Share> share = found->second;
  lock.unlock();
  Context context(machine_, &share->canceled);
  return {Verb::kDone, RunTask(context, share->key, share->plan, assignment)};
}

void Worker::Forget(uint64_t job) {
  const std::lock_guard lock(mutex_);
  handshakes_.erase(job);
  if (const auto entry = shares_.extract(job)) entry.mapped()->canceled = true;
}

const TlsServer& Worker::tls() {
  if (tls_ == nullptr) {
    // Jobs of different users share the pool, and a user's plan may read any dead slot.
    machine_.pool.ZeroNewPages();
    tls_ = std::make_unique<const TlsServer>();
  }
  return *tls_;
}

}  // namespace tacit::cluster
