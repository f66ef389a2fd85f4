#include "memory/page_pool.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <string>

#include "platform/error.h"

namespace tacit {
namespace {

constexpr std::align_val_t kCacheLine{64};
// Small pages may take this fraction of the budget, on top of it.
constexpr size_t kSmallShare = 32;

// The address sanitizer can see a use after eviction only if the buffer has gone back to the heap.
#ifdef TACIT_ADDRESS_SANITIZER
constexpr bool kKeepsSpares = false;
#else
constexpr bool kKeepsSpares = true;
#endif

Word* NewBuffer(size_t words) {
  return static_cast<Word*>(::operator new(words * sizeof(Word), kCacheLine));
}

void DeleteBuffer(Word* buffer) { ::operator delete(buffer, kCacheLine); }

class HeapChunks : public ChunkMemory {
 public:
  Word* Allocate() override { return NewBuffer(kChunkRows); }
  void Free(Word* chunk) noexcept override { DeleteBuffer(chunk); }
};

ChunkMemory& OrHeap(ChunkMemory* chunks) {
  static HeapChunks heap;
  return chunks != nullptr ? *chunks : heap;
}

size_t BufferWords(size_t words) { return words > kChunkRows / 4 * 3 ? kChunkRows : words; }

}  // namespace

// A keyed statement makes hundreds of these, so each is one allocation and never takes the mutex.
class PagePool::SmallPage : public Page {
 public:
  explicit SmallPage(PagePool& pool) : Page(pool, kBlockRows, own_) { ++pool.small_pages_; }
  SmallPage(const SmallPage&) = delete;
  SmallPage& operator=(const SmallPage&) = delete;
  ~SmallPage() { --pool_.small_pages_; }

