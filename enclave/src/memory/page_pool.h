// The engine's memory budget. Pages past it are sealed and left with the host, roughly the least
// recently used first. That order follows from public facts alone, as all access does.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "memory/spill_file.h"
#include "platform/chunk_memory.h"
#include "platform/host.h"
#include "platform/limits.h"

namespace tacit {

// Where stored pages come from. Called from any thread.
class PageSource {
 public:
  virtual ~PageSource() = default;
  // Fills all of `into`, or throws.
  virtual void Load(uint64_t index, Word* into, size_t words) const = 0;
};

class PagePool;

// Up to kChunkRows words, which are in memory for as long as the page is pinned.
class Page {
 public:
  // Its words are unspecified.
  Page(PagePool& pool, size_t words) : pool_(pool), words_(words) {}
  // Loaded whenever it is needed, until it is first written.
  Page(PagePool& pool, size_t words, std::shared_ptr<const PageSource> source, uint64_t index)
      : pool_(pool), words_(words), source_(std::move(source)), source_index_(index) {}
  Page(const Page&) = delete;
  Page& operator=(const Page&) = delete;
  ~Page();

  // Neither takes a lock if the page is in memory.
  Word* Pin(bool writing) { return fixed_ ? data_ : PinMovable(writing); }
  void Unpin() {
    if (!fixed_) state_.fetch_sub(kPin, std::memory_order_release);
  }

 protected:
  // It stays in these words for good.
  Page(PagePool& pool, size_t words, Word* own)
      : pool_(pool), words_(words), fixed_(true), data_(own) {}

 private:
  friend class PagePool;

  // The bits of the state. Those from kPin up count the pins.
  static constexpr uint32_t kResident = 1;
  static constexpr uint32_t kDirty = 2;
  static constexpr uint32_t kRecent = 4;
  static constexpr uint32_t kPin = 8;

  Word* PinMovable(bool writing);
  bool PinIfResident(bool writing);

  PagePool& pool_;
  const size_t words_;
  const std::shared_ptr<const PageSource> source_;
  const uint64_t source_index_ = 0;
  const bool fixed_ = false;
  std::atomic<uint32_t> state_{0};

  // The pool's mutex guards the rest, but a pin is enough to read `data_`.
  Word* data_ = nullptr;
  bool moving_ = false;  // Being loaded or spilled, with the mutex released.
  SpillTicket spilled_;
  Page* older_ = nullptr;  // Among the pages in memory.
  Page* newer_ = nullptr;
};

// Outlives its pages.
class PagePool {
 public:
  // Without `chunks`, they come from the heap.
  PagePool(Host& host, size_t budget_bytes, ChunkMemory* chunks = nullptr);
  PagePool(const PagePool&) = delete;
  PagePool& operator=(const PagePool&) = delete;
  ~PagePool();

  size_t budget_bytes() const { return budget_bytes_; }

  // Its words are unspecified. Throws once the descriptors would be out of proportion to the
  // budget.
  std::shared_ptr<Page> NewPage(size_t words);

  // A new page holds whatever last used its memory, until this makes them all start as zeros.
  void ZeroNewPages();

  // Takes bytes out of the budget, for memory that is no page, and spills pages to make room. Half
  // the budget is let out at most, so that everyone else can still pin a chunk.
  bool TryLease(size_t bytes);
  void EndLease(size_t bytes);

 private:
  friend class Page;
  using Lock = std::unique_lock<std::mutex>;

  class SmallPage;
  class WholePage;

  void Pin(Page& page, bool writing);
  void Forget(Page& page);

  template <typename Transfer>
  void Move(Page& page, Lock& lock, Transfer transfer);
  void BringIn(Page& page, Lock& lock);
  Page* ClaimVictim();
  void Evict(Page& page, Lock& lock);
  bool FreeSomething(Lock& lock);
  Word* TakeBuffer(size_t words, Lock& lock);
  void ReturnBuffer(Page& page);
  void Link(Page& page);
  void Unlink(Page& page);

  const size_t budget_bytes_;
  ChunkMemory& chunks_;
  SpillFile spill_;
  std::atomic<size_t> small_pages_{0};
  std::atomic<size_t> whole_pages_{0};

  std::mutex mutex_;
  std::condition_variable moved_;
  size_t held_bytes_ = 0;     // In pages, spare buffers and leases.
  std::vector<Word*> spare_;  // Buffers of kChunkRows words, kept to save page faults.
  size_t leased_bytes_ = 0;
  bool zeroes_ = false;
  size_t linked_pages_ = 0;
  Page* oldest_ = nullptr;
  Page* newest_ = nullptr;
};

}  // namespace tacit
