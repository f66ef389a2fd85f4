#include "passes/course.h"

#include <algorithm>
#include <array>

#include "passes/masks.h"
#include "passes/sharing.h"

namespace tacit {
namespace {

// A smaller ring stays with one thread, and in its cache.
constexpr size_t kSharedTiles = 64;

}  // namespace

struct Course::Job {
  Block block;
  const Plane& ring;
  size_t first_chunk;
  const TileWork& within;
  const TileWork& whole;
};

Course::OfTile::OfTile(const Course& course, size_t tile)
    : pins_(course.words_, tile * CourseWords(kChunkRows) / kChunkRows),
      offset_(tile * CourseWords(kChunkRows) % kChunkRows) {}

Course::Course(Context& context, Flow flow, const Plane& marks, size_t skip, size_t end)
    : context_(context),
      kernels_(context.kernels<RingKernels>()),
      flow_(flow),
      chunking_(marks.chunking()),
      words_(Plane::Allocate(context.pool(), chunking_.chunks() * CourseWords(tile_rows()))),
      places_(chunking_.chunks() + 1) {
  const SecretCount skipped(std::min(skip, rows()));
  std::vector<SecretCount> before(1);
  for (const SecretCount count : CountNonzeroByChunk(context, marks)) {
    before.push_back(before.back() + count);
  }
  const auto place_after = [&](SecretCount marked) {
    const SecretCount kept = SecretCount::Select(marked < skipped, {}, marked - skipped);
    return SecretCount::Select(kept < SecretCount(end), kept, SecretCount(end)).secret_word();
  };
  std::transform(before.begin(), before.end(), places_.begin(), place_after);

  ShareIfLarge(context, chunking_.chunks(), rows(), [&](size_t tile) {
    const size_t first = tile * CourseWords(kChunkRows);
    const ReadPins in(marks, tile);
    const WritePins out(words_, first / kChunkRows);
    const Word marked = (before[tile] - skipped).secret_word();
    kernels_.plot(flow, in[0], chunking_.RowsIn(tile), marked, static_cast<Word>(end), tile_rows(),
                  out[0] + first % kChunkRows);
    if (flow == Flow::kSpread) places_[tile] = marked + (in[0][0] & 1) - 1;
  });
}

std::vector<Course::Block> Course::Blocks(size_t ring_rows) const {
  const size_t most = DivideUp(ring_rows, kChunkRows);
  std::vector<Block> blocks;
  for (size_t first = 0; first < chunking_.chunks(); first += blocks.back().tiles) {
    const size_t left = chunking_.chunks() - first;
    blocks.push_back({first, std::min(most, left & (0 - left))});
  }
  return blocks;
}

void Course::Run(Block block, const Plane& ring, size_t first_chunk, const TileWork& within,
                 const TileWork& whole) const {
  Run({block, ring, first_chunk, within, whole}, 0, block.tiles);
}

// Depth first, so that all but the widest stages find their tiles in a cache.
void Course::Run(const Job& job, size_t first, size_t tiles) const {
  const bool gathers = flow_ == Flow::kGather;
  const size_t leg_count = std::min(tiles, kMostRingLegs);
  const size_t stride = tiles / leg_count;
  const auto across = [&](size_t index) {
    WritePins legs;
    std::array<Word, kMostRingLegs> places{};
    for (size_t leg = 0; leg < leg_count; ++leg) {
      legs.Add(job.ring, job.first_chunk + first + leg * stride + index);
      places[leg] = places_[job.block.first + first + leg * stride];
    }
    const auto visit_whole = [&] {
      for (size_t leg = 0; tiles == job.block.tiles && leg < leg_count; ++leg) {
        job.whole(legs[leg], leg * stride + index);
      }
    };
    if (!gathers) visit_whole();
    if (tiles == 1) {
      job.within(legs[0], first);
    } else {
      kernels_.across(flow_, legs.data(), places.data(), leg_count, Log2Up(stride * kChunkRows),
                      index * kChunkRows);
    }
    if (gathers) visit_whole();
  };
  if (tiles == 1) return across(0);
  const size_t shared_words = tiles >= kSharedTiles ? tiles * kChunkRows : 0;
  if (!gathers) ShareIfLarge(context_, stride, shared_words, across);
  ShareIfLarge(context_, leg_count, shared_words,
               [&](size_t leg) { Run(job, first + leg * stride, stride); });
  if (gathers) ShareIfLarge(context_, stride, shared_words, across);
}

}  // namespace tacit
