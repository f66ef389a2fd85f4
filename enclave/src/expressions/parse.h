// Text as a value of another type. Text that spells none is a fault.
#pragma once

#include "expressions/value.h"

namespace tacit::expressions {

Value ParseBoolean(const Branch& branch, const Wires& text);
Value ParseExact(const Branch& branch, const Wires& text, const Type& type);
// Of PostgreSQL's spellings, only YYYY-MM-DD[ HH:MM[:SS[.FFFFFF]][+HH[:MM]]], or a TIME alone.
Value ParseDatetime(const Branch& branch, const Wires& text, const Type& type);

}  // namespace tacit::expressions
