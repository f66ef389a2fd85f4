#include "storage/part.h"

#include <algorithm>
#include <utility>

#include "operators/union.h"

namespace tacit {

Planes StoredPlanes(const Relation& rows) {
  Planes planes = FlattenColumns(rows.columns);
  if (!rows.dense) planes.insert(planes.begin(), rows.live);
  return planes;
}

Relation AssembleRows(PagePool& pool, const Layout& layout, bool dense,
                      const std::function<Plane()>& next_plane) {
  Plane live = dense ? Plane::Filled(pool, layout.count, kAllOnes) : next_plane();
  return {AssembleColumns(layout.columns, next_plane), std::move(live), dense, {}};
}

Relation Concatenate(Context& context, std::vector<Relation> pieces) {
  if (pieces.size() == 1) return std::move(pieces.front());
  size_t slots = 0;
  for (const Relation& piece : pieces) slots += piece.slots();
  if (slots <= kChunkRows) return Union(context, pieces);

  std::vector<Relation> slices(pieces.size());
  std::transform(pieces.begin(), pieces.end(), slices.begin(),
                 [](const Relation& piece) { return SelectColumns(piece, {}); });
  Relation whole = Union(context, slices);
  for (size_t column = 0; column < pieces.front().columns.size(); ++column) {
    for (size_t i = 0; i < pieces.size(); ++i) {
      slices[i].columns.clear();
      slices[i].columns.push_back(std::move(pieces[i].columns[column]));
    }
    whole.columns.push_back(Union(context, slices).columns.front());
  }
  return whole;
}

}  // namespace tacit
