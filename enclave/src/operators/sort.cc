#include "operators/sort.h"

#include "operators/keys.h"
#include "operators/packing.h"
#include "operators/union.h"
#include "passes/chunks.h"
#include "passes/sorting.h"

namespace tacit {
namespace {

// What follows the keys through a network: the live mask, as the NULL mask of a column with no
// words, and then every column, those of the keys being emptied.
std::vector<Column> Followers(const Relation& rows, const SortKeys& keys) {
  std::vector<Column> followers = {{Type{}, {}, rows.live}};
  followers.insert(followers.end(), rows.columns.begin(), rows.columns.end());
  for (const SortKey& key : keys) followers[key.column + 1] = {};
  return followers;
}

// The rows whose keys, and then packed followers, these planes are.
Relation Reassemble(Context& context, const Relation& shape, const SortKeys& keys,
                    size_t key_planes, const Planes& planes) {
  const std::vector<Column> followers =
      UnpackColumns(context, From(planes, key_planes), Followers(shape, keys));
  Relation rows{{followers.begin() + 1, followers.end()}, followers[0].nulls, shape.dense, keys};
  for (const SortKey& key : keys) rows.columns[key.column] = shape.columns[key.column];
  RestoreKeys(planes, keys, rows.columns);
  return rows;
}

}  // namespace

Relation Sort(Context& context, const Relation& rows, const std::vector<SortKey>& keys) {
  const SortKeys order = DistinctKeys(rows, keys);
  if (IsInOrder(rows, order)) return rows;
  KeyPlanes key = KeyPlanesOf(context, rows, order);
  // The plane that has the live bit on top breaks ties, so that no live row ties with padding.
  key.flips.push_back(kSignedOrder);
  const Planes planes = Joined(key.planes, PackColumns(context, Followers(rows, order)));
  return Reassemble(context, rows, order, key.planes.size(),
                    SortPlanes(context, planes, key.flips));
}

Relation MergeUnion(Context& context, const Relation& first, const Relation& second,
                    const std::vector<SortKey>& keys) {
  const SortKeys order = DistinctKeys(first, keys);
  if (order.empty()) return Union(context, {first, second});
  std::vector<Relation> sides = {Sort(context, first, order), Sort(context, second, order)};
  Conform(context, sides);
  KeyPlanes key;
  const auto planes_of = [&](const Relation& side) {
    key = KeyPlanesOf(context, side, order);
    return Joined(Slice(SpreadOverDead(context, side, key), 0, key.planes.size()),
                  PackColumns(context, Followers(side, order)));
  };
  const Planes first_planes = planes_of(sides[0]);
  const Planes second_planes = planes_of(sides[1]);
  sides[0].dense = first.dense && second.dense;
  return Reassemble(context, sides[0], order, key.planes.size(),
                    MergePlanes(context, first_planes, second_planes, key.flips));
}

}  // namespace tacit
