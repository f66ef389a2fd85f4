// ObliDB's fused select and aggregate: filters, projections and an aggregate in one pass.
#pragma once

#include <variant>
#include <vector>

#include "expressions/expr.h"
#include "operators/aggregate.h"

namespace tacit {

// A filter's condition or a projection's expressions, which belong to the plan.
using Stage = std::variant<const Expr*, const std::vector<Expr>*>;

// Whether it has no keys and no DISTINCT.
bool IsFusable(const AggregateSpec& spec);

// What such an aggregate gives for the rows that come out of the stages, with the same faults. Each
// chunk is folded while it is in the cache, and no relation is made in between, unless a chunk of
// all that it reads and folds would take too much of the memory budget, or the stages are
// too complex for one circuit.
// Leaks: the expressions, the slots and the widths. Cost: O(n).
Relation FusedAggregate(Context& context, const Relation& rows, const Relation& parameters,
                        const std::vector<Stage>& stages, const AggregateSpec& spec);

}  // namespace tacit
