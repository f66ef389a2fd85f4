// Some rows of a part, whose encoded columns are read through their dictionaries.
#pragma once

#include <cstddef>
#include <vector>

#include "plain/exposure.h"
#include "storage/part.h"

namespace tacit::plain {

// Whether the host may see which entries the rows name.
enum class Entries { kShown, kConcealed };

// The slots ascend and are live. If they are many, or concealed, whole columns are decoded.
// Leaks: the slots, and unless that happens, their entries. Cost: O(slots), or that of ColumnsOf.
Relation RowsAt(Context& context, const Part& part, const std::vector<size_t>& columns,
                const Slots& slots, Entries entries = Entries::kShown);

// For a number that has been exposed from the dictionary's vector, before it is used as an index.
void RequireEntry(const Dictionary& dictionary, Word entry);

}  // namespace tacit::plain
