// Whether some tasks are worth sharing among threads.
#pragma once

#include <cstddef>
#include <functional>

#include "relation/context.h"

namespace tacit {

// As Context::ParallelFor, unless the tasks together pass over so few words that waking a thread
// would take longer.
inline void ShareIfLarge(const Context& context, size_t count, size_t words,
                         const std::function<void(size_t)>& task) {
  if (words >= 8 * kChunkRows) return context.ParallelFor(count, task);
  context.RequireNotCanceled();
  for (size_t index = 0; index < count; ++index) task(index);
}

}  // namespace tacit
