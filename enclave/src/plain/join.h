// Joins of encrypted tables.
#pragma once

#include "operators/join.h"

namespace tacit::plain {

// As tacit::Join, which it calls if there are no keys. All but FULL keep the left side's order.
// Leaks: what Partners does, and which pairs meet the residual. Cost: that of Partners, and
// O(pairs).
Relation Join(Context& context, const Relation& left, const Relation& right,
              const Relation& parameters, const JoinSpec& spec);

}  // namespace tacit::plain
