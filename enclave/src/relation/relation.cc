#include "relation/relation.h"

#include <algorithm>
#include <utility>

#include "platform/error.h"

namespace tacit {

Relation DenseRelation(PagePool& pool, size_t slots, std::vector<Column> columns) {
  return {std::move(columns), Plane::Filled(pool, slots, kAllOnes), true, {}};
}

Relation SelectColumns(const Relation& rows, const std::vector<size_t>& columns) {
  Relation selected{{}, rows.live, rows.dense, {}};
  for (const size_t column : columns) {
    RequireWellFormed(column < rows.columns.size(), "no such column");
    selected.columns.push_back(rows.columns[column]);
  }
  for (SortKey key : rows.order) {
    const auto found = std::find(columns.begin(), columns.end(), key.column);
    if (found == columns.end()) break;
    key.column = static_cast<size_t>(found - columns.begin());
    selected.order.push_back(key);
  }
  return selected;
}

}  // namespace tacit
