#include "operators/keys.h"

#include <algorithm>
#include <numeric>

#include "passes/chunks.h"
#include "passes/masks.h"
#include "passes/scans.h"
#include "platform/error.h"

namespace tacit {

SortKeys Ascending(const std::vector<size_t>& columns) {
  SortKeys keys(columns.size());
  for (size_t i = 0; i < columns.size(); ++i) keys[i].column = columns[i];
  return keys;
}

KeyPlanes KeyPlanesOf(Context& context, const Relation& rows, const SortKeys& keys) {
  KeyPlanes result;
  for (const SortKey& key : keys) {
    const Column& column = rows.columns[key.column];
    if (column.nullable()) {
      result.planes.push_back(column.nulls);
      result.flips.push_back(key.nulls_first ? kSignedOrder : kUnsignedOrder);
    }
    for (size_t i = 0; i < column.words.size(); ++i) {
      const Plane& word = column.words[i];
      const Word ascending = i == 0 && !column.type.is_text() ? kSignedOrder : kUnsignedOrder;
      result.planes.push_back(column.nullable() ? AndNot(context, word, column.nulls) : word);
      result.flips.push_back(key.descending ? ~ascending : ascending);
    }
  }
  return result;
}

void RestoreKeys(const Planes& planes, const SortKeys& keys, std::vector<Column>& columns) {
  auto next = planes.begin();
  for (const SortKey& key : keys) {
    Column& column = columns[key.column];
    if (column.nullable()) column.nulls = *next++;
    for (Plane& word : column.words) word = *next++;
  }
}

Planes SpreadOverDead(Context& context, const Relation& rows, const KeyPlanes& keys,
                      const Planes& others) {
  Planes planes = Joined(Joined(keys.planes, {rows.live}), others);
  if (rows.dense) return planes;
  std::vector<Word> least;
  for (const Word flip : keys.flips) least.push_back(kTopBit ^ flip);
  return FillForward(context, rows.live, planes, least);
}

SortKeys DistinctKeys(const Relation& rows, const SortKeys& keys) {
  std::vector<bool> seen(rows.columns.size());
  SortKeys distinct;
  for (const SortKey& key : keys) {
    RequireWellFormed(key.column < seen.size(), "a key names no column");
    if (!seen[key.column]) distinct.push_back(key);
    seen[key.column] = true;
  }
  return distinct;
}

bool IsInOrder(const Relation& rows, const SortKeys& keys) {
  const auto same = [&](const SortKey& wanted, const SortKey& known) {
    return wanted.column == known.column && wanted.descending == known.descending &&
           (wanted.nulls_first == known.nulls_first || !rows.columns[known.column].nullable());
  };
  return rows.slots() <= 1 || (keys.size() <= rows.order.size() &&
                               std::equal(keys.begin(), keys.end(), rows.order.begin(), same));
}

std::optional<SortKeys> OrderOn(const Relation& rows, const std::vector<size_t>& columns) {
  SortKeys wanted = DistinctKeys(rows, Ascending(columns));
  if (rows.slots() <= 1) return wanted;
  SortKeys start = rows.order;
  start.resize(std::min(start.size(), wanted.size()));
  const auto same = [](const SortKey& a, const SortKey& b) { return a.column == b.column; };
  if (!std::is_permutation(start.begin(), start.end(), wanted.begin(), wanted.end(), same)) {
    return std::nullopt;
  }
  return start;
}

SortKeys GroupingOrder(const Relation& rows, const std::vector<size_t>& columns) {
  return OrderOn(rows, columns).value_or(DistinctKeys(rows, Ascending(columns)));
}

std::vector<size_t> ColumnRange(size_t first, size_t count) {
  std::vector<size_t> columns(count);
  std::iota(columns.begin(), columns.end(), first);
  return columns;
}

}  // namespace tacit
