// Stands in for a processor that runs one enclave. Another object is another enclave.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "crypto/aead.h"
#include "platform/hardware.h"

namespace tacit {

class FakeHardware : public Hardware {
 public:
  // The evidence is the claim itself.
  Evidence Attest(const std::vector<uint8_t>& claim) override { return {claim, {1, 2, 3, 4}}; }

  // Whatever it is told to find.
  std::optional<Attested> Verify(const Evidence& evidence, int64_t at_seconds) override {
    ++verifications;
    if (evidence.endorsements.empty() || at_seconds > valid_until) return std::nullopt;
    return Attested{evidence.evidence, finds_twin, finds_tcb};
  }

  std::vector<uint8_t> Seal(const void* plain, size_t bytes) override {
    std::vector<uint8_t> sealed(bytes + kTagBytes);
    tacit::Seal(key_, 0, plain, bytes, sealed.data());
    return sealed;
  }

  bool Unseal(const std::vector<uint8_t>& sealed, void* plain, size_t bytes) override {
    return sealed.size() == bytes + kTagBytes &&
           tacit::Unseal(key_, 0, sealed.data(), bytes, plain);
  }

  bool finds_twin = true;
  TcbStatus finds_tcb = TcbStatus::kUpToDate;
  int64_t valid_until = std::numeric_limits<int64_t>::max();
  int verifications = 0;

 private:
  const Key key_ = Key::Random();
};

}  // namespace tacit
