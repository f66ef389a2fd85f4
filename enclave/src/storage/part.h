// A table's base, or a stretch of its delta.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "relation/context.h"
#include "relation/relation.h"
#include "storage/layout.h"

namespace tacit {

class Segment;
struct Dictionary;

// Lists of a part's slots, by the columns that they are in the order of. They are an encrypted
// table's indexes, made when a search first needs them.
struct SlotOrders {
  std::mutex mutex;
  std::map<std::vector<size_t>, Plane> by_key;
};

struct Part {
  // A column that has a dictionary has no planes here. ColumnsOf gives them.
  Relation rows;
  // The file that holds just these rows, if there is one.
  std::shared_ptr<const Segment> segment = nullptr;
  std::shared_ptr<SlotOrders> orders = std::make_shared<SlotOrders>();
  // By column. Only a base has any.
  std::map<size_t, std::shared_ptr<const Dictionary>> dictionaries = {};
};

// The planes that a file holds: the live mask, unless the rows are dense, and then the columns.
Planes StoredPlanes(const Relation& rows);

// The inverse of StoredPlanes.
Relation AssembleRows(PagePool& pool, const Layout& layout, bool dense,
                      const std::function<Plane()>& next_plane);

// The slots of each piece in turn. It lets go of each column of the pieces once that is copied, so
// that a bulk load is never in memory twice.
// Leaks: the slots and the widths. Cost: O(n).
Relation Concatenate(Context& context, std::vector<Relation> pieces);

}  // namespace tacit
