// Which steps run as one: filters and projections inside the aggregate above them, a filter inside
// a projection, and a sort with the limit above it.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <vector>

#include "operators/fused_aggregate.h"
#include "plan/plan.h"

namespace tacit {

// It refers to the plan's expressions.
struct Fusion {
  const std::vector<Stage>* StagesOf(size_t step) const {
    const auto found = stages.find(step);
    return found == stages.end() ? nullptr : &found->second;
  }

  const LimitStep* LimitOf(size_t step) const {
    const auto found = limits.find(step);
    return found == limits.end() ? nullptr : found->second;
  }

  // These steps hand their input on as it is.
  std::set<size_t> absorbed;
  // For each fused aggregate or projection, what it is to do in their place.
  std::map<size_t, std::vector<Stage>> stages;
  // For each step that only a limit reads, that limit.
  std::map<size_t, const LimitStep*> limits;
};

// Whether the step is a filter or a projection that needs nothing but each row and the parameters.
bool IsRowwise(const Step& step);

// Whether the step is a filter that asks only for the one key that the probe below it has sought.
bool RepeatsProbe(const Plan& plan, const Step& step);

// The readers of each step.
std::vector<size_t> UsesOf(const Plan& plan);

Fusion FusionOf(const Plan& plan, const std::vector<size_t>& uses);

}  // namespace tacit
