// Gives a table other columns or another primary key, or takes all of its rows.
#pragma once

#include <cstddef>
#include <functional>
#include <variant>
#include <vector>

#include "relation/context.h"
#include "storage/table.h"
#include "transaction/transaction.h"

namespace tacit {

struct Rewrite {
  struct NewColumn {
    ColumnLayout declared;
    // The ordinal of an old column whose values it keeps, or an expression over the old row.
    std::variant<size_t, Formula> source;
  };

  std::vector<NewColumn> columns;
  std::vector<size_t> primary_key;
};

// A formula's value in each slot. Only a session can draw from sequences.
using ComputeColumn = std::function<Column(const Relation& rows, const Formula& formula)>;

// The table keeps its slots. Its indexes and rules, and the foreign keys to it, follow the columns
// that are kept, and may use no others. A row that does not fit is a fault, after which the table
// holds garbage. The context must be padded, so that no width is revealed.
// Leaks: the rewrite's shape, the slots and the widths. Cost: O(n), or O(n log² n) for a new key.
void RewriteTable(Context& context, Transaction& transaction, TableId id, const Rewrite& rewrite,
                  const ComputeColumn& compute);

// Refuses to leave out a table that refers to one of them.
// Leaks: nothing. Cost: O(capacity).
void Truncate(Context& context, Transaction& transaction, const std::vector<TableId>& ids);

}  // namespace tacit
