// Holds a statement to the mode that the owner requires of its user and of its tables.
#pragma once

#include "plan/plan.h"
#include "session/statements.h"

namespace tacit {

// If the plan may not run in this session's mode, raises a fault and gives false. It answers for
// every table that it reads, writes, checks or cascades into, and for those whose rows a sequence
// of its own counts.
// Leaks: the answer.
bool AdmitsMode(const Statement& statement, const Plan& plan);

}  // namespace tacit
