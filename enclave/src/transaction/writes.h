// Turns the rows of a plan's sink into a delta's records, and enforces the table's constraints.
// Plan.java in the protocol module says what the rows hold.
//
// Each gives nothing if the statement has met any fault.
// Leaks: the slots and the widths, whether there was a fault, and what FitText does.
// Cost: that of finding the rows' keys among the table's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "relation/context.h"
#include "relation/relation.h"
#include "storage/table.h"

namespace tacit {

// What a statement makes of a table.
struct Write {
  std::vector<ColumnLayout> columns;
  uint64_t next_row_id = 0;
  Delta records;
};

// The rows' keys are always checked against each other.
enum class KeyCheck { kAgainstTable, kWithinRows };

std::optional<Write> PrepareInsert(Context& context, const Table& table, const Relation& rows,
                                   KeyCheck check);
std::optional<Write> PrepareUpdate(Context& context, const Table& table, const Relation& rows,
                                   const std::vector<size_t>& assigned);
std::optional<Write> PrepareDelete(Context& context, const Table& table, const Relation& keys);

}  // namespace tacit
