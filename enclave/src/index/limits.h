// The sizes that indexes work to. docs/reference/indexes.md gives their effects.
#pragma once

#include <algorithm>
#include <cstddef>

namespace tacit {

// A stash is outside the memory budget, so a table of wider rows is only scanned.
constexpr size_t kMaxIndexedRowWords = size_t{1} << 16;

constexpr size_t kMaxUndoRecords = 4096;
constexpr size_t kMaxUndoWords = size_t{1} << 18;

// A commit of no more records is never a bulk write, and readers wait while it is applied.
constexpr size_t kFewRecords = 256;

// A probe of up to so many keys gives one slot for each.
constexpr size_t kMaxPickedKeys = 64;

// The slots that a table may gain before its indexes must be built again.
constexpr size_t IndexHeadroom(size_t slots) { return std::max<size_t>(slots / 4, 64); }

}  // namespace tacit
