// The public shape of some rows, which says how they fall into planes in a file or a message.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "relation/relation.h"
#include "storage/encoding.h"

namespace tacit {

struct ColumnLayout {
  size_t planes() const { return words + (nullable ? 1 : 0); }

  Type type;
  bool nullable = false;
  size_t words = 0;
  Encoding encoding = {};  // Only a table's column has one.
};

struct Layout {
  size_t planes() const;

  size_t count = 0;
  std::vector<ColumnLayout> columns;
};

size_t PlanesOf(const std::vector<ColumnLayout>& columns);
Layout LayoutOf(const Relation& rows);

// Each column's plane of NULLs, if it has one, and then its words.
Planes FlattenColumns(const std::vector<Column>& columns);

// The inverse of FlattenColumns.
std::vector<Column> AssembleColumns(const std::vector<ColumnLayout>& layouts,
                                    const std::function<Plane()>& next_plane);

// Columns in which every word is zero.
std::vector<Column> ZeroColumns(PagePool& pool, const Layout& layout);

}  // namespace tacit
