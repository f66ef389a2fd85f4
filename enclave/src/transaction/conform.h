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

// Gives whole rows the stored widths of text, growing those that a live value does not fit.
// Leaks: for each column that arrives wider than it is stored, the class of its longest live value
// if that does not fit. Cost: O(n).
Relation FitText(Context& context, std::vector<ColumnLayout>& stored, Relation rows);

}  // namespace tacit
