// Operators that shed slots. All keep the order of the live rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

// Leaks: the slots. Cost: O(n).
SecretCount CountLive(Context& context, const Relation& rows);

// Moves the live rows to the front, and keeps `slots` slots. Any live rows past those are lost.
// Leaks: both numbers of slots, and the widths. Cost: O(n log n).
Relation CompactTo(Context& context, const Relation& rows, size_t slots);

// Shrinks to the rounded number of live rows, unless that would save too little to be worth it.
// Leaks: that number, the slots and the widths. Cost: O(n log n).
Relation RevealAndCompact(Context& context, const Relation& rows);

// Skips `offset` live rows, and keeps up to `count` of the rest.
// Leaks: the offset, the count, the slots and the widths. Cost: O(n log n).
Relation Limit(Context& context, const Relation& rows, uint64_t offset,
               std::optional<uint64_t> count);

}  // namespace tacit
