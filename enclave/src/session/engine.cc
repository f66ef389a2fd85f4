#include "session/engine.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "cluster/worker.h"
#include "session/session.h"

namespace tacit {
namespace {

Isa ChooseIsa(std::optional<Isa> wanted) {
  const std::vector<Isa> supported = SupportedIsas();
  if (!wanted) return supported.back();
  if (std::find(supported.begin(), supported.end(), *wanted) == supported.end()) {
    throw Error(sqlstate::kFeatureNotSupported, "This processor lacks that instruction set");
  }
  return *wanted;
}

size_t CheckedBudget(size_t bytes) {
  if (bytes < kMinMemoryBytes) {
    throw Error(sqlstate::kInvalidParameter, "The engine needs a memory budget of at least " +
                                                 std::to_string(kMinMemoryBytes >> 20) + " MiB");
  }
  return bytes;
}

// The host is not trusted to keep to one thread for each session.
struct GuardedSession {
  GuardedSession(const Machine& machine, Database& database, const Gate& gate,
                 cluster::Coordinator& coordinator, uint64_t id)
      : session(machine, database, gate, coordinator, id) {}

  std::mutex serving;
  Session session;
};

}  // namespace

struct Engine::Parts {
  Parts(Host& host, Hardware* hardware, const EngineSettings& settings, ChunkMemory* chunks)
      : pool(host, CheckedBudget(settings.memory_bytes), chunks),
        machine{host, pool, workers, ChooseIsa(settings.isa)},
        database(host, hardware),
        gate(database, hardware, settings),
        coordinator(hardware),
        worker(machine, hardware) {}

  std::shared_ptr<GuardedSession> Find(uint64_t id) {
    const std::lock_guard lock(mutex);
    const auto found = sessions.find(id);
    return found == sessions.end() ? nullptr : found->second;
  }

  PagePool pool;
  Workers workers;
  const Machine machine;
  Database database;
  const Gate gate;
  cluster::Coordinator coordinator;
  cluster::Worker worker;

  std::mutex mutex;
  std::map<uint64_t, std::shared_ptr<GuardedSession>> sessions;
  bool stopped = false;
};

Engine::Engine(Host& host, Hardware* hardware, const EngineSettings& settings, ChunkMemory* chunks)
    : parts_(std::make_unique<Parts>(host, hardware, settings, chunks)) {
  SpillFile::RemoveAll(host);
}

Engine::~Engine() {
  try {
    SpillFile::RemoveAll(parts_->machine.host);
  } catch (const Error&) {
    // The next start removes them.
  }
}

void Engine::LendThread() { parts_->workers.Lend(); }

void Engine::OpenSession(uint64_t session) {
  auto opened = std::make_shared<GuardedSession>(parts_->machine, parts_->database, parts_->gate,
                                                 parts_->coordinator, session);
  const std::lock_guard lock(parts_->mutex);
  if (parts_->stopped) return;
  RequireWellFormed(parts_->sessions.emplace(session, std::move(opened)).second,
                    "the session is open already");
}

bool Engine::Receive(uint64_t session, const void* records, size_t bytes) {
  const std::shared_ptr<GuardedSession> found = parts_->Find(session);
  if (found == nullptr) return false;
  const std::lock_guard lock(found->serving);
  return found->session.Receive(records, bytes);
}

void Engine::Cancel(uint64_t session) {
  if (const auto found = parts_->Find(session)) found->session.Cancel();
}

void Engine::CloseSession(uint64_t session) {
  const std::shared_ptr<GuardedSession> found = parts_->Find(session);
  if (found == nullptr) return;
  found->session.Stop();
  {
    const std::lock_guard lock(found->serving);
    found->session.Close();
  }
  const std::lock_guard lock(parts_->mutex);
  parts_->sessions.erase(session);
}

bool Engine::Tick(uint64_t elapsed_millis, uint64_t stall_millis) {
  if (parts_->database.locks().Tick(elapsed_millis) && stall_millis != 0) {
    std::unique_lock lock(parts_->mutex);
    const auto sessions = parts_->sessions;
    lock.unlock();
    for (const auto& [id, guarded] : sessions) {
      const std::unique_lock idle(guarded->serving, std::try_to_lock);
      if (idle) guarded->session.Idle(elapsed_millis, stall_millis);
    }
  }
  return parts_->database.latest() != nullptr;
}

std::vector<uint8_t> Engine::Work(const std::vector<uint8_t>& note) {
  return parts_->worker.Serve(note);
}

void Engine::Stop() {
  const std::lock_guard lock(parts_->mutex);
  parts_->stopped = true;
  for (const auto& [id, guarded] : parts_->sessions) guarded->session.Stop();
  parts_->database.indexes().Stop();
  parts_->worker.Stop();
  parts_->workers.Stop();
}

}  // namespace tacit
