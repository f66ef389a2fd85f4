// Plans from their JSON. What depends on the rows that a step is given, such as whether a column
// exists, is checked by its operator on each run.
#pragma once

#include <cstdint>
#include <string_view>

#include "plan/json.h"
#include "plan/plan.h"

namespace tacit {

Plan ParsePlan(const Json& json);

Expr ParseExpr(const Json& json);
Type ParseType(const Json& json);
SortKey ParseSortKey(const Json& key);
TableId ParseTableId(const Json& id);
uint64_t ParseSchemaVersion(const Json& holder);

// As a plan spells it.
std::string_view NameOf(TypeKind kind);

}  // namespace tacit
