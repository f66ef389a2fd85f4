#include "sgx/inside/sgx_hardware.h"

#include <openenclave/attestation/attester.h>
#include <openenclave/attestation/sgx/evidence.h>
#include <openenclave/enclave.h>
#include <openenclave/seal.h>
#include <openssl/crypto.h>

#include <cstdlib>
#include <cstring>
#include <string>

#include "platform/error.h"
#include "sgx/inside/seal_policy.h"
#include "sgx/outcome.h"
#include "tacit_t.h"

namespace tacit {
namespace {

constexpr size_t kMaxEndorsementBytes = 200 << 10;  // The most that the SDK makes.

// Bytes that the SDK allocates. It frees all of these with oe_free, which is this heap's free.
struct SdkBytes {
  SdkBytes() = default;
  SdkBytes(const SdkBytes&) = delete;
  SdkBytes& operator=(const SdkBytes&) = delete;
  ~SdkBytes() {
    if (data != nullptr) OPENSSL_cleanse(data, size);
    std::free(data);
  }

  std::vector<uint8_t> Copy() const { return {data, data + size}; }

  uint8_t* data = nullptr;
  size_t size = 0;
};

Error NoEvidence(const std::string& cause) {
  return {sqlstate::kSystemError,
          "The enclave could not get a quote and its collateral (" + cause +
              "). The server's machine needs Intel's DCAP quoting library, and a quote provider "
              "that reaches a collateral service."};
}

void CheckQuoting(oe_result_t result) {
  if (result != OE_OK) throw NoEvidence(oe_result_str(result));
}

// The SDK's own way copies as many bytes from this heap as the host says that it wrote.
std::vector<uint8_t> Endorse(const uint8_t* quote, size_t bytes) {
  std::vector<uint8_t> endorsements(kMaxEndorsementBytes);
  size_t total = 0;
  tacit_outcome outcome{};
  CheckQuoting(
      tacit_endorse(&outcome, quote, bytes, endorsements.data(), endorsements.size(), &total));
  if (outcome.failed != 0) throw NoEvidence(ReasonOf(outcome));
  if (total > endorsements.size()) throw NoEvidence("the collateral is too large");
  endorsements.resize(total);
  return endorsements;
}

}  // namespace

// Replaces the SDK's weak call to the host, whose answer would size an allocation unchecked.
extern "C" oe_result_t oe_get_supported_attester_format_ids_ocall(oe_result_t* result,
                                                                  format_ids_t* formats) {
  formats->data = std::malloc(sizeof kEcdsaQuote);
  if (formats->data == nullptr) return OE_OUT_OF_MEMORY;
  std::memcpy(formats->data, &kEcdsaQuote, sizeof kEcdsaQuote);
  formats->size = sizeof kEcdsaQuote;
  *result = OE_OK;
  return OE_OK;
}

Evidence SgxHardware::Attest(const std::vector<uint8_t>& claim) {
  CheckQuoting(oe_attester_initialize());
  SdkBytes evidence;
  CheckQuoting(oe_get_evidence(&kEcdsaQuote, /*flags=*/0, claim.data(), claim.size(),
                               /*optional_parameters=*/nullptr, 0, &evidence.data, &evidence.size,
                               /*endorsements_buffer=*/nullptr, nullptr));
  // Evidence is the quote and then the claim.
  return {evidence.Copy(), Endorse(evidence.data, evidence.size - claim.size())};
}

std::vector<uint8_t> SgxHardware::Seal(const void* plain, size_t bytes) {
  oe_seal_setting_t policy{};
  policy.type = OE_SEAL_SETTING_POLICY;
  policy.value.w = OE_SEAL_POLICY_UNIQUE;
  SdkBytes sealed;
  const oe_result_t result =
      oe_seal(/*plugin_id=*/nullptr, &policy, 1, static_cast<const uint8_t*>(plain), bytes,
              /*additional_data=*/nullptr, 0, &sealed.data, &sealed.size);
  if (result != OE_OK) {
    throw Error(sqlstate::kSystemError,
                std::string("The processor could not seal the key: ") + oe_result_str(result));
  }
  return sealed.Copy();
}

bool SgxHardware::Unseal(const std::vector<uint8_t>& sealed, void* plain, size_t bytes) {
  SdkBytes opened;
  if (!NamesThisEnclaveAlone(sealed) ||
      oe_unseal(sealed.data(), sealed.size(), /*additional_data=*/nullptr, 0, &opened.data,
                &opened.size) != OE_OK ||
      opened.size != bytes) {
    return false;
  }
  std::memcpy(plain, opened.data, bytes);
  return true;
}

}  // namespace tacit
