// An engine in an enclave, with the same calls as Engine. This side of the boundary is untrusted.
#pragma once

#include <openenclave/host.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "platform/host.h"
#include "session/engine.h"

namespace tacit {

// A thread takes one of the image's places for as long as it is inside. Cancel, Tick and Stop share
// one place, which the other callers must leave free between them.
class Enclave {
 public:
  Enclave(Host& host, const std::string& image, bool on_hardware, const EngineSettings& settings);

  void LendThread();
  void OpenSession(uint64_t session);
  bool Receive(uint64_t session, const void* records, size_t bytes);
  void Cancel(uint64_t session);
  void CloseSession(uint64_t session);
  bool Tick(uint64_t elapsed_millis, uint64_t stall_millis);
  std::vector<uint8_t> Work(const std::vector<uint8_t>& note);
  void Stop();

 private:
  template <typename Result, typename Ecall, typename... Arguments>
  Result CallIn(Ecall ecall, Arguments... arguments);

  Host& host_;
  std::mutex control_;
  const std::unique_ptr<oe_enclave_t, decltype(&oe_terminate_enclave)> enclave_;
};

}  // namespace tacit
