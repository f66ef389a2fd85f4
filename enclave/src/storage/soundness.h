// The shapes that the rest of the engine takes for granted in a stored table.
//
// A record's seal does not vouch for them. A host can make a database under a key of its own and
// have the enclave open it, and that enclave can unseal every other database's key.
#pragma once

#include "storage/table.h"

namespace tacit {

// Both throw XX001. They look at public facts only.
void RequireSound(const Table& table);
// What holds between tables that are each sound.
void RequireSound(const Snapshot& snapshot);

}  // namespace tacit
