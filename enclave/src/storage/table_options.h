// What the owner has chosen for a table. All of it is public.
#pragma once

#include <cstddef>

namespace tacit {

// Whether a table's keys get indexes: by use, never or always.
enum class Storage { kAuto, kLinear, kIndexed };

// An encrypted table has opted out of obliviousness.
enum class Protection { kOblivious, kEncrypted };

struct TableOptions {
  bool encrypted() const { return protection == Protection::kEncrypted; }

  Storage storage = Storage::kAuto;
  // The slots that the table always has, and so the most rows. 0 if it grows as it is written.
  size_t capacity = 0;
  Protection protection = Protection::kOblivious;
  // Whether only padded sessions may read or write it.
  bool requires_padded = false;
};

}  // namespace tacit
