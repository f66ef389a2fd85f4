// UUID: four words, with the top bit flipped so that they are ordered as a signed number is.
#pragma once

#include "expressions/value.h"

namespace tacit::expressions {

// Version 4, from four random words.
Value UuidOfRandom(Wires words);
Wires FormatUuid(const Value& value);
// Takes braces, and a hyphen after any four digits.
Value ParseUuid(const Branch& branch, const Wires& text);

}  // namespace tacit::expressions
