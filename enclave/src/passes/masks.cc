#include "passes/masks.h"

#include <numeric>

#include "passes/chunks.h"

namespace tacit {

Plane Apply(Context& context, WordOp op, const Plane& a, const Plane& b) {
  return MapChunks(context, a.rows(), {a, b}, [&](ConstTile in, Word* out, size_t /*chunk*/) {
    context.kernels<WordKernels>().apply(op, in.planes[0], in.planes[1], out, in.rows);
  });
}

Plane Apply(Context& context, WordOp op, const Plane& a, Word b) {
  return MapChunks(context, a.rows(), {a}, [&](ConstTile in, Word* out, size_t /*chunk*/) {
    context.kernels<WordKernels>().apply_constant(op, in.planes[0], b, out, in.rows);
  });
}

Plane And(Context& context, const Plane& a, const Plane& b) {
  return Apply(context, WordOp::kAnd, a, b);
}

Plane AndNot(Context& context, const Plane& a, const Plane& b) {
  return Apply(context, WordOp::kAndNot, a, b);
}

Plane Or(Context& context, const Plane& a, const Plane& b) {
  return Apply(context, WordOp::kOr, a, b);
}

Plane Nonzero(Context& context, const Plane& words) {
  return Apply(context, WordOp::kSharesBits, words, kAllOnes);
}

Plane Negative(Context& context, const Plane& words) {
  return Apply(context, WordOp::kSignedLess, words, 0);
}

Plane Changes(Context& context, const Planes& planes) {
  return MapChunks(context, planes[0].rows(), planes, [&](ConstTile in, Word* out, size_t chunk) {
    std::vector<Word> before(planes.size());
    for (size_t i = 0; chunk > 0 && i < planes.size(); ++i) {
      planes[i].Read(chunk * kChunkRows - 1, 1, &before[i]);
    }
    context.kernels<WordKernels>().changes(in, before.data(), out);
  });
}

Plane PackMasks(Context& context, const Planes& masks) {
  return MapChunks(context, masks[0].rows(), masks, [&](ConstTile in, Word* out, size_t /*chunk*/) {
    context.kernels<WordKernels>().pack_masks(in, out);
  });
}

std::vector<SecretCount> CountNonzeroByChunk(Context& context, const Plane& words) {
  const Chunking chunking = words.chunking();
  std::vector<SecretCount> counts(chunking.chunks());
  context.ParallelFor(counts.size(), [&](size_t chunk) {
    const ReadPins in(words, chunk);
    counts[chunk] =
        SecretCount(context.kernels<WordKernels>().count_nonzero(in[0], chunking.RowsIn(chunk)));
  });
  return counts;
}

SecretCount CountNonzero(Context& context, const Plane& words) {
  const std::vector<SecretCount> counts = CountNonzeroByChunk(context, words);
  return std::accumulate(counts.begin(), counts.end(), SecretCount());
}

SecretBool AnyNonzero(Context& context, const Plane& words) {
  return SecretCount() < CountNonzero(context, words);
}

Plane RowNumbers(Context& context, size_t rows, Word first) {
  return MapChunks(context, rows, {}, [&](ConstTile in, Word* out, size_t chunk) {
    const auto start = static_cast<Word>(first + chunk * kChunkRows);
    context.kernels<WordKernels>().number_rows(start, out, in.rows);
  });
}

}  // namespace tacit
