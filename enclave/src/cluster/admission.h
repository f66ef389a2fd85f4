// Decides which workers get a job's key. On SGX hardware that is only this same enclave, in a TCB
// state that the client accepts, at the far end of a TLS connection. An engine with no hardware has
// no evidence of its own, and asks for none.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "cluster/note.h"
#include "cluster/ticket.h"
#include "crypto/digest.h"
#include "platform/hardware.h"

namespace tacit::cluster {

// As Intel spells them.
inline const std::initializer_list<std::string_view> kTcbNames{"UpToDate",
                                                               "SWHardeningNeeded",
                                                               "ConfigurationNeeded",
                                                               "ConfigurationAndSWHardeningNeeded",
                                                               "OutOfDate",
                                                               "OutOfDateConfigurationNeeded",
                                                               "Revoked"};

// It comes from the client, with the statement.
struct WorkerPolicy {
  std::vector<TcbStatus> accepted;
  int64_t now_seconds;
};

// One for all jobs. Any thread may call.
class Attestor {
 public:
  // `hardware` is null where there is none.
  explicit Attestor(Hardware* hardware) : hardware_(hardware) {}

  // What a worker has attested, or nothing if any worker will do. Throws if it is refused.
  std::optional<Bytes> ClaimOf(const Evidence& evidence, const WorkerPolicy& policy);

 private:
  std::optional<Attested> Verify(const Evidence& evidence, int64_t at_seconds);

  Hardware* const hardware_;
  std::mutex mutex_;
  std::map<Digest, Attested> verified_;
};

// One job's handshakes.
class Admission {
 public:
  Admission(Attestor& attestor, const WorkerPolicy& policy, const Ticket& ticket)
      : attestor_(attestor), policy_(policy), ticket_(ticket) {}

  const WorkerPolicy& policy() const { return policy_; }

  // A caller sends its introduction, and then TLS records. It gets records in return.
  Bytes Answer(uint64_t caller, const Bytes& message);

 private:
  struct Handshake {
    std::optional<Bytes> claim;
    TlsConnection tls;
  };

  Bytes Advance(uint64_t caller, const Bytes& message);

  Attestor& attestor_;
  const WorkerPolicy& policy_;
  const Ticket& ticket_;
  std::map<uint64_t, Handshake> handshakes_;
};

// What a worker attests. A server attests its bare key, and so cannot be passed off as a worker.
Bytes WorkersClaim(const Bytes& tls_key);
// A worker's introduction.
Note NoteOf(const Evidence& evidence);

}  // namespace tacit::cluster
