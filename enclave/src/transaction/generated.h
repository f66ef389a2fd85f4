// Stored generated columns. Every write computes all of a table's, whatever its plan gives them.
#pragma once

#include "relation/context.h"
#include "storage/table.h"
#include "transaction/key_sets.h"

namespace tacit {

class Transaction;

Ordinals GeneratedColumns(const Table& table);

bool IsGenerated(const Table& table, size_t column);

// Of rows that start with the table's declared columns.
// Leaks: the slots and the widths. Cost: O(n).
Relation Regenerate(Context& context, const Table& table, Relation rows);

// Refuses one that depends on more than its row's other columns, or that is in a foreign key.
void RequireGeneratedFit(const Transaction& transaction, const Table& table);

}  // namespace tacit
