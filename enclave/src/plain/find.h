// Probes and ranges of an encrypted table, by binary search in each of its parts. index/request.h
// gives their meaning. The rows are in key order. A search that would cost more is a scan.
// Leaks: where the keys or the ends fall among the index's keys, which rows those are, and which of
// them a later record replaces. Cost: O(parts log n) for each key, and for each row if any is.
#pragma once

#include <cstddef>
#include <vector>

#include "index/request.h"
#include "storage/table.h"

namespace tacit::plain {

Relation Find(Context& context, const Table& table, const KeyProbe& probe,
              const std::vector<size_t>& columns);

Relation Find(Context& context, const Table& table, const KeyRange& range,
              const std::vector<size_t>& columns);

}  // namespace tacit::plain
