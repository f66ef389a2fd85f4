#include "oram/eviction.h"

#include <array>
#include <cstdint>

#include "oram/buckets.h"
#include "platform/secret.h"

namespace tacit {
namespace {

// A block's distance is its leaf XOR the path's: the fewer bits it has, the deeper it may go.
constexpr SecretCount kNoLevel(kMaxPathBuckets + 1);

// A block's rank is whether it is empty, then its distance, then its place on the path.
constexpr size_t kPlaceBits = 16;
constexpr uint64_t kPlaceMask = (uint64_t{1} << kPlaceBits) - 1;
constexpr uint64_t kEmpty = uint64_t{1} << (32 + kPlaceBits);

SecretCount RankOf(const BlockPath& path, size_t place) {
  const Word* header = path.blocks[place];
  return SecretCount(((uint64_t{header[kIdWord]} - 1) & kEmpty) |
                     (header[kLeafWord] ^ path.leaf) << kPlaceBits | place);
}

// The stash, or a bucket.
struct Level {
  SecretCount least_distance() const { return SecretCount(least >> kPlaceBits); }
  SecretBool has_room() const { return SecretBool::Nonzero(greatest & kEmpty); }

  size_t first_block;
  size_t end_block;
  // Of its blocks' ranks, and secret.
  uint64_t least;
  uint64_t greatest;
  // Of the levels above, the one whose block can go deepest, if that can come this far.
  uint64_t source;
};

// Nothing is evicted into the stash, so it need not be searched for room.
template <bool kSeeksRoom>
Level Survey(const BlockPath& path, size_t first_block, size_t blocks) {
  SecretCount least = RankOf(path, first_block);
  SecretCount greatest = kSeeksRoom ? least : SecretCount();
  for (size_t i = first_block + 1; i < first_block + blocks; ++i) {
    const SecretCount rank = RankOf(path, i);
    least = SecretCount::Select(rank < least, rank, least);
    if (kSeeksRoom) greatest = SecretCount::Select(greatest < rank, rank, greatest);
  }
  return {first_block, first_block + blocks, least.secret_bits(), greatest.secret_bits(),
          kNoLevel.secret_bits()};
}

SecretBool HasFewerBits(SecretCount a, SecretCount b) {
  return (a < b) & (a < SecretCount(a.secret_bits() ^ b.secret_bits()));
}

}  // namespace

void PlanEviction(const BlockPath& path, Word* masks) {
  std::array<Level, kMaxPathBuckets + 1> levels;
  levels[0] = Survey<false>(path, 0, path.stash_blocks);
  SecretCount distance = levels[0].least_distance();
  SecretCount source(0);
  for (size_t depth = 0; depth <= path.height; ++depth) {
    Level& level = levels[depth + 1] = Survey<true>(path, levels[depth].end_block, kBucketBlocks);
    const SecretBool reaches = distance < SecretCount(uint64_t{1} << (path.height - depth));
    level.source = SecretCount::Select(reaches, source, kNoLevel).secret_bits();
    const SecretBool deeper = HasFewerBits(level.least_distance(), distance);
    distance = SecretCount::Select(deeper, level.least_distance(), distance);
    source = SecretCount::Select(deeper, SecretCount(depth + 1), source);
  }

  // From the leaf up, a level with room calls for a block, and the level that gives it has room.
  SecretCount called = kNoLevel;
  for (size_t i = path.height + 2; i-- > 0;) {
    const Level& level = levels[i];
    const SecretBool gives = called == SecretCount(i);
    const SecretBool may_call = gives | (level.has_room() & (called == kNoLevel));
    called = SecretCount::Select(may_call, SecretCount(level.source), called);
    const SecretBool swaps = gives | (may_call & (called < kNoLevel));
    const uint64_t rank = (level.greatest ^ (gives.mask() & (level.least ^ level.greatest)));
    const SecretCount block((rank | ~swaps.mask()) & kPlaceMask);
    for (size_t j = level.first_block; j < level.end_block; ++j) {
      masks[j] = (block == SecretCount(j)).word_mask();
    }
  }
}

}  // namespace tacit
