#include "jni/huge_pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <new>

#include "platform/sizes.h"

namespace tacit {
namespace {

constexpr size_t kSlabBytes = size_t{64} << 20;
constexpr size_t kChunkBytes = kChunkRows * sizeof(Word);
// Five lines more, so that the same row of several chunks falls in different sets of a cache.
constexpr size_t kStrideBytes = kChunkBytes + 320;
constexpr size_t kChunksPerSlab = kSlabBytes / kStrideBytes;

}  // namespace

HugePages::~HugePages() {
  for (void* slab : slabs_) munmap(slab, kSlabBytes);
}

Word* HugePages::Allocate() {
  if (free_.empty()) MapSlab();
  Word* chunk = free_.back();
  free_.pop_back();
  return chunk;
}

// The pool wants the room for something else, so the system gets it back.
void HugePages::Free(Word* chunk) noexcept {
  const auto page_bytes = static_cast<size_t>(getpagesize());
  const auto address = reinterpret_cast<uintptr_t>(chunk);
  const size_t ragged = RoundUp(address, page_bytes) - address;
  if (ragged < kChunkBytes) {
    madvise(reinterpret_cast<char*>(chunk) + ragged,
            (kChunkBytes - ragged) / page_bytes * page_bytes, MADV_DONTNEED);
  }
  free_.push_back(chunk);
}

void HugePages::MapSlab() {
  slabs_.reserve(slabs_.size() + 1);
  free_.reserve((slabs_.size() + 1) * kChunksPerSlab);
  void* slab =
      mmap(nullptr, kSlabBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (slab == MAP_FAILED) throw std::bad_alloc();
  slabs_.push_back(slab);
  madvise(slab, kSlabBytes, MADV_HUGEPAGE);
  for (size_t i = kChunksPerSlab; i-- > 0;) {
    void* chunk = static_cast<std::byte*>(slab) + i * kStrideBytes;
    free_.push_back(static_cast<Word*>(chunk));
  }
}

}  // namespace tacit
