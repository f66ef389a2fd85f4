// Keeps oblivious tables away from plain operators, whatever a plan says. PlainSteps.java in the
// protocol module states the rule, and follows it for the driver.
#pragma once

#include <functional>

#include "plan/plan.h"
#include "plan/veils.h"
#include "relation/context.h"

namespace tacit {

using IsEncrypted = std::function<bool(TableId)>;

// Refuses a plan that marks a step plain against the rule, or any step in a padded session.
void RequirePlainStepsAllowed(const Context& context, const Plan& plan,
                              const IsEncrypted& is_encrypted, const VeilTest& is_veiled);

// The last step's rows, as the sink may store them. Plain steps will show where an encrypted
// table's dead slots are, so those must not tell what an oblivious step dropped, or where.
// Leaks: the slots and the widths. Cost: O(n log n).
Relation FitToWrite(Context& context, const Plan& plan, const IsEncrypted& is_encrypted,
                    const Relation& rows);

}  // namespace tacit
