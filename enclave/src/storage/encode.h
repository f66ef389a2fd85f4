// Commits as records. docs/reference/storage.md lists their fields, and decode.h reads them.
#pragma once

#include "storage/record_file.h"
#include "storage/table.h"

namespace tacit {

// For changes that drop no table and rebase none. A part that has a segment is named, and the rows
// of any other go into the record.
Record EncodeChanges(const Snapshot& before, const ChangeSet& changes);

// The commit that makes the whole database out of nothing.
Record EncodeSnapshot(const Snapshot& snapshot);

}  // namespace tacit
