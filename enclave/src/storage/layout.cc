#include "storage/layout.h"

namespace tacit {

size_t PlanesOf(const std::vector<ColumnLayout>& columns) {
  size_t planes = 0;
  for (const ColumnLayout& column : columns) planes += column.planes();
  return planes;
}

size_t Layout::planes() const { return PlanesOf(columns); }

Layout LayoutOf(const Relation& rows) {
  Layout layout{rows.slots(), {}};
  layout.columns.reserve(rows.columns.size());
  for (const Column& column : rows.columns) {
    layout.columns.push_back({column.type, column.nullable(), column.words.size()});
  }
  return layout;
}

Planes FlattenColumns(const std::vector<Column>& columns) {
  Planes planes;
  size_t count = 0;
  for (const Column& column : columns) count += 1 + column.words.size();
  planes.reserve(count);
  for (const Column& column : columns) {
    if (column.nullable()) planes.push_back(column.nulls);
    planes.insert(planes.end(), column.words.begin(), column.words.end());
  }
  return planes;
}

std::vector<Column> AssembleColumns(const std::vector<ColumnLayout>& layouts,
                                    const std::function<Plane()>& next_plane) {
  std::vector<Column> columns;
  columns.reserve(layouts.size());
  for (const ColumnLayout& layout : layouts) {
    Column& column = columns.emplace_back();
    column.type = layout.type;
    if (layout.nullable) column.nulls = next_plane();
    column.words.reserve(layout.words);
    for (size_t i = 0; i < layout.words; ++i) column.words.push_back(next_plane());
  }
  return columns;
}

std::vector<Column> ZeroColumns(PagePool& pool, const Layout& layout) {
  Plane zeros = Plane::Filled(pool, layout.count, 0);
  return AssembleColumns(layout.columns, [&] { return zeros; });
}

}  // namespace tacit
