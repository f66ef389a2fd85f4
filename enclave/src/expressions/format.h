// Values as text, spelled as PostgreSQL's casts spell them.
#pragma once

#include "expressions/exact.h"
#include "expressions/value.h"

namespace tacit::expressions {

Wires FormatBoolean(const Value& value);
Wires FormatExact(const Exact& exact);
Wires FormatDatetime(const Value& value);

}  // namespace tacit::expressions
