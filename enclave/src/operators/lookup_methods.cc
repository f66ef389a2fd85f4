#include "operators/lookup_methods.h"

#include <algorithm>
#include <utility>

#include "kernels/matching.h"
#include "operators/sort.h"
#include "passes/chunks.h"
#include "passes/compaction.h"
#include "passes/expansion.h"
#include "passes/masks.h"
#include "passes/narrowing.h"
#include "passes/scans.h"
#include "passes/searching.h"
#include "passes/splice.h"
#include "relation/costs.h"

namespace tacit {
namespace {

// The word after the keys tags each row. Among equal keys, dead build rows (zero) come first, then
// live ones, then probes.
constexpr Word kBuildTag = kAllOnes;
constexpr Word kProbeTag = kTopBit;
constexpr Word kTagFlip = kAllOnes;

KeyFlips WithFlip(KeyFlips flips, Word last) {
  flips.push_back(last);
  return flips;
}

// The keys, the tag and the payload, in order over all slots.
Planes OrderBuildSide(Context& context, const LookupInput& input, const SortKeys& order) {
  const KeyPlanes key = KeyPlanesOf(context, input.build, order);
  const size_t tag = key.planes.size();
  const bool in_order = IsInOrder(input.build, order);
  Planes planes =
      in_order ? SpreadOverDead(context, input.build, key, input.payload)
               : SortPlanes(context, Joined(Joined(key.planes, {input.build.live}), input.payload),
                            WithFlip(key.flips, kTagFlip));
  if (input.check_unique) {
    const Plane repeats = AndNot(context, in_order ? input.build.live : planes[tag],
                                 Changes(context, Slice(planes, 0, tag + 1)));
    context.faults().Raise(AnyNonzero(context, repeats), Fault::kFalseKey);
  }
  return planes;
}

// For probes in order over all slots: a mask of those that have a partner, and its payload. Only
// the keys are merged, which shows where the rows of each side fall. The payload then follows.
// Probes with equal keys may trade places in the merge, which is harmless: their answers are equal.
Planes Propagate(Context& context, Planes build, const KeyPlanes& probes) {
  const size_t tag = probes.planes.size();
  const size_t slots = probes.planes[0].rows();
  if (const size_t stride = costs::Stride(slots, build[0].rows()); stride > 1) {
    build = NarrowTo(context, build, probes.planes, probes.flips, stride);
  }
  Planes merged =
      MergePlanes(context, Slice(build, 0, tag + 1),
                  Joined(probes.planes, {Plane::Filled(context.pool(), slots, kProbeTag)}),
                  WithFlip(probes.flips, kTagFlip));
  const Plane is_probe = Apply(context, WordOp::kEqual, merged[tag], kProbeTag);
  const Plane is_build = Apply(context, WordOp::kXor, is_probe, kAllOnes);
  const Plane sources = Or(context, Changes(context, Slice(merged, 0, tag)), is_build);
  merged = FillForward(context, sources, {merged[tag]});

  const Compactor to_probes(context, is_probe, slots);
  Planes answers = {
      Apply(context, WordOp::kEqual, to_probes.Run(std::exchange(merged, {}))[0], kBuildTag)};
  if (build.size() == tag + 1) return answers;
  const Spreader to_merged(context, is_build);
  // A few planes at a time, since they are as long as both sides in between.
  const size_t share = std::max(context.threads(), 64 * kChunkRows / (is_probe.rows() + 1));
  for (size_t first = tag + 1; first < build.size(); first += share) {
    const Planes some = Slice(build, first, std::min(share, build.size() - first));
    answers = Joined(std::move(answers), to_probes.Run(to_merged.Run(some)));
  }
  return answers;
}

// Sorts the probes, and then sorts their answers back.
Planes SortAndPropagate(Context& context, const Planes& build, KeyPlanes probes) {
  const size_t width = probes.planes.size();
  const size_t slots = probes.planes[0].rows();
  // Twice the row number leaves the lowest bit to carry "found" on the way back. It joins the key
  // only to tell rows from a network's padding.
  const Plane numbers = RowNumbers(context, slots);
  const Planes sorted =
      SortPlanes(context, Joined(probes.planes, {Apply(context, WordOp::kAdd, numbers, numbers)}),
                 slots % kChunkRows == 0 ? probes.flips : WithFlip(probes.flips, kSignedOrder));
  probes.planes = Slice(sorted, 0, width);
  Planes answers = Propagate(context, build, probes);
  answers[0] = Apply(context, WordOp::kSubtract, sorted[width], answers[0]);
  answers = SortPlanes(context, answers, {kSignedOrder});
  answers[0] = Apply(context, WordOp::kSharesBits, answers[0], 1);
  return answers;
}

// A sort's stages grow with its length, so the probes go in blocks about as long as the build side.
Planes PropagateByBlocks(Context& context, const Planes& build, const KeyPlanes& probes) {
  const size_t slots = probes.planes[0].rows();
  const size_t block_rows = costs::ProbeBlock(slots, build[0].rows());
  if (block_rows >= slots) return SortAndPropagate(context, build, probes);
  Planes answers = AllocatePlanes(context.pool(), build.size() - probes.planes.size(), slots);
  context.ParallelFor(DivideUp(slots, block_rows), [&](size_t block) {
    const size_t first = block * block_rows;
    const size_t rows = std::min(block_rows, slots - first);
    KeyPlanes some = probes;
    for (Plane& plane : some.planes) plane = Splice(context, {{plane, first, rows}});
    const Planes found = SortAndPropagate(context, build, std::move(some));
    for (size_t plane = 0; plane < found.size(); ++plane) {
      for (size_t chunk = 0; chunk < Chunking{rows}.chunks(); ++chunk) {
        answers[plane].Write(first + chunk * kChunkRows, Chunking{rows}.RowsIn(chunk),
                             ReadPins(found[plane], chunk)[0]);
      }
    }
  });
  return answers;
}

}  // namespace

Planes LookupOnlyRow(Context& context, const LookupInput& input) {
  if (input.check_unique) {
    context.faults().Raise(SecretCount(1) < CountNonzero(context, input.build.live),
                           Fault::kFalseKey);
  }
  const Routed only = CompactPlanes(context, input.build.live, input.payload, 1);
  Planes answers = Joined({only.occupied}, only.planes);
  for (Plane& plane : answers) {
    plane = Plane::Filled(context.pool(), input.probe.slots(), WordAt(plane, 0));
  }
  return answers;
}

Planes LookupByAllPairs(Context& context, const LookupInput& input) {
  const SortKeys keys = Ascending(ColumnRange(0, input.probe.columns.size()));
  const Planes probe = KeyPlanesOf(context, input.probe, keys).planes;
  const Planes build = Joined(
      Joined(KeyPlanesOf(context, input.build, keys).planes, {input.build.live}), input.payload);
  const Chunking probe_chunks = input.probe.chunking();
  const Chunking build_chunks = input.build.chunking();

  Planes answers = AllocatePlanes(context.pool(), 1 + input.payload.size(), probe_chunks.rows);
  context.ParallelFor(probe_chunks.chunks(), [&](size_t chunk) {
    const size_t rows = probe_chunks.PaddedRowsIn(chunk);
    const ReadPins in(probe, chunk);
    const WritePins out(answers, chunk);
    for (size_t plane = 0; plane < out.size(); ++plane) std::fill_n(out[plane], rows, 0);
    for (size_t other = 0; other < build_chunks.chunks(); ++other) {
      const ReadPins against(build, other);
      context.kernels<MatchingKernels>().all_pairs(
          AsTile(in, rows), AsTile(against, build_chunks.RowsIn(other)), AsTile(out, rows));
    }
  });
  if (input.check_unique) {
    const Plane over_one = Apply(context, WordOp::kAnd, answers[0], ~Word{1});
    context.faults().Raise(AnyNonzero(context, And(context, over_one, input.probe.live)),
                           Fault::kFalseKey);
  }
  answers[0] = Nonzero(context, answers[0]);
  return answers;
}

Planes LookupBySearching(Context& context, const LookupInput& input, const SortKeys& order) {
  // The payload goes through the sort as a column of no particular type.
  LookupInput sorted = input;
  sorted.build.columns.push_back({Type{}, input.payload, {}});
  sorted.build = Sort(context, sorted.build, order);
  sorted.payload = sorted.build.columns.back().words;
  const KeyPlanes probes = KeyPlanesOf(context, input.probe, order);
  return SearchPlanes(context, probes.planes, probes.flips, OrderBuildSide(context, sorted, order));
}

Planes LookupByMerging(Context& context, const LookupInput& input, const SortKeys& order) {
  const Planes build = OrderBuildSide(context, input, order);
  KeyPlanes probes = KeyPlanesOf(context, input.probe, order);
  if (!IsInOrder(input.probe, order)) return PropagateByBlocks(context, build, probes);
  probes.planes = Slice(SpreadOverDead(context, input.probe, probes), 0, probes.planes.size());
  return Propagate(context, build, probes);
}

}  // namespace tacit
