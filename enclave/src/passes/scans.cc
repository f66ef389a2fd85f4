#include "passes/scans.h"

#include <algorithm>
#include <deque>

#include "kernels/summing.h"
#include "passes/chunks.h"
#include "passes/masks.h"
#include "passes/sharing.h"
#include "passes/splice.h"
#include "platform/error.h"

namespace tacit {
namespace {

// One value's chunks must be scanned in turn, so it is the values that are shared among threads.
Planes ScanOne(Context& context, const Plane& heads, const Foldable& value) {
  const Chunking chunking = heads.chunking();
  Planes result = AllocatePlanes(context.pool(), value.words.size(), heads.rows());
  std::vector<Word> carry = value.initial;
  carry.resize(value.words.size());
  for (size_t chunk = 0; chunk < chunking.chunks(); ++chunk) {
    const size_t rows = chunking.RowsIn(chunk);
    const ReadPins head_words(heads, chunk);
    const ReadPins in(value.words, chunk);
    const WritePins out(result, chunk);
    context.kernels<FoldingKernels>().scan(value.fold, AsTile(in, rows), head_words[0],
                                           carry.data(), AsTile(out, rows));
    for (size_t plane = 0; plane < carry.size(); ++plane) carry[plane] = out[plane][rows - 1];
  }
  return result;
}

}  // namespace

std::vector<Planes> Scan(Context& context, const Plane& heads,
                         const std::vector<Foldable>& values) {
  std::vector<Planes> results(values.size());
  ShareIfLarge(context, values.size(), values.size() * heads.rows(),
               [&](size_t i) { results[i] = ScanOne(context, heads, values[i]); });
  return results;
}

Planes FillForward(Context& context, const Plane& sources, const Planes& planes,
                   const std::vector<Word>& initial) {
  std::vector<Foldable> values;
  values.reserve(planes.size());
  for (size_t i = 0; i < planes.size(); ++i) {
    values.push_back({Fold::kFirst, {planes[i]}, {i < initial.size() ? initial[i] : 0}});
  }
  Planes filled;
  for (const Planes& one : Scan(context, sources, values)) filled.push_back(one[0]);
  return filled;
}

Planes FillBackward(Context& context, const Plane& sources, const Planes& planes) {
  return Reversed(context,
                  FillForward(context, Reversed(context, sources), Reversed(context, planes)));
}

Planes Combine(Context& context, const Foldable& value, const Planes& other) {
  const Chunking chunking = other.front().chunking();
  Planes result = AllocatePlanes(context.pool(), other.size(), chunking.rows);
  context.ParallelFor(chunking.chunks(), [&](size_t chunk) {
    const size_t rows = chunking.RowsIn(chunk);
    const ReadPins first(value.words, chunk);
    const ReadPins second(other, chunk);
    const WritePins out(result, chunk);
    context.kernels<FoldingKernels>().combine(value.fold, AsTile(first, rows), AsTile(second, rows),
                                              AsTile(out, rows));
  });
  return result;
}

Plane SumsBefore(Context& context, const Plane& words) {
  const Plane no_heads = Plane::Filled(context.pool(), words.rows(), 0);
  return Apply(context, WordOp::kSubtract, ScanOne(context, no_heads, {Fold::kSum, {words}})[0],
               words);
}

SecretCount SumOf(Context& context, const Plane& counts) {
  const Plane one_group = Plane::Filled(context.pool(), counts.rows(), 0);
  const Planes sums = ReduceChunks(context, {Fold::kSum, {counts}}, one_group, 1);
  SecretCount total;
  for (size_t chunk = 0; chunk < sums[0].rows(); ++chunk) {
    total = total + SecretCount(uint64_t{WordAt(sums[0], chunk)} << 32 | WordAt(sums[1], chunk));
  }
  return total;
}

Planes ReduceChunks(Context& context, const Foldable& value, const Plane& groups,
                    size_t group_count) {
  if (value.fold == Fold::kSum) return SumChunks(context, {value.words}, groups, group_count)[0];
  const Chunking chunking = groups.chunking();
  Planes result =
      AllocatePlanes(context.pool(), value.words.size(), chunking.chunks() * group_count);
  context.ParallelFor(chunking.chunks(), [&](size_t chunk) {
    const ReadPins group_words(groups, chunk);
    const ReadPins in(value.words, chunk);
    const RowsOfChunk out(result, chunk * group_count, group_count);
    context.kernels<FoldingKernels>().reduce(value.fold, AsTile(in, chunking.RowsIn(chunk)),
                                             group_words[0], out.tile());
  });
  return result;
}

std::vector<Planes> SumChunks(Context& context, const std::vector<Planes>& values,
                              const Plane& groups, size_t group_count) {
  const Chunking chunking = groups.chunking();
  std::vector<Planes> sums;
  for (size_t first = 0; first < values.size(); first = sums.size()) {
    for (size_t planes = 0; sums.size() < values.size();) {
      const size_t width = values[sums.size()].size();
      planes += width;
      if (planes > kMostSummedPlanes) break;
      sums.push_back(AllocatePlanes(context.pool(), width + 1, chunking.chunks() * group_count));
    }
    RequireWellFormed(sums.size() > first, "a sum is too wide");
    context.ParallelFor(chunking.chunks(), [&](size_t chunk) {
      std::deque<ReadPins> in_pins;
      std::deque<RowsOfChunk> out_pins;
      std::vector<ConstTile> in;
      std::vector<Tile> out;
      for (size_t i = first; i < sums.size(); ++i) {
        in.push_back(AsTile(in_pins.emplace_back(values[i], chunk), chunking.RowsIn(chunk)));
        out.push_back(out_pins.emplace_back(sums[i], chunk * group_count, group_count).tile());
      }
      context.kernels<SummingKernels>().sum(in.data(), in.size(), ReadPins(groups, chunk)[0],
                                            out.data());
    });
  }
  return sums;
}

}  // namespace tacit
