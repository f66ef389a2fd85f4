// Operators that shed slots. All keep the order of the live rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

// Step.Select in the protocol module describes each.
enum class SelectMethod { kSmall, kLarge, kRouting, kHash, kNaive };

// Leaks: the slots. Cost: O(n).
SecretCount CountLive(Context& context, const Relation& rows);

// Moves the live rows to the front, and keeps `slots` slots. Any live rows past those are lost.
// Leaks: both numbers of slots, and the widths. Cost: O(n log n).
Relation CompactTo(Context& context, const Relation& rows, size_t slots);

// Of some methods, at least one. kLarge sheds nothing, so it is the last resort.
SelectMethod CheapestSelect(const Relation& rows, size_t slots,
                            const std::vector<SelectMethod>& methods);

// As CompactTo, to no more slots than there are.
// Leaks: the same; with kNaive, random paths too, and whether a stash overflowed.
Relation CompactBy(Context& context, const Relation& rows, size_t slots, SelectMethod method);

// Skips `offset` live rows, and keeps up to `count` of the rest.
// Leaks: the offset, the count, the slots and the widths. Cost: O(n log n).
Relation Limit(Context& context, const Relation& rows, uint64_t offset,
               std::optional<uint64_t> count);

}  // namespace tacit
