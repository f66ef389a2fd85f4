// In padded mode, a text column grows only by what is public: the length class of a constant, or
// the width of a column that is copied into it. The width of a computed text is public too, but to
// grow by that would double the column at each `SET s = s || 'x'`.
#pragma once

#include <cstddef>
#include <vector>

#include "plan/execute.h"
#include "transaction/transaction.h"

namespace tacit {

// The rows that a plan has made for its sink, with each text no wider than its column may grow. A
// live value that does not fit is a fault.
// Leaks: the plan, the slots and the widths. Cost: O(n).
Relation LimitTextGrowth(Context& context, const Transaction& transaction, const Plan& plan,
                         const Arguments& arguments, Relation rows);

// For each value of a DO UPDATE that has been computed, the words of the widest text that it may be
// a copy of.
std::vector<size_t> CopiedOnConflict(const Transaction& transaction, const Plan& plan,
                                     const Conflict& conflict, const Arguments& arguments);

}  // namespace tacit
