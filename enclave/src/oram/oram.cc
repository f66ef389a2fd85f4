#include "oram/oram.h"

#include <algorithm>

#include "crypto/key.h"
#include "platform/error.h"
#include "platform/sizes.h"
#include "platform/taint.h"

namespace tacit {
namespace {

// So the buckets are at most about two thirds full.
constexpr size_t kBlocksPerLeaf = 4;
constexpr size_t kEvictionsPerPut = 2;
constexpr size_t kRandomBatch = 256;
constexpr size_t kMostReadLeaves = 64;
constexpr size_t kCachedLevels = 4;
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
      blocks_(BlockPath{nullptr, options.stash_blocks, height_, 0}.count()),
      masks_(blocks_.size()) {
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
  Sweep(leaf, blocks_.size(), [&](const BlockPath& path) {
    for (size_t i = 0; i < path.count(); ++i) {
      masks_[i] = (exists & (address.id == SecretCount(path.blocks[i][kIdWord]))).word_mask();
    }
  });
  std::copy_n(hand() + kBlockHeaderWords, payload_words_, payload);
  if (read_leaves_.size() < kMostReadLeaves) read_leaves_.push_back(leaf);
}

BlockAddress Oram::Put(SecretBool exists, const Word* payload) {
  Settle();
  if (++last_id_ == 0) throw Error(sqlstate::kLimitExceeded, "An ORAM has used up its ids");
  const BlockAddress address{SecretCount::Select(exists, SecretCount(last_id_), {}), RandomLeaf()};
  Word* block = hand();
  block[kIdWord] = address.id.secret_word();
  block[kLeafWord] = address.leaf.secret_word();
  std::copy_n(payload, payload_words_, block + kBlockHeaderWords);
  Stash();
  overflowed_ = overflowed_ | SecretBool::Nonzero(block[kIdWord]);
  owed_evictions_ = kEvictionsPerPut;
  return address;
}

// A path that has just been read is public and in the cache, so a Put's first eviction takes one.
void Oram::Settle() {
  for (; owed_evictions_ > 0; --owed_evictions_) {
    const bool rereads = owed_evictions_ == kEvictionsPerPut && !read_leaves_.empty();
    const size_t leaf = rereads ? read_leaves_.back() : NextEvictionLeaf();
    if (rereads) read_leaves_.pop_back();
    Sweep(leaf, options_.stash_blocks,
          [&](const BlockPath& path) { PlanEviction(path, masks_.data()); });
  }
}

SecretCount Oram::CountStashed() const {
  SecretCount blocks;
  for (size_t i = 1; i <= options_.stash_blocks; ++i) {
    const Word id = lines_[i * block_words_ / kLineWords].words[kIdWord];
    blocks = blocks + SecretCount::OneIf(SecretBool::Nonzero(id));
  }
  return blocks;
}

template <typename Choose>
void Oram::Sweep(size_t leaf, size_t giving, Choose choose) {
  const BlockPath path{blocks_.data(), options_.stash_blocks, height_, leaf};
  for (size_t stripe = 0; stripe < stripes_.size(); ++stripe) {
    const Buckets::Path buckets(stripes_[stripe], leaf);
    PointAtStash(stripe);
    Word** block = &blocks_[path.stash_blocks];
    for (size_t depth = 0; depth <= height_; ++depth) {
      for (size_t i = 0; i < kBucketBlocks; ++i) {
        *block = buckets[depth] + i * stripe_words_;
        __builtin_prefetch(*block++);
      }
    }
    // The deepest buckets are the least likely to be in a cache. They arrive during the choice.
    for (size_t depth = height_; depth >= kCachedLevels; --depth) {
      for (size_t at = 0; at < kBucketBlocks * stripe_words_; at += kLineWords) {
        __builtin_prefetch(buckets[depth] + at, 0, 2);
      }
    }
    if (stripe == 0) choose(path);
    Word* held = hand() + stripe * stripe_words_;
    kernels_.pick_up(held, path.blocks, masks_.data(), giving, stripe_words_);
    for (size_t i = 0; stripe == 0 && i < giving; ++i) blocks_[i][kIdWord] &= ~masks_[i];
    kernels_.swap_along(held, path.blocks + giving, masks_.data() + giving, path.count() - giving,
                        stripe_words_);
  }
}

// Swaps the hand with the stash's first empty block.
void Oram::Stash() {
  PointAtStash(0);
  SecretBool placed;
  for (size_t i = 0; i < options_.stash_blocks; ++i) {
    const SecretBool empty = !SecretBool::Nonzero(blocks_[i][kIdWord]);
    masks_[i] = (empty & !placed).word_mask();
    placed = placed | empty;
  }
  kernels_.swap_along(hand(), blocks_.data(), masks_.data(), options_.stash_blocks, block_words_);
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
