// INSERT ... ON CONFLICT.
#pragma once

#include <vector>

#include "session/writing.h"

namespace tacit {

// Every slot is written as an insert, and with DO UPDATE as an update too, and a mask says which
// counts. The table's text widens as if both did, unless DO UPDATE computes it.
// `carried` are the columns of the last step that the rows lack.
// Leaks: what those two writes do. Not whether a row was inserted, updated or skipped.
// Cost: theirs, with one search for the conflict's key.
void Upsert(const Writing& writing, const Conflict& conflict, const Relation& rows,
            const std::vector<Column>& carried);

}  // namespace tacit
