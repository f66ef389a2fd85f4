// The records that writes have appended to a table, oldest first. A record is a whole row and then
// a mask that marks a tombstone. Of the live records with one key, the last counts.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "relation/context.h"
#include "storage/part.h"

namespace tacit {

struct Delta {
  bool empty() const { return parts.empty(); }
  size_t slots() const;
  void Add(Part part) { parts.push_back(std::make_shared<const Part>(std::move(part))); }

  // Shared, since every write copies its table several times.
  std::vector<std::shared_ptr<const Part>> parts;
  // The slots that came from INSERT. Only those can add to the table's rows.
  size_t inserted = 0;
  // Whether a record may have the key of an earlier row or record.
  bool overwrites = false;
  // Whether it may leave the table with fewer rows than slots.
  bool sparse = false;
  // The slots that came from UPDATE, without tombstones. The files do not keep this count.
  size_t updated = 0;
};

// The records of both, in few parts: small ones are joined as digits carry in a binary counter.
// Leaks: the slots and the widths. Cost: amortised O(log n) for each later record.
Delta Append(Context& context, Delta earlier, const Delta& later);

}  // namespace tacit
