#include "oram/eviction.h"

#include <array>
#include <cstdint>

#include "oram/buckets.h"

namespace tacit {
namespace {

// The stash is level 0, and a bucket is one more than its depth.
constexpr SecretCount kStash(0);
constexpr SecretCount kNoLevel(kMaxPathBuckets + 1);

// A block's rank is whether it is empty, then its distance, then its place in its bucket. The fewer
// bits the distance has, the deeper the block may go.
constexpr size_t kPlaceBits = 2;
constexpr uint64_t kPlaceMask = (uint64_t{1} << kPlaceBits) - 1;
constexpr uint64_t kEmpty = uint64_t{1} << (32 + kPlaceBits);
static_assert(kBucketBlocks <= kPlaceMask);

struct Bucket {
  SecretCount least_distance() const { return SecretCount(least >> kPlaceBits); }
  SecretBool has_room() const { return SecretBool::Nonzero(greatest & kEmpty); }

  // Of its blocks' ranks, and secret.
  uint64_t least;
  uint64_t greatest;
  // Of the levels above, the one whose block can go deepest, if that can come this far.
  uint64_t source;
};

Bucket Survey(Word* const* blocks, size_t leaf) {
  const auto rank_of = [&](size_t place) {
    const Word* header = blocks[place];
    return SecretCount(((uint64_t{header[kIdWord]} - 1) & kEmpty) |
                       (header[kLeafWord] ^ leaf) << kPlaceBits | place);
  };
  SecretCount least = rank_of(0);
  SecretCount greatest = least;
  for (size_t place = 1; place < kBucketBlocks; ++place) {
    const SecretCount rank = rank_of(place);
    least = SecretCount::Select(rank < least, rank, least);
    greatest = SecretCount::Select(greatest < rank, rank, greatest);
  }
  return {least.secret_bits(), greatest.secret_bits(), kNoLevel.secret_bits()};
}

SecretBool HasFewerBits(SecretCount a, SecretCount b) {
  return (a < b) & (a < SecretCount(a.secret_bits() ^ b.secret_bits()));
}

}  // namespace

SecretBool PlanEviction(const BlockPath& path, SecretCount stash_distance, Word* masks) {
  std::array<Bucket, kMaxPathBuckets> buckets;
  SecretCount distance = stash_distance;
  SecretCount source = kStash;
  for (size_t depth = 0; depth <= path.height; ++depth) {
    Bucket& bucket = buckets[depth] = Survey(path.blocks + depth * kBucketBlocks, path.leaf);
    const SecretBool reaches = distance < SecretCount(uint64_t{1} << (path.height - depth));
    bucket.source = SecretCount::Select(reaches, source, kNoLevel).secret_bits();
    const SecretBool deeper = HasFewerBits(bucket.least_distance(), distance);
    distance = SecretCount::Select(deeper, bucket.least_distance(), distance);
    source = SecretCount::Select(deeper, SecretCount(depth + 1), source);
  }

  // From the leaf up, a bucket with room calls for a block, and the one that gives it has room.
  SecretCount called = kNoLevel;
  for (size_t depth = path.height + 1; depth-- > 0;) {
    const Bucket& bucket = buckets[depth];
    const SecretBool gives = called == SecretCount(depth + 1);
    const SecretBool may_call = gives | (bucket.has_room() & (called == kNoLevel));
    called = SecretCount::Select(may_call, SecretCount(bucket.source), called);
    const SecretBool swaps = gives | (may_call & (called < kNoLevel));
    const uint64_t rank = bucket.greatest ^ (gives.mask() & (bucket.least ^ bucket.greatest));
    const SecretCount chosen((rank | ~swaps.mask()) & kPlaceMask);
    for (size_t place = 0; place < kBucketBlocks; ++place) {
      masks[depth * kBucketBlocks + place] = (chosen == SecretCount(place)).word_mask();
    }
  }
  return called == kStash;
}

}  // namespace tacit