 private:
  Word own_[kBlockRows] = {};
};

class PagePool::WholePage : public Page {
 public:
  explicit WholePage(PagePool& pool) : Page(pool, kChunkRows) { ++pool.whole_pages_; }
  WholePage(const WholePage&) = delete;
  WholePage& operator=(const WholePage&) = delete;
  ~WholePage() { --pool_.whole_pages_; }
};

Page::~Page() {
  if (!fixed_) pool_.Forget(*this);
}

Word* Page::PinMovable(bool writing) {
  if (!PinIfResident(writing)) pool_.Pin(*this, writing);
  return data_;
}

bool Page::PinIfResident(bool writing) {
  const uint32_t marks = kRecent | (writing ? kDirty : 0);
  for (uint32_t state = state_.load(std::memory_order_relaxed); (state & kResident) != 0;) {
    if (state_.compare_exchange_weak(state, (state + kPin) | marks)) return true;
  }
  return false;
}

PagePool::PagePool(Host& host, size_t budget_bytes, ChunkMemory* chunks)
    : budget_bytes_(budget_bytes), chunks_(OrHeap(chunks)), spill_(host) {
  // So that returning a buffer, which destructors do, cannot fail.
  spare_.reserve(budget_bytes / (kChunkRows * sizeof(Word)));
}

PagePool::~PagePool() {
  for (Word* buffer : spare_) chunks_.Free(buffer);
}

std::shared_ptr<Page> PagePool::NewPage(size_t words) {
  if (words == kBlockRows && small_pages_ * sizeof(SmallPage) < budget_bytes_ / kSmallShare) {
    return std::make_shared<SmallPage>(*this);
  }
  if (words != kChunkRows) return std::make_shared<Page>(*this, words);
  const uint64_t most_bytes =
      std::max<uint64_t>(kMinWorkingBytes, kWorkingBytesPerBudgetByte * budget_bytes_);
  if (whole_pages_ >= most_bytes / (kChunkRows * sizeof(Word))) {
    throw Error(sqlstate::kOutOfMemory,
                "The rows in use at once would take over " + std::to_string(most_bytes >> 30) +
                    " GiB, in memory or spilled. Use fewer rows or narrower columns, or give the "
                    "engine more memory.");
  }
  return std::make_shared<WholePage>(*this);
}

void PagePool::ZeroNewPages() {
  const Lock lock(mutex_);
  zeroes_ = true;
}

bool PagePool::TryLease(size_t bytes) {
  Lock lock(mutex_);
  while (bytes <= budget_bytes_ / 2 - leased_bytes_) {
    if (held_bytes_ + bytes <= budget_bytes_) {
      held_bytes_ += bytes;
      leased_bytes_ += bytes;
      return true;
    }
    if (!FreeSomething(lock)) break;
  }
  return false;
}

void PagePool::EndLease(size_t bytes) {
  const Lock lock(mutex_);
  held_bytes_ -= bytes;
  leased_bytes_ -= bytes;
}

// A stored page that is only read once, as by a scan, is the first to go.
void PagePool::Pin(Page& page, bool writing) {
  Lock lock(mutex_);
  moved_.wait(lock, [&] { return !page.moving_; });
  if (page.PinIfResident(writing)) return;
  BringIn(page, lock);
  Link(page);
  page.state_ = Page::kResident | Page::kPin | (writing ? Page::kDirty | Page::kRecent : 0);
}

void PagePool::Forget(Page& page) {
  Lock lock(mutex_);
  moved_.wait(lock, [&] { return !page.moving_; });
  if (page.data_ != nullptr) {
    Unlink(page);
    ReturnBuffer(page);
  }
  spill_.Release(page.spilled_);
}

// Keeps other threads off the page while `transfer` runs, which may release the lock.
template <typename Transfer>
void PagePool::Move(Page& page, Lock& lock, Transfer transfer) {
  const auto finish = [&] {
    if (!lock.owns_lock()) lock.lock();
    page.moving_ = false;
    moved_.notify_all();
  };
  page.moving_ = true;
  try {
    transfer();
  } catch (...) {
    finish();
    throw;
  }
  finish();
}

void PagePool::BringIn(Page& page, Lock& lock) {
  try {
    Move(page, lock, [&] {
      page.data_ = TakeBuffer(BufferWords(page.words_), lock);
      if (page.spilled_.held()) {
        lock.unlock();
        spill_.Read(page.spilled_, page.data_, page.words_);
      } else if (page.source_) {
        lock.unlock();
        page.source_->Load(page.source_index_, page.data_, page.words_);
      } else if (zeroes_) {
        lock.unlock();
        std::memset(page.data_, 0, page.words_ * sizeof(Word));
      }
    });
  } catch (...) {
    if (page.data_ != nullptr) ReturnBuffer(page);
    throw;
  }
}

// The clock algorithm: a recent page goes to the back once. Null if all are pinned.
Page* PagePool::ClaimVictim() {
  for (size_t tries = 2 * linked_pages_; tries > 0; --tries) {
    Page& page = *oldest_;
    Unlink(page);
    uint32_t state = page.state_.fetch_and(~Page::kRecent);
    const bool spared = (state & Page::kRecent) != 0 && tries > linked_pages_ + 1;
    state &= ~Page::kRecent;
    if (!spared && state < Page::kPin &&
        page.state_.compare_exchange_strong(state, state & ~Page::kResident)) {
      return &page;
    }
    Link(page);
  }
  return nullptr;
}

void PagePool::Evict(Page& page, Lock& lock) {
  try {
    Move(page, lock, [&] {
      if ((page.state_ & Page::kDirty) == 0) return;
      lock.unlock();
      spill_.Write(page.spilled_, page.data_, page.words_);
    });
  } catch (...) {
    Link(page);
    page.state_ |= Page::kResident;
    throw;
  }
  ReturnBuffer(page);
}

bool PagePool::FreeSomething(Lock& lock) {
  if (!spare_.empty()) {
    chunks_.Free(spare_.back());
    spare_.pop_back();
    held_bytes_ -= kChunkRows * sizeof(Word);
    return true;
  }
  Page* victim = ClaimVictim();
  if (victim != nullptr) Evict(*victim, lock);
  return victim != nullptr;
}

Word* PagePool::TakeBuffer(size_t words, Lock& lock) {
  const size_t bytes = words * sizeof(Word);
  while (true) {
    if (words == kChunkRows && !spare_.empty()) {
      Word* buffer = spare_.back();
      spare_.pop_back();
      return buffer;
    }
    if (held_bytes_ + bytes <= budget_bytes_) {
      Word* buffer = words == kChunkRows ? chunks_.Allocate() : NewBuffer(words);
      held_bytes_ += bytes;
      return buffer;
    }
    if (!FreeSomething(lock)) {
      throw Error(sqlstate::kOutOfMemory,
                  "The rows in use at once do not fit the engine's memory budget of " +
                      std::to_string(budget_bytes_ >> 20) +
                      " MiB. Use narrower columns, or give the engine more memory.");
    }
  }
}

void PagePool::ReturnBuffer(Page& page) {
  const size_t words = BufferWords(page.words_);
  if (words == kChunkRows && kKeepsSpares) {
    spare_.push_back(page.data_);
  } else {
    words == kChunkRows ? chunks_.Free(page.data_) : DeleteBuffer(page.data_);
    held_bytes_ -= words * sizeof(Word);
  }
  page.data_ = nullptr;
}

void PagePool::Link(Page& page) {
  page.older_ = newest_;
  page.newer_ = nullptr;
  (newest_ != nullptr ? newest_->newer_ : oldest_) = &page;
  newest_ = &page;
  ++linked_pages_;
}

void PagePool::Unlink(Page& page) {
  (page.older_ != nullptr ? page.older_->newer_ : oldest_) = page.newer_;
  (page.newer_ != nullptr ? page.newer_->older_ : newest_) = page.older_;
  --linked_pages_;
}

}  // namespace tacit
