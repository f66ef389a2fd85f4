// The calls into the enclave. The host may make them in any order, from any number of threads.
// The SDK resets MXCSR and the x87 control word at every entry, so the host cannot set them.

#include <cpuid.h>
#include <openenclave/advanced/mallinfo.h>
#include <openenclave/enclave.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "platform/error.h"
#include "session/engine.h"
#include "session/plain_settings.h"
#include "sgx/inside/ocall_host.h"
#include "sgx/inside/sgx_hardware.h"
#include "sgx/outcome.h"

#include "tacit_t.h"

// An unsigned image loads only as a debug enclave. Signing sets all of these but the stack's size,
// which is several times what the deepest expression takes.
OE_SET_ENCLAVE_SGX(/*product*/ 0, /*version*/ 0, /*debug*/ true, /*heap pages*/ 8192,
                   /*stack pages*/ 128, /*threads*/ 8);

namespace tacit {
namespace {

OcallHost host;
SgxHardware hardware;

std::mutex life_mutex;
bool may_start = true;
// Each call holds a share, so after a stop the last thread to leave frees the engine.
std::shared_ptr<Engine> running;
std::weak_ptr<Engine> alive;

// CPUID's answers come from the host. Without these OpenSSL would look secrets up in tables.
void RequireConstantTimeCrypto() {
  constexpr unsigned kNeeded = bit_AES | bit_PCLMUL | bit_SSSE3 | bit_RDRND;
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  __cpuid_count(1, 0, eax, ebx, ecx, edx);
  if ((ecx & kNeeded) != kNeeded) {
    throw Error(sqlstate::kFeatureNotSupported,
                "The enclave needs a processor with AES-NI, PCLMULQDQ, SSSE3 and RDRAND");
  }
}

void RequireRoomFor(uint64_t memory_bytes) {
  oe_mallinfo_t heap{};
  if (oe_allocator_mallinfo(&heap) != OE_OK || memory_bytes >= heap.max_total_heap_size) {
    throw Error(sqlstate::kInvalidParameter,
                "The memory budget does not fit the enclave's heap of " +
                    std::to_string(heap.max_total_heap_size >> 20) + " MiB");
  }
}

void Start(bool on_hardware, const EngineSettings& settings) {
  RequireConstantTimeCrypto();
  RequireRoomFor(settings.memory_bytes);
  const std::lock_guard lock(life_mutex);
  RequireWellFormed(may_start, "an enclave starts only once");
  running = std::make_shared<Engine>(host, on_hardware ? &hardware : nullptr, settings);
  alive = running;
  may_start = false;
}

// Why a call failed stays inside.
template <typename Call>
bool WithEngine(Call call) noexcept {
  try {
    std::unique_lock lock(life_mutex);
    const std::shared_ptr<Engine> engine = running;
    lock.unlock();
    if (engine == nullptr) return false;
    call(*engine);
    return true;
  } catch (...) {
    return false;
  }
}

// The host can ask the SDK to tear itself down at any time. It must not do so under the engine.
__attribute__((destructor)) void RefuseEarlyTeardown() {
  const std::lock_guard lock(life_mutex);
  may_start = false;
  if (!alive.expired()) oe_abort();
}

}  // namespace
}  // namespace tacit

// Exit handlers would run before RefuseEarlyTeardown and free OpenSSL's state, so the linker sends
// them here to be dropped. An enclave's memory goes all at once anyway.
extern "C" int __wrap_atexit(void (*)()) { return 0; }
extern "C" int __wrap___cxa_atexit(void (*)(void*), void*, void*) { return 0; }

using tacit::Engine;
using tacit::WithEngine;

// A host that denies the hardware gains nothing: the engine then has no evidence to give.
tacit_outcome tacit_start(uint32_t on_hardware, uint64_t memory_bytes, int32_t isa,
                          const void* token, size_t token_bytes) {
  return tacit::OutcomeOf([&] {
    tacit::Start(on_hardware != 0, tacit::SettingsFrom(memory_bytes, isa, token, token_bytes));
  });
}

bool tacit_lend_thread() {
  return WithEngine([](Engine& engine) { engine.LendThread(); });
}

bool tacit_open_session(uint64_t session) {
  return WithEngine([&](Engine& engine) { engine.OpenSession(session); });
}

bool tacit_receive(uint64_t session, const void* records, size_t bytes) {
  // The generated code lets a null pointer through with any length.
  if (records == nullptr && bytes != 0) return false;
  bool connected = false;
  WithEngine([&](Engine& engine) { connected = engine.Receive(session, records, bytes); });
  return connected;
}

bool tacit_cancel(uint64_t session) {
  return WithEngine([&](Engine& engine) { engine.Cancel(session); });
}

bool tacit_close_session(uint64_t session) {
  return WithEngine([&](Engine& engine) { engine.CloseSession(session); });
}

bool tacit_tick(uint64_t elapsed_millis, uint64_t stall_millis) {
  bool open = false;
  WithEngine([&](Engine& engine) { open = engine.Tick(elapsed_millis, stall_millis); });
  return open;
}

bool tacit_work(const void* note, size_t bytes, void* answer, size_t room, size_t* total) {
  if (note == nullptr || answer == nullptr || total == nullptr) return false;
  return WithEngine([&](Engine& engine) {
    const auto* start = static_cast<const uint8_t*>(note);
    const std::vector<uint8_t> whole = engine.Work({start, start + bytes});
    tacit::RequireWellFormed(whole.size() <= room, "an answer has no room");
    std::copy(whole.begin(), whole.end(), static_cast<uint8_t*>(answer));
    *total = whole.size();
  });
}

bool tacit_stop() {
  return WithEngine([](Engine& engine) {
    engine.Stop();
    const std::lock_guard lock(tacit::life_mutex);
    tacit::running = nullptr;
  });
}
