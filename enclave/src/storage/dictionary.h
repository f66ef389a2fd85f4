// A column of a base as a dictionary of its values, and a vector that names each row's entry.
// docs/reference/encrypted.md describes the nine kinds.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "platform/secret.h"
#include "relation/context.h"
#include "storage/encoding.h"
#include "storage/part.h"

namespace tacit {

struct Dictionary {
  // The column's planes, once something has needed all of them. They can spill.
  struct Decoded {
    std::mutex mutex;
    std::optional<Column> column;
  };

  size_t size() const { return entries.rows.slots(); }
  const Column& values() const { return entries.rows.columns.front(); }
  Planes slices() const { return FlattenColumns(vector.rows.columns); }

  // One dense column. A NULL has words of zero, and is greater than any value.
  Part entries;
  // A column for each bit, as in passes/slices.h. A dead row names entry 0.
  Part vector;
  // The place of the least entry, from 1 to the size, which stands for 0.
  SecretCount start;
  std::shared_ptr<Decoded> decoded = std::make_shared<Decoded>();
};

// Of the one column of some rows, which have a slot at least. Its randomness is fresh.
// Leaks: the slots, the width and the number of entries. Cost: O(n log² n).
Dictionary BuildDictionary(Context& context, const Relation& rows, Encoding encoding);

// The rows as a base, with a dictionary for each column that has an encoding.
// Leaks: what BuildDictionary does.
Part Encoded(Context& context, const std::vector<ColumnLayout>& columns, const Relation& rows);

// Some of a part's columns, whether or not they have dictionaries.
// Leaks: the slots, the widths and the numbers of entries. Cost: O(n log² n) the first time.
Relation ColumnsOf(Context& context, const Part& part, const std::vector<size_t>& columns);

}  // namespace tacit
