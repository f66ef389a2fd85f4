// Operators that put the rows of several relations together. Columns must agree in type, but text
// may differ in type and width, and any column in nullability.
#pragma once

#include <cstddef>
#include <vector>

#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

// The slots of each input in turn. There is one input at least.
// Leaks: the slots and the widths. Cost: O(n).
Relation Union(Context& context, const std::vector<Relation>& inputs);

// A union first pads each column of every input to the widest in its place.
void RequireUnionFits(const std::vector<Relation>& inputs);

// The slots of both inputs, with the live rows in order. An input that is not in order is sorted.
// Leaks: the slots and the widths. Cost: O(n log n) for inputs in order.
Relation MergeUnion(Context& context, const Relation& first, const Relation& second,
                    const std::vector<SortKey>& keys);

// Gives the relations' columns the same widths and nullability.
// Leaks: the widths. Cost: O(words).
void Conform(Context& context, std::vector<Relation>& relations);

// Text padded with zeros to `words` words, or cut to them.
// Leaks: the widths. Cost: O(words).
Column WithTextWidth(Context& context, const Column& text, size_t words);

// A signed integer's words, with its sign repeated before them until there are `count`.
// Leaks: the slots and the widths. Cost: O(n).
Planes SignExtended(Context& context, const Planes& words, size_t count);

}  // namespace tacit
