// Values as text, spelled as PostgreSQL's casts spell them.
#pragma once

#include "expressions/exact.h"
#include "expressions/value.h"

namespace tacit::expressions {

// From a wire for each byte.
Wires PackBytes(const Wires& bytes);

Wires FormatBoolean(const Value& value);
Wires FormatExact(const Exact& exact);
Wires FormatDatetime(const Value& value);
// Of a time zone, in seconds.
Wires FormatOffset(const Number& offset);
Wires FormatInterval(const Value& value);

}  // namespace tacit::expressions
