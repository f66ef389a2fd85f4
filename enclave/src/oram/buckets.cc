#include "oram/buckets.h"

#include <algorithm>
#include <memory>

#include "platform/sizes.h"

namespace tacit {
namespace {

class Zeros : public PageSource {
 public:
  void Load(uint64_t /*index*/, Word* into, size_t words) const override {
    std::fill_n(into, words, 0);
  }
};

constexpr size_t BucketsIn(size_t levels) { return (size_t{1} << levels) - 1; }

}  // namespace

Buckets::Buckets(PagePool& pool, size_t leaves, size_t bucket_words)
    : height_(Log2Up(leaves)), bucket_words_(bucket_words) {
  size_t page_levels = 1;
  while (BucketsIn(page_levels + 1) * bucket_words <= kChunkRows) ++page_levels;
  const auto zeros = std::make_shared<const Zeros>();
  // The root's page takes the levels that are left over.
  for (size_t depth = 0; depth <= height_; depth += tiers_.back().levels) {
    const size_t levels = (height_ - depth) % page_levels + 1;
    tiers_.push_back({depth, levels, pages_.size()});
    for (size_t page = 0; page <= (leaves - 1) >> (height_ - depth); ++page) {
      pages_.emplace_back(pool, BucketsIn(levels) * bucket_words, zeros, 0);
    }
  }
}

// It delegates so that the destructor runs if a pin fails.
Buckets::Path::Path(Buckets& buckets, size_t leaf) : Path() {
  const auto page_in = [&](const Tier& tier) -> Page& {
    return buckets.pages_[tier.first_page + (leaf >> (buckets.height_ - tier.depth))];
  };
  // A pin waits for its page's descriptor, so all are asked for first.
  for (const Tier& tier : buckets.tiers_) __builtin_prefetch(&page_in(tier), 1);
  for (const Tier& tier : buckets.tiers_) {
    const size_t below = buckets.height_ - tier.depth;
    Page& page = page_in(tier);
    Word* words = page.Pin(true);
    pages_[pinned_++] = &page;
    for (size_t level = 0; level < tier.levels; ++level) {
      const size_t across = (leaf >> (below - level)) & BucketsIn(level);
      buckets_[tier.depth + level] = words + (BucketsIn(level) + across) * buckets.bucket_words_;
    }
  }
}

Buckets::Path::~Path() {
  for (size_t i = 0; i < pinned_; ++i) pages_[i]->Unpin();
}

}  // namespace tacit
