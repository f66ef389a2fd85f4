#include "passes/hash_select.h"

#include <cstdint>

#include "kernels/selecting.h"
#include "passes/chunks.h"
#include "passes/masks.h"
#include "passes/network.h"
#include "passes/sorting.h"
#include "passes/splice.h"

namespace tacit {
namespace {

constexpr size_t kHashes = 2;
constexpr size_t kBucketRows = 5 * kBlockRows;
constexpr size_t kBucketsPerChunk = kChunkRows / kBucketRows;

size_t BucketOf(size_t block, size_t hash, size_t buckets) {
  uint64_t bits = block * kHashes + hash + 1;
  for (size_t round = 0; round < 2; ++round) {
    bits *= 0x9e3779b97f4a7c15;
    bits ^= bits >> 32;
  }
  return bits % buckets;
}

size_t FirstRowOf(size_t bucket) {
  return bucket / kBucketsPerChunk * kChunkRows + bucket % kBucketsPerChunk * kBucketRows;
}

// A kept row's tag is its number under the top bit, and any other's is zero.
Plane Tags(Context& context, const Plane& keep) {
  return And(context, keep, RowNumbers(context, keep.rows(), kTopBit));
}

// The table's tags, and then its planes. A row that is placed gives up its tag.
Planes FillTable(Context& context, const Plane& tags, const Planes& planes, size_t slots) {
  const size_t buckets = DivideUp(slots, kBlockRows);
  const size_t rows = FirstRowOf(buckets - 1) + kBucketRows;
  const Network network(context, 1 + planes.size(), rows);
  network.OnEachTile([](Tile tile, size_t /*index*/) { Clear(tile); });
  Planes table = network.Prefix(rows);
  const Chunking chunking = tags.chunking();
  for (size_t chunk = 0; chunk < chunking.chunks(); ++chunk) {
    context.RequireNotCanceled();
    const WritePins waiting(tags, chunk);
    const ReadPins in(planes, chunk);
    const size_t padded = chunking.PaddedRowsIn(chunk);
    std::fill(waiting[0] + chunking.RowsIn(chunk), waiting[0] + padded, 0);
    for (size_t row = 0; row < padded; row += kBlockRows) {
      for (size_t hash = 0; hash < kHashes; ++hash) {
        const size_t bucket = BucketOf((chunk * kChunkRows + row) / kBlockRows, hash, buckets);
        context.kernels<SelectingKernels>().place(
            waiting[0], AsTile(in, padded), row,
            RowsOfChunk(table, FirstRowOf(bucket), kBucketRows).tile());
      }
    }
  }
  return table;
}

Planes CompactTagged(Context& context, const Planes& tagged, size_t slots) {
  Routed front = CompactPlanes(context, Negative(context, tagged[0]), tagged, slots);
  front.planes[0] = And(context, front.planes[0], front.occupied);
  return front.planes;
}

}  // namespace

Routed HashSelect(Context& context, const Plane& keep, const Planes& planes, size_t slots) {
  const auto select = [&](size_t first, size_t count) {
    const Planes share = Slice(planes, first, count);
    const Plane tags = Tags(context, keep);
    Planes both = FillTable(context, tags, share, slots);
    const Planes unplaced = CompactTagged(context, Joined({tags}, share), slots);
    for (size_t i = 0; i < both.size(); ++i) {
      both[i] = Splice(context, {Piece::All(both[i]), Piece::All(unplaced[i])});
    }
    return SortPlanes(context, CompactTagged(context, both, slots), {kSignedOrder});
  };
  return FromRoutes(context, InShares(context, 1, planes.size(), select));
}

}  // namespace tacit
