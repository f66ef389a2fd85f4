// Where the page pool gets its whole chunks.
#pragma once

#include "platform/limits.h"

namespace tacit {

// The pool calls it one thread at a time.
class ChunkMemory {
 public:
  virtual ~ChunkMemory() = default;

  // Room for kChunkRows words, at the start of a cache line. Throws std::bad_alloc.
  virtual Word* Allocate() = 0;
  virtual void Free(Word* chunk) noexcept = 0;
};

}  // namespace tacit
