// Copies rows by their positions.
// Leaks: the positions, and the widths. Cost: O(positions), and O(n) if they jump about.
#pragma once

#include <cstdint>
#include <optional>

#include "plain/exposure.h"

namespace tacit::plain {

Planes Gather(Context& context, const Planes& planes, const Slots& slots);

// The slots must be live. The result is dense, and in no known order.
Relation Gather(Context& context, const Relation& rows, const Slots& slots);

// Likewise, but kNoSlot gives a row of NULLs.
Relation GatherOrNull(Context& context, const Relation& rows, const Slots& slots);

// A mask of `rows` rows that is set at these slots.
Plane MaskOf(Context& context, size_t rows, const Slots& slots);

// Keeps order. A lone slot stays even if it is dead, since a range's values must have one.
Relation DropDead(Context& context, const Relation& rows);

Relation Limit(Context& context, const Relation& rows, uint64_t offset,
               std::optional<uint64_t> count);

}  // namespace tacit::plain
