// The native back end's chunks, in huge pages where the system gives them. A random ORAM path, or a
// network's far stages, would otherwise miss the TLB at every step.
#pragma once

#include <cstddef>
#include <vector>

#include "platform/chunk_memory.h"

namespace tacit {

class HugePages : public ChunkMemory {
 public:
  HugePages() = default;
  HugePages(const HugePages&) = delete;
  HugePages& operator=(const HugePages&) = delete;
  ~HugePages() override;

  Word* Allocate() override;
  void Free(Word* chunk) noexcept override;

 private:
  void MapSlab();

  std::vector<void*> slabs_;
  std::vector<Word*> free_;
};

}  // namespace tacit
