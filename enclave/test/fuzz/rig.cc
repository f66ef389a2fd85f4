#include "fuzz/rig.h"

#include <chrono>
#include <ctime>
#include <utility>

#include "fuzz/scripts.h"

namespace tacit::fuzz {
namespace {

constexpr uint64_t kSession = 1;
constexpr size_t kMostRequests = 12;
constexpr size_t kMostFiles = 256;
constexpr size_t kMostFileBytes = size_t{8} << 20;
constexpr std::clock_t kShareOfProcessor = CLOCKS_PER_SEC / 2;
constexpr EngineSettings kSettings{kBudgetBytes, std::nullopt, std::nullopt, 1};

std::vector<Parcel> WithoutBugs(std::vector<Parcel> replies) {
  for (const Parcel& reply : replies) {
    if (IsError(reply))
      Require(reply.header["state"] != sqlstate::kInternalError, reply.header.dump());
  }
  return replies;
}

}  // namespace

Watchdog::Watchdog(std::function<void()> cancel)
    : thread_([this, cancel = std::move(cancel), start = std::clock()] {
        std::unique_lock lock(mutex_);
        while (!ended_.wait_for(lock, std::chrono::milliseconds(20), [&] { return over_; })) {
          if (std::clock() - start > kShareOfProcessor) cancel();
        }
      }) {}

Watchdog::~Watchdog() {
  std::unique_lock lock(mutex_);
  over_ = true;
  lock.unlock();
  ended_.notify_one();
  thread_.join();
}

void SmallHost::Read(FileId file, uint64_t offset, void* into, size_t bytes) {
  if (file.kind == FileKind::kBlock) return cluster.Read(file, offset, into, bytes);
  RelayHost::Read(file, offset, into, bytes);
}

void SmallHost::Write(FileId file, uint64_t offset, const void* from, size_t bytes) {
  if (offset + bytes > kMostFileBytes || files.size() > kMostFiles) {
    throw Error(sqlstate::kDiskFull, "The disk is full");
  }
  if (file.kind == FileKind::kBlock) return cluster.Write(file, offset, from, bytes);
  committed |= file.kind == FileKind::kRoot || file.kind == FileKind::kLog;
  RelayHost::Write(file, offset, from, bytes);
}

void SmallHost::Remove(FileId file) {
  file.kind == FileKind::kBlock ? cluster.Remove(file) : RelayHost::Remove(file);
}

void SmallHost::Send(uint64_t session, const void* records, size_t bytes) {
  if (sent[session].size() > kMostFileBytes) throw Error(sqlstate::kIoError, "The client has left");
  RelayHost::Send(session, records, bytes);
}

cluster::Bytes SmallHost::AskCluster(const cluster::Bytes& note) {
  return answer ? answer(note) : cluster.AskCluster(note);
}

void SmallHost::ForgetTraces() {
  trace.clear();
  cluster.trace.clear();
  cluster.files.clear();
  for (const auto& worker : cluster.workers) worker->host.trace.clear();
}

const MemoryHost::Files& Rig::Pristine() {
  static const MemoryHost::Files kFiles = [] {
    Rig rig({});
    rig.PlayCleanly(rig.As(Role::kStranger), Written("setup"));
    return rig.host.files;
  }();
  return kFiles;
}

Rig& Rig::Unchanged() {
  static Rig* rig = nullptr;  // It outlasts OpenSSL's exit handlers.
  if (rig == nullptr || rig->host.committed) {
    delete std::exchange(rig, nullptr);
    rig = new Rig(Pristine());
    rig->As(Role::kOwner);
    rig->host.committed = false;
  }
  rig->host.ForgetTraces();
  return *rig;
}

Rig::Rig(const MemoryHost::Files& files) : engine_(host, nullptr, kSettings) { host.files = files; }

Client& Rig::As(Role role) {
  const bool keeps = role == role_ && role != Role::kStranger && client_ && client_->connected;
  if (keeps) {
    Exchange(*client_, Written("reset"));
    return *client_;
  }
  HangUp();
  host.Take(kSession);
  role_ = role;
  client_ = std::make_unique<Client>(engine_, host, kSession);
  if (role != Role::kStranger) {
    PlayCleanly(*client_, Written(role == Role::kOwner ? "open" : "login"));
  }
  return *client_;
}

std::vector<Parcel> Rig::Play(Client& client, const json& script) {
  const Watchdog watchdog([this] { Cancel(); });
  return Exchange(
      client, json(script.begin(), script.begin() + static_cast<std::ptrdiff_t>(
                                                        std::min(script.size(), kMostRequests))));
}

std::vector<Parcel> Rig::Send(Client& client, const std::string& bytes) {
  const Watchdog watchdog([this] { Cancel(); });
  return WithoutBugs(client.SendBytes(bytes));
}

void Rig::PlayCleanly(Client& client, const json& script) {
  for (const json& request : script) {
    const Parcel last = Exchange(client, json::array({request})).back();
    const bool has_fault = last.header["type"] == "done" && last.body.front() != 0;
    Require(!IsError(last) && last.header["type"] != "stale" && !has_fault,
            request.dump() + " got " + last.header.dump() + json(last.body).dump());
  }
}

std::string Rig::Framed(json header) const {
  json& holder = header.contains("plan") ? header["plan"] : header;
  if (holder.is_object() && holder.value("schemaVersion", json()) == 0) {
    holder["schemaVersion"] = schema_version_;
  }
  const Words body = BodyOf(header);
  const std::string text = header.dump();
  return (Lengths(text.size(), body.size() * sizeof(Word)) + text)
      .append(reinterpret_cast<const char*>(body.data()), body.size() * sizeof(Word));
}

void Rig::Cancel() {
  engine_.Cancel(kSession);
  for (const auto& each : host.cluster.workers) each->worker.Stop();
}

// Like a driver, it asks for the catalog when it is told that a request is stale.
std::vector<Parcel> Rig::Exchange(Client& client, const json& script) {
  std::vector<Parcel> all;
  for (const json& request : script) {
    if (!request.is_object() || !client.connected) break;
    std::vector<Parcel> replies = WithoutBugs(client.SendBytes(Framed(request)));
    if (!replies.empty() && replies.back().header["type"] == "stale") {
      LearnSchema(client);
      replies = WithoutBugs(client.SendBytes(Framed(request)));
    }
    Require(!replies.empty() || !client.connected, "a request got no reply");
    all.insert(all.end(), replies.begin(), replies.end());
  }
  return all;
}

void Rig::LearnSchema(Client& client) {
  for (const Parcel& reply : WithoutBugs(client.SendText(R"({"type": "catalog"})"))) {
    schema_version_ = reply.header.value("version", schema_version_);
  }
}

bool IsError(const Parcel& reply) { return reply.header["type"] == "error"; }

}  // namespace tacit::fuzz
