// Within one engine: rows from public slots to public slots.
// Leaks: the slots and the widths. Cost: O(n).
#pragma once

#include <cstddef>
#include <vector>

#include "relation/context.h"
#include "relation/relation.h"

namespace tacit::cluster {

// These two keep the order.
Relation SlotsFrom(Context& context, const Relation& rows, size_t first, size_t count);
// Adds dead slots until there are so many.
Relation PaddedTo(Context& context, const Relation& rows, size_t slots);

// Into so many equal runs. `hands` divides the slots.
std::vector<Relation> Cut(Context& context, const Relation& rows, size_t hands);
// As cards are dealt: slot i goes to hand i mod `hands`, which divides the slots.
std::vector<Relation> Deal(Context& context, const Relation& rows, size_t hands);
// The inverse of Deal.
Relation Interleave(Context& context, const std::vector<Relation>& hands);

// One slot, with the last live row if there is any.
Relation LastLive(Context& context, const Relation& rows);

}  // namespace tacit::cluster
