// SgxHardware::Verify: another enclave's evidence, checked inside this one by Open Enclave.

#include <openenclave/attestation/sgx/evidence.h>
#include <openenclave/attestation/verifier.h>
#include <openenclave/enclave.h>

#include <algorithm>
#include <cstring>
#include <ctime>
#include <memory>
#include <string_view>

#include "crypto/endorsements.h"
#include "platform/error.h"
#include "sgx/inside/sgx_hardware.h"

namespace tacit {
namespace {

struct Claims {
  Claims() = default;
  Claims(const Claims&) = delete;
  Claims& operator=(const Claims&) = delete;
  ~Claims() { oe_free_claims(all, count); }

  // The SDK's own come before the enclave's.
  std::vector<uint8_t> operator[](std::string_view name) const {
    const auto is_named = [&](const oe_claim_t& claim) { return claim.name == name; };
    const oe_claim_t* found = std::find_if(all, all + count, is_named);
    if (found == all + count) return {};
    return {found->value, found->value + found->value_size};
  }

  template <typename Value>
  std::optional<Value> Get(std::string_view name) const {
    const std::vector<uint8_t> bytes = (*this)[name];
    if (bytes.size() != sizeof(Value)) return std::nullopt;
    Value value{};
    std::memcpy(&value, bytes.data(), sizeof value);
    return value;
  }

  oe_claim_t* all = nullptr;
  size_t count = 0;
};

oe_datetime_t DateTimeOf(int64_t seconds) {
  constexpr int kFirstYear = 1900;
  const auto time = static_cast<std::time_t>(seconds);
  std::tm fields{};
  gmtime_r(&time, &fields);
  const auto field = [](int value) { return static_cast<uint32_t>(value); };
  return {field(fields.tm_year + kFirstYear),
          field(fields.tm_mon + 1),
          field(fields.tm_mday),
          field(fields.tm_hour),
          field(fields.tm_min),
          field(fields.tm_sec)};
}

// The SDK reads a quote's fixed fields before it checks that they are there.
std::vector<uint8_t> WithMargin(std::vector<uint8_t> bytes) {
  constexpr size_t kMarginBytes = 2048;
  bytes.resize(bytes.size() + kMarginBytes);
  return bytes;
}

TcbStatus StatusOf(std::optional<uint32_t> status) {
  if (status == OE_SGX_TCB_STATUS_UP_TO_DATE) return TcbStatus::kUpToDate;
  if (status == OE_SGX_TCB_STATUS_SW_HARDENING_NEEDED) return TcbStatus::kSwHardeningNeeded;
  if (status == OE_SGX_TCB_STATUS_CONFIGURATION_NEEDED) return TcbStatus::kConfigurationNeeded;
  if (status == OE_SGX_TCB_STATUS_CONFIGURATION_AND_SW_HARDENING_NEEDED) {
    return TcbStatus::kConfigurationAndSwHardeningNeeded;
  }
  if (status == OE_SGX_TCB_STATUS_OUT_OF_DATE) return TcbStatus::kOutOfDate;
  if (status == OE_SGX_TCB_STATUS_OUT_OF_DATE_CONFIGURATION_NEEDED) {
    return TcbStatus::kOutOfDateConfigurationNeeded;
  }
  return TcbStatus::kRevoked;
}

// From a local report, which the processor makes with no help from the host.
oe_identity_t OwnIdentity() {
  uint8_t* bytes = nullptr;
  size_t size = 0;
  const oe_result_t made = oe_get_report(/*flags=*/0, nullptr, 0, nullptr, 0, &bytes, &size);
  const std::unique_ptr<uint8_t, void (*)(uint8_t*)> owner(bytes, oe_free_report);
  oe_report_t report{};  // NOLINT(bugprone-invalid-enum-default-initialization): the SDK fills it.
  if (made != OE_OK || oe_parse_report(bytes, size, &report) != OE_OK) {
    throw Error(sqlstate::kSystemError, "The enclave could not read its own measurement");
  }
  return report.identity;
}

bool IsTwin(const Claims& claims) {
  const oe_identity_t own = OwnIdentity();
  const std::optional<uint64_t> attributes = claims.Get<uint64_t>(OE_CLAIM_ATTRIBUTES);
  const bool may_be_debug = (own.attributes & OE_REPORT_ATTRIBUTES_DEBUG) != 0;
  return attributes && (may_be_debug || (*attributes & OE_EVIDENCE_ATTRIBUTES_SGX_DEBUG) == 0) &&
         claims[OE_CLAIM_UNIQUE_ID] ==
             std::vector<uint8_t>(std::begin(own.unique_id), std::end(own.unique_id));
}

}  // namespace

// Replaces the SDK's weak call to Intel's verifying enclave, by way of the host. With this answer
// the SDK checks the quote itself.
extern "C" oe_result_t oe_verify_quote_ocall(oe_result_t* result) {
  *result = OE_PLATFORM_ERROR;
  return OE_OK;
}

std::optional<Attested> SgxHardware::Verify(const Evidence& evidence, int64_t at_seconds) {
  if (evidence.evidence.empty() || !NamesTheTcbSigner(evidence.endorsements)) return std::nullopt;
  if (oe_verifier_initialize() != OE_OK) return std::nullopt;
  oe_datetime_t now = DateTimeOf(at_seconds);
  const oe_policy_t policy{OE_POLICY_ENDORSEMENTS_TIME, &now, sizeof now};
  Claims claims;
  const oe_result_t result =
      oe_verify_evidence(&kEcdsaQuote, WithMargin(evidence.evidence).data(),
                         evidence.evidence.size(), WithMargin(evidence.endorsements).data(),
                         evidence.endorsements.size(), &policy, 1, &claims.all, &claims.count);
  // The SDK also says this of a stale quoting enclave, but then fails on the dates that it lacks.
  if (result != OE_OK && result != OE_TCB_LEVEL_INVALID) return std::nullopt;
  return Attested{claims[OE_CLAIM_CUSTOM_CLAIMS_BUFFER], IsTwin(claims),
                  StatusOf(claims.Get<uint32_t>(OE_CLAIM_TCB_STATUS))};
}

}  // namespace tacit
