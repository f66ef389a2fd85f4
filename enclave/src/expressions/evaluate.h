// Evaluates expressions over every slot of a relation.
//
// Each function checks the expressions against the real types of `rows` and `parameters` (one row),
// and throws if they do not fit. Faults count only for live rows, on the branch taken.
// Leaks: the expressions, the slots, and the widths and nullability of the inputs.
#pragma once

#include <vector>

#include "expressions/expr.h"
#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

// A column for each expression. One that only names a column shares that column's planes.
std::vector<Column> Evaluate(Context& context, const Relation& rows, const Relation& parameters,
                             const std::vector<Expr>& expressions);

// A mask of the live rows for which the condition is TRUE.
Plane EvaluateCondition(Context& context, const Relation& rows, const Relation& parameters,
                        const Expr& condition);

// Both in one pass: the rows that pass the condition, with those columns and in no known order.
Relation EvaluateWhere(Context& context, const Relation& rows, const Relation& parameters,
                       const std::vector<Expr>& expressions, const Expr& condition);

}  // namespace tacit
