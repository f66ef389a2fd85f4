// Turns the rows of a plan's sink into deltas' records, and enforces the tables' constraints.
// Plan.java in the protocol module says what the rows hold.
//
// Each gives nothing if the statement has met any fault.
// Leaks: the slots and the widths, whether there was a fault, and what FitText and Cascade do.
// Cost: that of finding the rows' keys among the tables'.
#pragma once

#include <optional>
#include <vector>

#include "transaction/draft.h"

namespace tacit {

// The positions of an UPDATE's new row among the columns of its input.
Ordinals NewRow(const Table& table, const Ordinals& assigned);

// The rows' keys are always checked against each other.
enum class KeyCheck { kAgainstTables, kWithinRows };

std::optional<Writes> PrepareInsert(Draft& draft, const Table& table, const Relation& rows,
                                    KeyCheck check);
// `known` is as for Transaction::Update.
std::optional<Writes> PrepareUpdate(Draft& draft, const Table& table, const Relation& rows,
                                    const Ordinals& assigned, const Relation* known);
std::optional<Writes> PrepareDelete(Draft& draft, const Table& table, const Relation& keys);

// What an INSERT ... ON CONFLICT has settled on. The engine has found these rows itself.
struct UpsertRows {
  Relation inserted;              // They fit the table, and have passed its checks.
  std::vector<Ordinals> settled;  // Keys that those are known not to repeat.
  Relation updated;               // As an update's rows, if any columns are assigned.
  Ordinals assigned;
};

std::optional<Writes> PrepareUpsert(Draft& draft, const Table& table, const UpsertRows& rows);

}  // namespace tacit
