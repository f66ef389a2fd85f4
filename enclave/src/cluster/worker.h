// An engine's part as a worker of a cluster. It has no database, only the keys of some jobs.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "cluster/note.h"
#include "crypto/tls.h"
#include "platform/hardware.h"
#include "relation/context.h"

namespace tacit::cluster {

// Any thread may call.
class Worker {
 public:
  // `hardware` is null where there is none.
  Worker(const Machine& machine, Hardware* hardware) : machine_(machine), hardware_(hardware) {}

  // Answers a note from its host. What goes wrong is in the answer.
  Bytes Serve(const Bytes& note);
  // Fails the tasks that are running, and forgets every key.
  void Stop();

 private:
  struct Share;

  Note Dispatch(const Note& note);
  Note Handshake(uint64_t job, const Bytes& records);
  Note Run(uint64_t job, NumberReader& numbers);
  void Forget(uint64_t job);
  const TlsServer& tls();

  const Machine machine_;
  Hardware* const hardware_;

  std::mutex mutex_;
  std::unique_ptr<const TlsServer> tls_;
  std::map<uint64_t, TlsConnection> handshakes_;
  std::map<uint64_t, std::shared_ptr<Share>> shares_;
};

}  // namespace tacit::cluster
