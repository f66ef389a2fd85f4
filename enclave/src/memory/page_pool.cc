#include "memory/page_pool.h"

#include <cstring>
#include <new>
#include <string>

#include "platform/error.h"

namespace tacit {
namespace {

constexpr std::align_val_t kCacheLine{64};
constexpr size_t kSpareBlocks = 256;

Word* NewBuffer(size_t words) {
  return static_cast<Word*>(::operator new(words * sizeof(Word), kCacheLine));
}

void DeleteBuffer(Word* buffer) { ::operator delete(buffer, kCacheLine); }

}  // namespace

Page::~Page() { pool_.Forget(*this); }
Word* Page::Pin(bool writing) { return pool_.Pin(*this, writing); }
void Page::Unpin() { pool_.Unpin(*this); }

PagePool::PagePool(Host& host, size_t budget_bytes) : budget_bytes_(budget_bytes), spill_(host) {
  // So that returning a buffer, which destructors do, cannot fail.
  spare_.reserve(budget_bytes / (kChunkRows * sizeof(Word)));
  spare_blocks_.reserve(kSpareBlocks);
}

PagePool::~PagePool() {
  for (Word* buffer : spare_) DeleteBuffer(buffer);
  for (Word* buffer : spare_blocks_) DeleteBuffer(buffer);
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

Word* PagePool::Pin(Page& page, bool writing) {
  Lock lock(mutex_);
  moved_.wait(lock, [&] { return !page.moving_; });
  if (page.data_ == nullptr) {
    BringIn(page, lock);
  } else if (page.pins_ == 0) {
    Unlink(page);
  }
  ++page.pins_;
  page.dirty_ |= writing;
  return page.data_;
}

void PagePool::Unpin(Page& page) {
  const Lock lock(mutex_);
  if (--page.pins_ == 0) Link(page);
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
      page.data_ = TakeBuffer(page.words_, lock);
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

void PagePool::EvictOldest(Lock& lock) {
  Page& page = *oldest_;
  Unlink(page);
  try {
    Move(page, lock, [&] {
      if (!page.dirty_) return;
      lock.unlock();
      spill_.Write(page.spilled_, page.data_, page.words_);
    });
  } catch (...) {
    Link(page);
    throw;
  }
  page.dirty_ = false;
  ReturnBuffer(page);
}

bool PagePool::FreeSomething(Lock& lock) {
  if (!spare_.empty()) {
    DeleteBuffer(spare_.back());
    spare_.pop_back();
    held_bytes_ -= kChunkRows * sizeof(Word);
    return true;
  }
  if (oldest_ == nullptr) return false;
  EvictOldest(lock);
  return true;
}

Word* PagePool::TakeBuffer(size_t words, Lock& lock) {
  const size_t bytes = words * sizeof(Word);
  std::vector<Word*>& fitting = words == kChunkRows ? spare_ : spare_blocks_;
  while (true) {
    if ((words == kChunkRows || words == kBlockRows) && !fitting.empty()) {
      Word* buffer = fitting.back();
      fitting.pop_back();
      return buffer;
    }
    if (held_bytes_ + bytes <= budget_bytes_) {
      Word* buffer = NewBuffer(words);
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
  if (page.words_ == kChunkRows) {
    spare_.push_back(page.data_);
  } else if (page.words_ == kBlockRows && spare_blocks_.size() < kSpareBlocks) {
    spare_blocks_.push_back(page.data_);
  } else {
    DeleteBuffer(page.data_);
    held_bytes_ -= page.words_ * sizeof(Word);
  }
  page.data_ = nullptr;
}

void PagePool::Link(Page& page) {
  page.older_ = newest_;
  page.newer_ = nullptr;
  (newest_ != nullptr ? newest_->newer_ : oldest_) = &page;
  newest_ = &page;
}

void PagePool::Unlink(Page& page) {
  (page.older_ != nullptr ? page.older_->newer_ : oldest_) = page.newer_;
  (page.newer_ != nullptr ? page.newer_->older_ : newest_) = page.older_;
}

}  // namespace tacit
