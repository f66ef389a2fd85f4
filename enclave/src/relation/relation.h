// Rows, held column by column. Types, widths, slots and order are public; planes are secret.
#pragma once

#include <cstddef>
#include <vector>

#include "memory/plane.h"
#include "relation/type.h"

namespace tacit {

// The words of a NULL and of a dead row are unspecified.
struct Column {
  bool nullable() const { return static_cast<bool>(nulls); }

  Type type;
  // Most significant first. Text compares as unsigned words, and all else as a signed integer.
  Planes words;
  // All ones for NULL, else zero. Absent if the column cannot be NULL.
  Plane nulls;
};

// An INTEGER that is never NULL.
inline Column IntegerColumn(const Plane& words) { return {{TypeKind::kInteger}, {words}, {}}; }

struct SortKey {
  size_t column;
  bool descending = false;
  bool nulls_first = false;
};

// Copies share their planes.
struct Relation {
  size_t slots() const { return live.rows(); }
  Chunking chunking() const { return live.chunking(); }

  std::vector<Column> columns;
  // All ones for a row that exists, else zero. Like any plane it has unspecified slack.
  Plane live;
  // Whether every slot is known to be live.
  bool dense = false;
  // The live rows are in this order, by construction.
  std::vector<SortKey> order;
  // Whether an index has left out rows that a later limit would. The number of the rest depends on
  // recent writes in a way that no plan declares, so it is not revealed.
  bool cut_short = false;
  // Whether a probe has given only the rows that have its keys.
  bool exact = false;
};

// The rows with every slot live, in no order.
Relation DenseRelation(PagePool& pool, size_t slots, std::vector<Column> columns);

// Refuses rows that are, or are about to be, this many words wide.
void RequireRowFits(size_t words, size_t most_words = kMaxRowWords);

Relation WithColumns(Relation rows, const std::vector<Column>& more);
Relation WithLive(Relation rows, const Plane& live);

// The given columns, and as much of the order as they hold.
Relation SelectColumns(const Relation& rows, const std::vector<size_t>& columns);
Relation SelectColumns(Relation&& rows, const std::vector<size_t>& columns);

}  // namespace tacit
