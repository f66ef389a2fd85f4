// The engine's boundary. These are all the calls in; Host has all the calls out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "crypto/digest.h"
#include "kernels/isa.h"
#include "platform/chunk_memory.h"
#include "platform/hardware.h"
#include "platform/host.h"
#include "platform/limits.h"

namespace tacit {

struct EngineSettings {
  size_t memory_bytes = kDefaultMemoryBytes;
  // With none, the best that the processor has.
  std::optional<Isa> isa = std::nullopt;
  // The SHA-256 of the token that a client must know to create the database, if it needs one.
  std::optional<Digest> setup_token = std::nullopt;
  // Only tests lower this. It must never come from the host.
  uint32_t password_rounds = kPasswordRounds;
};

// Any thread may call. The host must outlive the engine, which no thread may be in when it goes.
class Engine {
 public:
  // `hardware` is null where there is none, and otherwise outlives the engine too. So does
  // `chunks`, without which pages come from the heap.
  Engine(Host& host, Hardware* hardware, const EngineSettings& settings,
         ChunkMemory* chunks = nullptr);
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

  // Time has passed. It decides nothing but when a wait ends, so a host that lies only denies
  // service. A session may keep others waiting for `stall_millis`, or for ever if that is zero.
  // Says whether the database is open, which the host also sees from its files being read.
  bool Tick(uint64_t elapsed_millis, uint64_t stall_millis);

  // As a worker of a cluster. cluster/note.h has the forms of the note and of the answer.
  std::vector<uint8_t> Work(const std::vector<uint8_t>& note);

  // Makes every thread that is inside leave soon.
  void Stop();

 private:
  struct Parts;

  const std::unique_ptr<Parts> parts_;
};

}  // namespace tacit
