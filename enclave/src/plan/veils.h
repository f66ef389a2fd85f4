// Follows veiled columns, whose encodings hide their order or their frequencies, through a plan.
// Veils.java in the protocol module states the rule, and follows it for the driver.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "plan/plan.h"

namespace tacit {

using VeilTest = std::function<bool(TableId, size_t column)>;

// The steps at which a plain operator would show what one hides.
std::vector<size_t> UnveilingSteps(const std::vector<Step>& steps, const VeilTest& is_veiled);

}  // namespace tacit
