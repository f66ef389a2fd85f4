// CHAR, VARCHAR and TEXT. A result's width follows from the widths of the operands alone.
#pragma once

#include <string_view>

#include "expressions/value.h"

namespace tacit::expressions {

constexpr Word kByteBits = 8;

// Refuses a result that could be this many words long.
void RequireTextFits(size_t words);

// It is not empty.
Wires ConstantText(Circuit& circuit, std::string_view text);

// A CHAR is stored without it.
Wires WithPadding(const Value& value);

// The count may be any number.
Wires FirstCharacters(Wires text, const Number& count);
// A mask of the rows where the text has more than spaces after its `start`.
Wire LosesMoreThanSpaces(const Wires& text, const Wires& start);

Number CountBytes(const Wires& text);
Number CountCharacters(const Wires& text);

Wires Concat(const Wires& a, const Wires& b);
Wires Concat(const Wires* texts, size_t count);
// Cut to so many words, which are no fewer than `a` has.
Wires ConcatWithin(const Wires& a, const Wires& b, size_t words);
// The characters after the first `skipped`, up to and including the one numbered `last`.
Wires Substring(const Wires& text, const Number& skipped, const Number& last);
Wires Upper(Wires text);
Wires Lower(Wires text);

// A mask.
Wire Like(const Branch& branch, const Value& text, const Wires& pattern);

// Cuts the text to the type's length. For an assignment, cutting more than spaces is a fault.
Value FitText(const Branch& branch, const Value& value, const Type& type, bool assignment);

}  // namespace tacit::expressions
