// The engine's boundary. These are all the calls in; Host has all the calls out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "kernels/isa.h"
#include "platform/host.h"

namespace tacit {

// Any thread may call. The host must outlive the engine, which no thread may be in when it goes.
class Engine {
 public:
  // With no `isa`, it uses the best that the processor has.
  Engine(Host& host, size_t memory_bytes, std::optional<Isa> isa);
  ~Engine();

  // Runs parallel work until Stop.
  void LendThread();

  void OpenSession(uint64_t session);
  // Takes TLS records, and serves the requests that they complete. False means hang up.
  bool Receive(uint64_t session, const void* records, size_t bytes);
  // Fails the session's running statement, if it has one.
  void Cancel(uint64_t session);
  // Rolls back.
  void CloseSession(uint64_t session);

  // Makes every thread that is inside leave soon.
  void Stop();

 private:
  struct Parts;

  const std::unique_ptr<Parts> parts_;
};

}  // namespace tacit
