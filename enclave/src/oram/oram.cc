#include "oram/oram.h"

#include <algorithm>
#include <utility>

#include "crypto/key.h"
#include "platform/error.h"
#include "platform/sizes.h"
#include "platform/taint.h"

namespace tacit {
namespace {

// So the buckets are at most about two thirds full.
constexpr size_t kBlocksPerLeaf = 4;
constexpr size_t kRandomBatch = 256;
constexpr size_t kMostReadLeaves = 64;
constexpr size_t kCachedLevels = 4;
// A deeper bucket is not met again for so long that it should displace nothing from the caches.
constexpr size_t kReusedLevels = 10;
constexpr size_t kMostStripeWords = kChunkRows / kBucketBlocks / kLineWords * kLineWords;

size_t Stripes(size_t block_words) { return DivideUp(block_words, kMostStripeWords); }

}  // namespace

// Five to eight eighths of a whole tree, which wastes little and keeps the evictions regular.
size_t OramShape::leaves() const {
  const size_t least = DivideUp(capacity, kBlocksPerLeaf);
  return RoundUp(least, DivideUp(PowerOfTwoUp(least), 8));
}

size_t OramShape::block_words() const {
  const size_t words = kBlockHeaderWords + payload_words;
  return RoundUp(words, Stripes(words) * kLineWords);
}

size_t OramShape::path_words() const {
  return (kStashBlocks + (Log2Up(leaves()) + 1) * kBucketBlocks) * block_words();
}

size_t OramShape::words() const { return 2 * leaves() * kBucketBlocks * block_words(); }

Oram::Oram(const Machine& machine, OramShape shape, OramOptions options)
    : kernels_(KernelsFor<MovingKernels>(machine.isa)),
      options_(options),
      payload_words_(shape.payload_words),
      block_words_(shape.block_words()),
      leaves_(shape.leaves()),
      height_(Log2Up(leaves_)),
      stripe_words_(block_words_ / Stripes(block_words_)),
      lines_((1 + options.stash_blocks) * block_words_ / kLineWords),
      stashed_(machine.isa, options.stash_blocks),
      blocks_(options.stash_blocks + (height_ + 1) * kBucketBlocks),
      masks_(blocks_.size()) {
  PointAtStash(0);
  for (size_t stripe = 0; stripe < Stripes(block_words_); ++stripe) {
    stripes_.emplace_back(machine.pool, leaves_, kBucketBlocks * stripe_words_);
  }
}

void Oram::Take(BlockAddress address, Word* payload) {
  Settle();
  const SecretBool exists = SecretBool::Nonzero(address.id.secret_bits());
  // The leaf was drawn when the block was put, and has been neither shown nor used since.
  const size_t leaf =
      Reveal(options_.witness, SecretCount::Select(exists, address.leaf, RandomLeaf()),
             Reason::kOramLeaf, kNoStep);
  stashed_.Remove(address.id, masks_.data());
  const auto choose = [&](const BlockPath& path, Word* masks) {
    for (size_t i = 0; i < path.count(); ++i) {
      Word& id = path.blocks[i][kIdWord];
      masks[i] = (exists & (address.id == SecretCount(id))).word_mask();
      id &= ~masks[i];
    }
  };
  Sweep(leaf, choose, [&](Word* held) {
    kernels_.pick_up(held, blocks_.data(), masks_.data(), blocks_.size(), stripe_words_);
  });
  std::copy_n(hand() + kBlockHeaderWords, payload_words_, payload);
  if (read_leaves_.size() < kMostReadLeaves) read_leaves_.push_back(leaf);
}

BlockAddress Oram::Put(SecretBool exists, const Word* payload) {
  Settle();
  if (++last_id_ == kUnusableId)
    throw Error(sqlstate::kLimitExceeded, "An ORAM has used up its ids");
  const BlockAddress address{SecretCount::Select(exists, SecretCount(last_id_), {}), RandomLeaf()};
  Word* block = hand();
  block[kIdWord] = address.id.secret_word();
  block[kLeafWord] = address.leaf.secret_word();
  std::copy_n(payload, payload_words_, block + kBlockHeaderWords);
  holds_block_ = true;
  return address;
}

// A path that has just been read is public and in the cache, so a Put's first eviction takes one.
void Oram::Settle() {
  if (!std::exchange(holds_block_, false)) return;
  const size_t first = read_leaves_.empty() ? NextEvictionLeaf() : read_leaves_.back();
  if (!read_leaves_.empty()) read_leaves_.pop_back();
  StashAndEvict(first);
  Evict(NextEvictionLeaf());
}

// The block in hand counts as stashed. It stays in hand if it is the one to be evicted, and
// otherwise takes the place of that one, or a free place. So the stash is passed over once.
void Oram::StashAndEvict(size_t leaf) {
  const size_t stash = options_.stash_blocks;
  const Word id = hand()[kIdWord];
  const SecretBool exists = SecretBool::Nonzero(id);
  const Word own_leaf =
      SecretCount::Select(exists, SecretCount(hand()[kLeafWord]), SecretCount(kNoLeaf))
          .secret_word();
  SecretBool gives;
  const auto choose = [&](const BlockPath& path, Word* masks) {
    const SecretCount own(own_leaf ^ leaf);
    const SecretCount stashed = stashed_.LeastDistance(leaf);
    const SecretBool stays = own < stashed;
    gives = PlanEviction(path, SecretCount::Select(stays, own, stashed), masks);
    const SecretBool moves = (gives & !stays) | (!gives & exists);
    const SecretCount place =
        SecretCount::Select(gives, SecretCount(stashed.secret_bits() ^ leaf), SecretCount(kNoLeaf));
    overflowed_ = overflowed_ | !stashed_.ReplaceIf(moves, place, id, own_leaf, masks_.data());
  };
  Sweep(leaf, choose, [&](Word* held) {
    kernels_.swap_along(held, blocks_.data(), masks_.data(), stash, stripe_words_);
    // A free place keeps the words of its last block.
    hand()[kIdWord] &= gives.word_mask();
    kernels_.swap_along(held, &blocks_[stash], &masks_[stash], blocks_.size() - stash,
                        stripe_words_);
  });
}

void Oram::Evict(size_t leaf) {
  const size_t stash = options_.stash_blocks;
  const auto choose = [&](const BlockPath& path, Word* masks) {
    const SecretCount distance = stashed_.LeastDistance(leaf);
    const SecretBool gives = PlanEviction(path, distance, masks);
    stashed_.ReplaceIf(gives, SecretCount(distance.secret_bits() ^ leaf), 0, kNoLeaf,
                       masks_.data());
  };
  Sweep(leaf, choose, [&](Word* held) {
    kernels_.pick_up(held, blocks_.data(), masks_.data(), stash, stripe_words_);
    kernels_.swap_along(held, &blocks_[stash], &masks_[stash], blocks_.size() - stash,
                        stripe_words_);
  });
}

template <typename Choose, typename Carry>
void Oram::Sweep(size_t leaf, Choose choose, Carry carry) {
  const size_t stash = options_.stash_blocks;
  const bool is_cached = std::exchange(last_leaf_, leaf) == leaf;
  for (size_t stripe = 0; stripe < stripes_.size(); ++stripe) {
    const Buckets::Path buckets(stripes_[stripe], leaf);
    if (stripe > 0) PointAtStash(stripe);
    Word** block = &blocks_[stash];
    for (size_t depth = 0; depth <= height_; ++depth) {
      for (size_t i = 0; i < kBucketBlocks; ++i) {
        *block = buckets[depth] + i * stripe_words_;
        if (!is_cached) __builtin_prefetch(*block);
        ++block;
      }
    }
    // The deepest buckets are the least likely to be in a cache. They arrive during the choice.
    for (size_t depth = height_; depth >= kCachedLevels && !is_cached; --depth) {
      for (size_t at = 0; at < kBucketBlocks * stripe_words_; at += kLineWords) {
        const Word* line = buckets[depth] + at;
        depth < kReusedLevels ? __builtin_prefetch(line, 0, 2) : __builtin_prefetch(line, 0, 0);
      }
    }
    if (stripe == 0) choose(BlockPath{&blocks_[stash], height_, leaf}, &masks_[stash]);
    carry(hand() + stripe * stripe_words_);
  }
  if (stripes_.size() > 1) PointAtStash(0);
}

void Oram::PointAtStash(size_t stripe) {
  for (size_t i = 0; i < options_.stash_blocks; ++i) {
    blocks_[i] = hand() + (i + 1) * block_words_ + stripe * stripe_words_;
  }
}

// Counts with the bits in reverse, so that each bucket's turns are evenly spaced.
size_t Oram::NextEvictionLeaf() {
  do {
    for (size_t bit = (size_t{1} << height_) / 2; bit != 0; bit /= 2) {
      eviction_leaf_ ^= bit;
      if ((eviction_leaf_ & bit) != 0) break;
    }
  } while (eviction_leaf_ >= leaves_);
  return eviction_leaf_;
}

SecretCount Oram::RandomLeaf() {
  if (randomness_.empty()) {
    randomness_.resize(kRandomBatch);
    FillRandom(randomness_.data(), kRandomBatch * sizeof(uint64_t));
    MarkSecret(randomness_.data(), kRandomBatch * sizeof(uint64_t));
  }
  __extension__ using Wide = unsigned __int128;
  const SecretCount leaf(static_cast<uint64_t>(Wide{randomness_.back()} * leaves_ >> 64));
  randomness_.pop_back();
  return leaf;
}

}  // namespace tacit
