#include "session/kept_plans.h"

#include <string>

#include "plan/parse.h"
#include "platform/error.h"
#include "platform/limits.h"

namespace tacit {

const Plan& KeptPlans::Of(const Request& request) {
  const size_t slot = request.header["slot"].Natural(kPlanSlots - 1);
  if (request.header.Has("plan")) Replace(slot, request);
  const auto kept = slots_.find(slot);
  RequireWellFormed(kept != slots_.end(), "the slot holds no plan");
  return kept->second.plan;
}

void KeptPlans::Replace(size_t slot, const Request& request) {
  // Should the new plan be refused, the old one must not run in its place.
  slots_.erase(slot);
  size_t bytes = request.header_bytes;
  for (const auto& [other, kept] : slots_) bytes += kept.header_bytes;
  if (bytes > kMaxKeptPlanBytes) {
    throw Error(sqlstate::kLimitExceeded, "The plans that this connection keeps would take over " +
                                              std::to_string(kMaxKeptPlanBytes >> 20) +
                                              " MiB. Open another connection.");
  }
  slots_.emplace(slot, Kept{ParsePlan(request.header["plan"]), request.header_bytes});
}

}  // namespace tacit
