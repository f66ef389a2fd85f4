// What Open Enclave leaves unchecked in the collateral of a quote.
#pragma once

#include <cstdint>
#include <vector>

namespace tacit {

// Whether the endorsements lie within their bytes, and name Intel's TCB signing certificate as the
// signer of the TCB levels and of the quoting enclave's identity. The SDK checks the signatures,
// but takes any certificate under Intel's root for that, such as one processor's leaked key.
bool NamesTheTcbSigner(const std::vector<uint8_t>& endorsements);

}  // namespace tacit
