// Circuit ORAM's eviction (Wang, Chan and Shi), planned from the blocks' headers alone.
#pragma once

#include <cstddef>

#include "platform/limits.h"
#include "platform/secret.h"

namespace tacit {

constexpr size_t kBucketBlocks = 3;

// The words that open a block. An empty block's id is zero.
constexpr size_t kIdWord = 0;
constexpr size_t kLeafWord = 1;
constexpr size_t kBlockHeaderWords = 2;

// The blocks of each bucket, from the root down to a leaf.
struct BlockPath {
  size_t count() const { return (height + 1) * kBucketBlocks; }

  Word* const* blocks;
  size_t height;
  size_t leaf;
};

// Says whether the stash is to give up its block of least distance, which is a block's leaf XOR the
// path's, and sets a mask for each block of the path. A hand that starts with that block or none,
// and swaps with those in order, ends empty, and has moved blocks as far down as one pass can.
// Leaks: the path's shape. Cost: O(blocks).
SecretBool PlanEviction(const BlockPath& path, SecretCount stash_distance, Word* masks);

}  // namespace tacit
