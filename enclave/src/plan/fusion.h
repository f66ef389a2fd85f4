// Which filters and projections run inside the aggregate above them.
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

  // These steps hand their input on as it is.
  std::set<size_t> absorbed;
  // For each fused aggregate, what it is to do in their place.
  std::map<size_t, std::vector<Stage>> stages;
};

// `uses` counts the readers of each step.
Fusion FusionOf(const Plan& plan, const std::vector<size_t>& uses);

}  // namespace tacit
