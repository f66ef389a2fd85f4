// Meets the rows of an INSERT ... ON CONFLICT with those that its table has. The rows hold each
// declared column, and fit the table.
// Leaks: the keys' shapes, the slots and the widths, and what Indexes::Find does.
#pragma once

#include <vector>

#include "transaction/draft.h"

namespace tacit {

// The table's unique key that has just these columns, or all of them if there are no columns.
std::vector<Ordinals> Arbiters(const Table& table, const Ordinals& columns);

// The mask of the rows that DO NOTHING lets in.
Plane Unopposed(const Draft& draft, const Table& table, const Relation& rows,
                const std::vector<Ordinals>& arbiters);

// Slot for slot, the whole stored row that has each row's key. It is dead where there is none.
Relation Holders(const Draft& draft, const Table& table, const Relation& rows,
                 const Ordinals& arbiter);

}  // namespace tacit
