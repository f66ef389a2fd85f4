// The inverse of encode.h. A record is authentic by the time that it comes here, but is still
// checked: soundness.h says why.
#pragma once

#include "storage/record_file.h"
#include "storage/segment.h"
#include "storage/table.h"

namespace tacit {

ChangeSet DecodeChanges(PagePool& pool, Segments& segments, const Key& database_key,
                        const Snapshot& before, const Record& record);

}  // namespace tacit
