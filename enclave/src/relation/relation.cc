#include "relation/relation.h"

#include <algorithm>
#include <string>
#include <utility>

#include "platform/error.h"

namespace tacit {
namespace {

// take(place) gives the column that is named at a place among `columns`.
template <typename Take>
Relation Selected(const Relation& rows, const std::vector<size_t>& columns, Take take) {
  Relation selected{{}, rows.live, rows.dense, {}};
  selected.columns.reserve(columns.size());
  size_t words = 0;
  for (const size_t column : columns) {
    RequireWellFormed(column < rows.columns.size(), "no such column");
    RequireRowFits(words += rows.columns[column].words.size());
    selected.columns.push_back(take(selected.columns.size()));
  }
  for (SortKey key : rows.order) {
    const auto found = std::find(columns.begin(), columns.end(), key.column);
    if (found == columns.end()) break;
    key.column = static_cast<size_t>(found - columns.begin());
    selected.order.push_back(key);
  }
  return selected;
}

}  // namespace

Relation DenseRelation(PagePool& pool, size_t slots, std::vector<Column> columns) {
  return {std::move(columns), Plane::Filled(pool, slots, kAllOnes), true, {}};
}

void RequireRowFits(size_t words, size_t most_words) {
  if (words <= most_words) return;
  throw Error(sqlstate::kLimitExceeded,
              "A row would be over " + std::to_string(most_words * sizeof(Word) >> 20) +
                  " MiB wide, with each text as long as its column's longest. Use fewer or "
                  "shorter text columns.");
}

Relation WithColumns(Relation rows, const std::vector<Column>& more) {
  rows.columns.insert(rows.columns.end(), more.begin(), more.end());
  return rows;
}

Relation WithLive(Relation rows, const Plane& live) {
  rows.live = live;
  rows.dense = false;
  return rows;
}

Relation SelectColumns(const Relation& rows, const std::vector<size_t>& columns) {
  return Selected(rows, columns, [&](size_t place) { return rows.columns[columns[place]]; });
}

// A keyed statement would otherwise spend much of its time copying handles.
Relation SelectColumns(Relation&& rows, const std::vector<size_t>& columns) {
  std::vector<size_t> last_place(rows.columns.size());
  for (size_t place = 0; place < columns.size(); ++place) {
    if (columns[place] < last_place.size()) last_place[columns[place]] = place;
  }
  return Selected(rows, columns, [&](size_t place) -> Column {
    Column& column = rows.columns[columns[place]];
    if (last_place[columns[place]] == place) return std::move(column);
    return column;
  });
}

}  // namespace tacit
