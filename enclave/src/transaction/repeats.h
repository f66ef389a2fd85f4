// Chooses among a statement's own rows where they have equal keys. Each relation holds a key and
// nothing else, and a key with a NULL in it equals no other.
// Leaks: the slots and the widths. Cost: O(n log² n) for each key.
#pragma once

#include <vector>

#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

// Masks of the live rows whose key no earlier, or no later, live row has.
Plane FirstOfEachKey(Context& context, const Relation& keys);
Plane LastOfEachKey(Context& context, const Relation& keys);

// The mask of the rows that are kept if each in turn is dropped where it shares any of its keys
// with one that has been kept. The relations have the same slots and live rows, and there is one at
// least. With several, a row's fate can hang on a chain of others, and too long a chain is a fault.
Plane FirstComers(Context& context, const std::vector<Relation>& keys);

}  // namespace tacit
