#include "passes/compaction.h"

#include <algorithm>

#include "kernels/moving.h"
#include "passes/chunks.h"
#include "passes/masks.h"
#include "passes/sharing.h"

namespace tacit {

Routed FromRoutes(Context& context, const Planes& routed) {
  return {Negative(context, routed[0]), From(routed, 1)};
}

Compactor::Compactor(Context& context, const Plane& keep, size_t slots, size_t skip,
                     size_t least_ring_rows)
    : course_(context, Flow::kGather, keep, skip, slots),
      slots_(slots),
      ring_rows_(PowerOfTwoUp(
          std::max(kBlockRows, std::min(keep.rows(), std::max(slots, least_ring_rows))))),
      blocks_(course_.Blocks(ring_rows_)) {}

Plane Compactor::Occupied() const {
  Context& context = course_.context();
  const Word end = course_.PlaceOf(Chunking{course_.rows()}.chunks());
  return MapChunks(context, slots_, {}, [&](ConstTile in, Word* out, size_t chunk) {
    const auto& kernels = context.kernels<WordKernels>();
    kernels.number_rows(static_cast<Word>(chunk * kChunkRows), out, in.rows);
    kernels.apply_constant(WordOp::kSignedLess, out, end, out, in.rows);
  });
}

// Where the planes are too few to go round, each thread takes a stretch of the blocks.
Planes Compactor::Run(const Planes& planes) const {
  Context& context = course_.context();
  if (slots_ == 0 || blocks_.empty()) {
    return Planes(planes.size(), Plane::Filled(context.pool(), slots_, 0));
  }
  const size_t threads = context.threads();
  const bool splits = planes.size() % threads != 0 && planes.size() < 4 * threads &&
                      course_.rows() >= 8 * threads * std::max(ring_rows_, kChunkRows);
  const size_t stretches = splits ? threads : 1;
  const auto first_block = [&](size_t stretch) { return stretch * blocks_.size() / stretches; };
  Planes parts(planes.size() * stretches);
  ShareIfLarge(context, parts.size(), planes.size() * course_.rows(), [&](size_t task) {
    const size_t stretch = task % stretches;
    parts[task] = Gather(planes[task / stretches], first_block(stretch), first_block(stretch + 1));
  });
  if (!splits) return parts;

  Planes results(planes.size());
  ShareIfLarge(context, planes.size(), planes.size() * slots_, [&](size_t plane) {
    results[plane] = parts[plane * stretches];
    for (size_t stretch = 1; stretch < stretches; ++stretch) {
      const Word place = course_.PlaceOf(blocks_[first_block(stretch)].first);
      for (size_t chunk = 0; chunk < Chunking{slots_}.chunks(); ++chunk) {
        const ReadPins part(parts[plane * stretches + stretch], chunk);
        Overlay(part[0], kChunkRows, place, results[plane], chunk);
      }
    }
  });
  return results;
}

Plane Compactor::Gather(const Plane& plane, size_t first_block, size_t end_block) const {
  Context& context = course_.context();
  const size_t tile_rows = course_.tile_rows();
  const size_t near_rows = std::min(ring_rows_, tile_rows);
  Plane result = Plane::Allocate(context.pool(), slots_);
  const Plane ring = Plane::Allocate(context.pool(), blocks_[end_block - 1].tiles * tile_rows);
  for (size_t i = first_block; i < end_block; ++i) {
    context.RequireNotCanceled();
    const Course::Block block = blocks_[i];
    const auto within = [&](Word* words, size_t tile) {
      const ReadPins in(plane, block.first + tile);
      course_.kernels().gather(in[0], Course::OfTile(course_, block.first + tile).words(),
                               tile_rows, near_rows, words);
    };
    const auto whole = [&](const Word* words, size_t tile) {
      if (near_rows < tile_rows) {
        const WritePins onto(result, 0);
        return course_.kernels().collect(words, Course::OfTile(course_, block.first).words(),
                                         tile_rows, near_rows, onto[0]);
      }
      const size_t reach = std::min(Chunking{slots_}.chunks(), block.first + block.tiles);
      for (size_t chunk = tile; chunk < reach; chunk += block.tiles) {
        Overlay(words, tile_rows, course_.PlaceOf(block.first), result, chunk);
      }
    };
    course_.Run(block, ring, 0, within, whole);
  }
  return result;
}

void Compactor::Overlay(const Word* from, size_t rows, Word place, const Plane& result,
                        size_t chunk) const {
  const WritePins onto(result, chunk);
  course_.context().kernels<MovingKernels>().copy_between(
      from, onto[0], std::min(rows, Chunking{slots_}.RowsIn(chunk)),
      place - static_cast<Word>(chunk * kChunkRows), kChunkRows);
}

Routed CompactPlanes(Context& context, const Plane& keep, const Planes& planes, size_t slots,
                     size_t skip) {
  const Compactor compactor(context, keep, slots, skip, kChunkRows);
  return {compactor.Occupied(), compactor.Run(planes)};
}

}  // namespace tacit
