// What only an enclave on real hardware can do. Simulation and the native back end have none of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace tacit {

// Both in Open Enclave's formats.
struct Evidence {
  std::vector<uint8_t> evidence;
  std::vector<uint8_t> endorsements;
};

// Intel's judgement of a platform, in the order of TcbStatus.java.
enum class TcbStatus {
  kUpToDate,
  kSwHardeningNeeded,
  kConfigurationNeeded,
  kConfigurationAndSwHardeningNeeded,
  kOutOfDate,
  kOutOfDateConfigurationNeeded,
  kRevoked,
};

// What authentic evidence says of an enclave.
struct Attested {
  std::vector<uint8_t> claim;
  // Whether it has this enclave's measurement, and is a debug enclave only if this one is.
  bool is_twin;
  TcbStatus tcb;
};

// Called from any thread. A call that fails throws an Error.
class Hardware {
 public:
  virtual ~Hardware() = default;

  // Intel's word that this enclave, on this processor, vouches for the claim.
  virtual Evidence Attest(const std::vector<uint8_t>& claim) = 0;
  // Nothing unless it is authentic, and valid so many seconds after 1970.
  virtual std::optional<Attested> Verify(const Evidence& evidence, int64_t at_seconds) = 0;

  // Only an enclave with the same measurement, on the same processor, can unseal the result.
  virtual std::vector<uint8_t> Seal(const void* plain, size_t bytes) = 0;
  // False unless this enclave sealed exactly `bytes` bytes into it.
  [[nodiscard]] virtual bool Unseal(const std::vector<uint8_t>& sealed, void* plain,
                                    size_t bytes) = 0;
};

}  // namespace tacit
