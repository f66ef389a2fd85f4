// Makes incoming rows fit a table's columns, whatever plan produced them.
#pragma once

#include <cstddef>
#include <vector>

#include "relation/context.h"
#include "relation/relation.h"
#include "storage/table.h"

namespace tacit {

// Gives the rows' columns the types and nullability of the table's columns `ordinals`. Another type
// is an error. A forbidden NULL, or text that is too long, is a fault.
// Leaks: the slots and the widths. Cost: O(n).
Relation ConformToTable(Context& context, const Table& table, const Relation& rows,
                        const std::vector<size_t>& ordinals);

// The width at which a column of this type stores text of so many words.
size_t StoredWidth(const Type& type, size_t words);

// Text cut to `words`. A live value that is longer is a fault.
// Leaks: the slots and the widths. Cost: O(n).
Column NarrowText(Context& context, const Column& text, const Plane& live, size_t words,
                  Fault fault, Word detail);

// Gives rows the stored widths of text, growing those that a live value does not fit. In
// padded mode they grow to the widths that arrive, whatever the values.
// Leaks: outside padded mode, for each column that arrives wider than it is stored, the class of
// its longest live value if that does not fit. Cost: O(n).
Relation FitText(Context& context, std::vector<ColumnLayout>& stored, Relation rows);

}  // namespace tacit
