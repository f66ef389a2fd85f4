#include "sgx/outside/enclave.h"

#include <stdexcept>

#include "sgx/outcome.h"
#include "sgx/outside/ocalls.h"
#include "tacit_u.h"

namespace tacit {
namespace {

void Check(oe_result_t result, const char* what) {
  if (result != OE_OK) {
    throw std::runtime_error(std::string(what) + ": " + oe_result_str(result) +
                             ". Set OE_LOG_LEVEL=INFO for Open Enclave's own account.");
  }
}

oe_enclave_t* Load(const std::string& image, bool on_hardware) {
  // The image says whether it is a debug enclave.
  const uint32_t flags = OE_ENCLAVE_FLAG_DEBUG_AUTO | (on_hardware ? 0 : OE_ENCLAVE_FLAG_SIMULATE);
  oe_enclave_t* enclave = nullptr;
  Check(oe_create_tacit_enclave(image.c_str(), OE_ENCLAVE_TYPE_SGX, flags, nullptr, 0, &enclave),
        "Cannot load the enclave");
  return enclave;
}

}  // namespace

template <typename Result, typename Ecall, typename... Arguments>
Result Enclave::CallIn(Ecall ecall, Arguments... arguments) {
  AnswerOcallsWith(host_);
  Result result{};
  Check(ecall(enclave_.get(), &result, arguments...), "A call into the enclave failed");
  return result;
}

Enclave::Enclave(Host& host, const std::string& image, bool on_hardware,
                 const EngineSettings& settings)
    : host_(host), enclave_(Load(image, on_hardware), oe_terminate_enclave) {
  const auto& token = settings.setup_token;
  const auto outcome =
      CallIn<tacit_outcome>(tacit_start, on_hardware, settings.memory_bytes,
                            settings.isa ? static_cast<int32_t>(*settings.isa) : -1,
                            token ? &*token : nullptr, token ? sizeof *token : 0);
  if (outcome.failed != 0) throw std::runtime_error(ReasonOf(outcome));
}

void Enclave::LendThread() { CallIn<bool>(tacit_lend_thread); }

// A session that could not be opened is hung up on at its first record.
void Enclave::OpenSession(uint64_t session) { CallIn<bool>(tacit_open_session, session); }

bool Enclave::Receive(uint64_t session, const void* records, size_t bytes) {
  return CallIn<bool>(tacit_receive, session, records, bytes);
}

void Enclave::Cancel(uint64_t session) {
  const std::lock_guard lock(control_);
  CallIn<bool>(tacit_cancel, session);
}

void Enclave::CloseSession(uint64_t session) { CallIn<bool>(tacit_close_session, session); }

bool Enclave::Tick(uint64_t elapsed_millis, uint64_t stall_millis) {
  const std::lock_guard lock(control_);
  return CallIn<bool>(tacit_tick, elapsed_millis, stall_millis);
}

std::vector<uint8_t> Enclave::Work(const std::vector<uint8_t>& note) {
  std::vector<uint8_t> answer(kMaxAnswerBytes);
  size_t total = 0;
  if (!CallIn<bool>(tacit_work, note.data(), note.size(), answer.data(), answer.size(), &total)) {
    throw std::runtime_error("The enclave gave no answer");
  }
  answer.resize(total);
  return answer;
}

void Enclave::Stop() {
  const std::lock_guard lock(control_);
  CallIn<bool>(tacit_stop);
}

}  // namespace tacit
