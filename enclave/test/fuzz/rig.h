// An engine with a cluster, on the database that the script "setup" makes.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "cluster/test_cluster.h"
#include "fuzz/target.h"
#include "session/client.h"

namespace tacit::fuzz {

constexpr size_t kBudgetBytes = size_t{16} << 20;

// A small request may ask for any amount of work. But once it has had its share of the processor it
// is canceled, and one that goes on all the same is a hang.
class Watchdog {
 public:
  explicit Watchdog(std::function<void()> cancel);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

 private:
  std::mutex mutex_;
  std::condition_variable ended_;
  bool over_ = false;
  std::thread thread_;
};

// Its disk and its clients take only so much.
class SmallHost : public RelayHost {
 public:
  void Read(FileId file, uint64_t offset, void* into, size_t bytes) override;
  void Write(FileId file, uint64_t offset, const void* from, size_t bytes) override;
  void Remove(FileId file) override;
  void Send(uint64_t session, const void* records, size_t bytes) override;
  cluster::Bytes AskCluster(const cluster::Bytes& note) override;
  void ForgetTraces();

  cluster::TestCluster cluster;
  // With none, the cluster answers.
  std::function<cluster::Bytes(const cluster::Bytes& note)> answer;
  bool committed = false;
};

enum class Role { kStranger, kUser, kOwner };

class Rig {
 public:
  static const MemoryHost::Files& Pristine();
  // The last one, unless something was committed to it.
  static Rig& Unchanged();

  explicit Rig(const MemoryHost::Files& files);

  // With no transaction, and no part of a message.
  Client& As(Role role);
  // For after bytes that may have stopped short of a message's end.
  void HangUp() { client_ = nullptr; }

  // These give every reply. An internal error among them is a finding.
  std::vector<Parcel> Play(Client& client, const json& script);
  std::vector<Parcel> Send(Client& client, const std::string& bytes);
  // For a written script: any error or fault is a finding.
  void PlayCleanly(Client& client, const json& script);

  // The message. A schema version of zero becomes the one that the client last heard.
  std::string Framed(json header) const;

  SmallHost host;

 private:
  void Cancel();
  std::vector<Parcel> Exchange(Client& client, const json& script);
  void LearnSchema(Client& client);

  Engine engine_;
  std::unique_ptr<Client> client_;
  Role role_ = Role::kStranger;
  json schema_version_ = 0;
};

bool IsError(const Parcel& reply);

}  // namespace tacit::fuzz
