// Exceptions cannot cross the boundary, so both sides send them as values.
#pragma once

#include <algorithm>
#include <exception>
#include <string>
#include <string_view>

#include "platform/host_failure.h"
#include "tacit_args.h"

namespace tacit {

template <typename Call>
tacit_outcome OutcomeOf(Call call) noexcept {
  tacit_outcome outcome{};
  try {
    call();
  } catch (const std::exception& failure) {
    const auto* error = dynamic_cast<const Error*>(&failure);
    outcome.failed =
        static_cast<uint32_t>(error != nullptr ? FailureOf(*error) : HostFailure::kOther);
    const std::string_view reason = failure.what();
    std::copy_n(reason.begin(), std::min(reason.size(), sizeof outcome.reason), outcome.reason);
  }
  return outcome;
}

// Printable ASCII only, since a host's reason ends up on a client's terminal.
inline std::string ReasonOf(const tacit_outcome& outcome) {
  std::string reason;
  for (const char c : outcome.reason) {
    if (c == '\0') break;
    reason += c >= ' ' && c <= '~' ? c : '?';
  }
  return reason;
}

}  // namespace tacit
