// What a table's protection and its columns' encodings rule out.
#pragma once

#include "transaction/alteration.h"

namespace tacit {

// Refuses an encrypted table with padding or with a foreign key to an oblivious one, an oblivious
// table with an encoding, and a key or an index that has a veiled column.
void RequireProtectionHolds(const Transaction& transaction, const Table& table);

// Comes before a rewrite, whose dictionaries would reveal their sizes.
void RequireEncodingsAllowed(const Table& table, const Alteration& alteration);

}  // namespace tacit
