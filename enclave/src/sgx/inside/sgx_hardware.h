// Evidence and sealing, from the processor. In simulation there is none to ask.
#pragma once

#include <openenclave/attestation/sgx/evidence.h>
#include <openenclave/enclave.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "platform/hardware.h"

namespace tacit {

inline constexpr oe_uuid_t kEcdsaQuote = {OE_FORMAT_UUID_SGX_ECDSA};

// A call that fails is an Error with SQLSTATE 58000.
class SgxHardware : public Hardware {
 public:
  Evidence Attest(const std::vector<uint8_t>& claim) override;
  std::optional<Attested> Verify(const Evidence& evidence, int64_t at_seconds) override;
  std::vector<uint8_t> Seal(const void* plain, size_t bytes) override;
  bool Unseal(const std::vector<uint8_t>& sealed, void* plain, size_t bytes) override;
};

}  // namespace tacit
