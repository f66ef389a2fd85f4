// How a call to the host failed, by its own word.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "platform/error.h"

namespace tacit {

// Zero stands for success where these cross the enclave's boundary.
enum class HostFailure : uint32_t { kOther = 1, kDiskFull, kMissingBytes };

inline Error ErrorOf(HostFailure failure, const std::string& message) {
  if (failure == HostFailure::kDiskFull) return {sqlstate::kDiskFull, message};
  if (failure == HostFailure::kMissingBytes) return {sqlstate::kDataCorrupted, message};
  return {sqlstate::kIoError, message};
}

inline HostFailure FailureOf(const Error& error) {
  const std::string_view state = error.state();
  if (state == sqlstate::kDiskFull) return HostFailure::kDiskFull;
  return state == sqlstate::kDataCorrupted ? HostFailure::kMissingBytes : HostFailure::kOther;
}

}  // namespace tacit
