#include "operators/lookup_methods.h"

#include "kernels/matching.h"
#include "passes/chunks.h"
#include "passes/compaction.h"
#include "passes/masks.h"
#include "passes/scans.h"
#include "passes/splice.h"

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

// For probes in order over all slots: the tag of each one's partner, if any, and its payload.
// Probes with equal keys may trade places in the merge, which is harmless: their answers are equal.
Planes Propagate(Context& context, const Planes& build, const KeyPlanes& probes) {
  const size_t tag = probes.planes.size();
  const size_t slots = probes.planes[0].rows();
  Planes probe = Joined(probes.planes, {Plane::Filled(context.pool(), slots, kProbeTag)});
  probe.resize(build.size(), Plane::Filled(context.pool(), slots, 0));

  Planes merged = MergePlanes(context, build, probe, WithFlip(probes.flips, kTagFlip));
  const Plane is_probe = Apply(context, WordOp::kEqual, merged[tag], kProbeTag);
  const Plane sources = Or(context, Changes(context, Slice(merged, 0, tag)),
                           Apply(context, WordOp::kEqual, merged[tag], kBuildTag));
  merged = FillForward(context, sources, From(merged, tag));
  return CompactPlanes(context, is_probe, merged, slots).planes;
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

Planes LookupByMerging(Context& context, const LookupInput& input, const SortKeys& order) {
  const Planes build = OrderBuildSide(context, input, order);
  KeyPlanes probes = KeyPlanesOf(context, input.probe, order);
  const size_t width = probes.planes.size();
  if (IsInOrder(input.probe, order)) {
    probes.planes = Slice(SpreadOverDead(context, input.probe, probes), 0, width);
    Planes answers = Propagate(context, build, probes);
    answers[0] = Apply(context, WordOp::kEqual, answers[0], kBuildTag);
    return answers;
  }

  // Twice the row number leaves the lowest bit to carry "found" on the way back.
  const Plane numbers = RowNumbers(context, input.probe.slots());
  const Planes sorted =
      SortPlanes(context, Joined(probes.planes, {Apply(context, WordOp::kAdd, numbers, numbers)}),
                 WithFlip(probes.flips, kSignedOrder));
  probes.planes = Slice(sorted, 0, width);
  Planes answers = Propagate(context, build, probes);
  answers[0] = Apply(context, WordOp::kSubtract, sorted[width],
                     Apply(context, WordOp::kEqual, answers[0], kBuildTag));
  answers = SortPlanes(context, answers, {kSignedOrder});
  answers[0] = Apply(context, WordOp::kSharesBits, answers[0], 1);
  return answers;
}

}  // namespace tacit
