// A doubly oblivious Circuit ORAM with no position map: its user keeps each block's address.
// It has three blocks to a bucket, and at most four for each leaf. Two evictions follow each write:
// along a path that was just read, which is still in the cache, and then in reverse lexicographic
// order.
// Leaks: its shape, the order of the calls, and for each Take a uniformly random leaf.
// Cost: O(block words × log capacity) a call.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "kernels/moving.h"
#include "oram/buckets.h"
#include "oram/eviction.h"
#include "oram/stash_headers.h"
#include "platform/secret.h"
#include "relation/context.h"

namespace tacit {

// docs/reference/indexes.md gives the chance that so many are too few.
constexpr size_t kStashBlocks = 56;
static_assert(kStashBlocks <= kMostStashPlaces);

struct OramShape {
  size_t leaves() const;
  size_t block_words() const;
  // Those that one call passes over, and those of the whole tree.
  size_t path_words() const;
  size_t words() const;

  size_t capacity;  // In blocks.
  size_t payload_words;
};

// Only tests change these.
struct OramOptions {
  size_t stash_blocks = kStashBlocks;
  // Is told each leaf. A real host has to watch the addresses, which saves a call out.
  Host* witness = nullptr;
};

// Good for one Take. An id of zero is no block.
struct BlockAddress {
  SecretCount id;
  SecretCount leaf;
};

// After a call has thrown, or once overflowed(), it is fit only to be destroyed.
class Oram {
 public:
  Oram(const Machine& machine, OramShape shape, OramOptions options = {});

  // Removes a block. No block has a payload of zeros.
  void Take(BlockAddress address, Word* payload);
  // Adds a block, if it `exists`.
  BlockAddress Put(SecretBool exists, const Word* payload);
  // Stashes the last Put's block and makes its evictions, which are otherwise left to the next
  // call.
  void Settle();

  // Whether a block has been lost for want of room in the stash. The last Put's is safe until
  // Settle.
  SecretBool overflowed() const { return overflowed_; }
  SecretCount CountStashed() const { return stashed_.CountBlocks(); }

 private:
  struct alignas(kLineWords * sizeof(Word)) Line {
    std::array<Word, kLineWords> words;
  };

  // Calls `choose` with the path to a leaf, and then `carry` for each stripe.
  template <typename Choose, typename Carry>
  void Sweep(size_t leaf, Choose choose, Carry carry);
  void StashAndEvict(size_t leaf);
  void Evict(size_t leaf);
  void PointAtStash(size_t stripe);
  size_t NextEvictionLeaf();
  SecretCount RandomLeaf();
  Word* hand() { return lines_.front().words.data(); }

  const MovingKernels& kernels_;
  const OramOptions options_;
  const size_t payload_words_;
  const size_t block_words_;
  const size_t leaves_;
  const size_t height_;
  // A block that is too wide for a page is cut into stripes, which have a tree each.
  const size_t stripe_words_;
  std::deque<Buckets> stripes_;

  std::vector<Line> lines_;  // The hand, and then the stash.
  StashHeaders stashed_;
  // Of the stash's blocks, and then of a path's.
  std::vector<Word*> blocks_;
  std::vector<Word> masks_;
  std::vector<uint64_t> randomness_;
  std::vector<size_t> read_leaves_;  // Of the Takes that no Put has followed yet.

  Word last_id_ = 0;
  size_t eviction_leaf_ = 0;
  size_t last_leaf_ = 0;      // Of the last sweep.
  bool holds_block_ = false;  // Whether the hand has the last Put's.
  SecretBool overflowed_;
};

}  // namespace tacit
