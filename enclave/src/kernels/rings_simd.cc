#include "kernels/rings.h"

#include "kernels/permute.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

// A course has the permutations, of which a vector holds eight, and then a place for each vector.
constexpr size_t kPacked = 8;
constexpr size_t kIndexBits = 4;

TACIT_INLINE size_t PlacesAt(size_t rows) { return CourseWords(rows) / 2; }

TACIT_INLINE Vec PermutationOf(const Word* course, size_t vector) {
  return Load(course + vector / kPacked * kLanes) >> (vector % kPacked * kIndexBits);
}

TACIT_INLINE Vec Clamped(Vec places, Vec end) {
  const Vec positive = places & ~Negative(places);
  return Select(SignedLess(positive, end), positive, end);
}

// For each lane, the one whose row has its place there. That is a binary search among `after`,
// which has the place after each lane's row.
TACIT_INLINE Vec Sources(Vec first, Vec after) {
  const Vec wanted = first + ((LaneNumbers() - first) & static_cast<Word>(kLanes - 1));
  Vec source{};
  TACIT_UNROLL
  for (Word step = kLanes / 2; step > 0; step /= 2) {
    source += ~SignedLess(wanted, Permute(after, source + (step - 1))) & step;
  }
  return source;
}

template <Flow kFlow>
void PlotFor(const Word* marks, size_t marked_rows, Word before, Word end, size_t rows,
             Word* course) {
  Word* const places = course + PlacesAt(rows);
  Vec next = Splat(before);
  Vec packed{};
  for (size_t vector = 0; vector < rows / kLanes; ++vector) {
    const size_t row = vector * kLanes;
    const Vec sums = PrefixSums(Load(marks + row) & LanesBelow(row, marked_rows));
    Vec permutation;
    if constexpr (kFlow == Flow::kGather) {
      const Vec first = Clamped(next, Splat(end));
      places[vector] = first[0];
      permutation = Sources(first, Clamped(next - sums, Splat(end)));
    } else {
      permutation = next - sums - 1;
      places[vector] = permutation[0];
      permutation &= static_cast<Word>(kLanes - 1);
    }
    next -= SplatLastLane(sums);
    if (vector % kPacked == 0) packed = Vec{};
    packed |= permutation << (vector % kPacked * kIndexBits);
    Store(course + vector / kPacked * kLanes, packed);
  }
}

void Plot(Flow flow, const Word* marks, size_t marked_rows, Word before, Word end, size_t rows,
          Word* course) {
  (flow == Flow::kGather ? PlotFor<Flow::kGather>
                         : PlotFor<Flow::kSpread>)(marks, marked_rows, before, end, rows, course);
}

// kStages stages on one vector from each of several rings of 2^bits rows. Between rings of 2^b
// rows, row i of the one that begins at place p belongs in the lower half of the two together just
// if bit b of p - 1 - i is set.
template <Flow kFlow, size_t kStages>
class Stages {
 public:
  static constexpr size_t kLegs = size_t{1} << kStages;

  // Ring r begins at places[r * step].
  TACIT_INLINE Stages(const Word* places, size_t step, size_t bits) : bits_(bits) {
    TACIT_UNROLL
    for (size_t stage = 0; stage < kStages; ++stage) {
      TACIT_UNROLL
      for (size_t leg = 0; leg < kLegs; ++leg) {
        const size_t first_leg = leg >> stage << stage;
        const auto rows_before = static_cast<Word>((leg - first_leg) << bits);
        signs_[stage][leg] = (Splat(places[first_leg * step]) << ToSign(stage)) -
                             ((LaneNumbers() + (rows_before + 1)) << ToSign(stage));
      }
    }
  }

  // The vectors are at this row of their rings.
  TACIT_INLINE void Run(Vec* legs, size_t row) const {
    TACIT_UNROLL
    for (size_t turn = 0; turn < kStages; ++turn) {
      const size_t stage = kFlow == Flow::kGather ? turn : kStages - 1 - turn;
      const Vec offset = Splat(static_cast<Word>(row) << ToSign(stage));
      TACIT_UNROLL
      for (size_t low = 0; low < kLegs; ++low) {
        const size_t high = low | size_t{1} << stage;
        if (low == high) continue;
        const Vec later = signs_[stage][high] - offset;
        const Vec lower = kFlow == Flow::kGather
                              ? SelectBySign(later, legs[high], legs[low])
                              : SelectBySign(signs_[stage][low] - offset, legs[low], legs[high]);
        legs[high] = SelectBySign(later, legs[low], legs[high]);
        legs[low] = lower;
      }
    }
  }

 private:
  TACIT_INLINE Word ToSign(size_t stage) const { return static_cast<Word>(31 - bits_ - stage); }

  const size_t bits_;
  Vec signs_[kStages][kLegs];
};

// at(leg) is where a leg's `rows` rows are, the first of which is `first_row` of its ring.
template <Flow kFlow, size_t kStages, typename At>
TACIT_INLINE void RunStages(const Stages<kFlow, kStages>& stages, At at, size_t first_row,
                            size_t rows) {
  constexpr size_t kLegs = size_t{1} << kStages;
  for (size_t row = 0; row < rows; row += kLanes) {
    Vec legs[kLegs];
    TACIT_UNROLL
    for (size_t leg = 0; leg < kLegs; ++leg) legs[leg] = Load(at(leg) + row);
    stages.Run(legs, first_row + row);
    TACIT_UNROLL
    for (size_t leg = 0; leg < kLegs; ++leg) Store(at(leg) + row, legs[leg]);
  }
}

// Calls `use` with the number, from 1 to 3, as a constant.
template <typename Use>
TACIT_INLINE void WithStages(size_t stages, Use use) {
  if (stages == 1) return use(std::integral_constant<size_t, 1>());
  if (stages == 2) return use(std::integral_constant<size_t, 2>());
  return use(std::integral_constant<size_t, 3>());
}

// The stages between single vectors, and the permutations within them.
template <Flow kFlow, size_t kStages>
void NearPass(const Word* from, const Word* course, size_t rows, Word* into) {
  constexpr size_t kLegs = size_t{1} << kStages;
  for (size_t first = 0; first < rows / kLanes; first += kLegs) {
    Vec legs[kLegs];
    const auto permute = [&]() TACIT_INLINE_LAMBDA {
      const Vec packed = PermutationOf(course, first);
      TACIT_UNROLL
      for (size_t leg = 0; leg < kLegs; ++leg) {
        legs[leg] = Permute(legs[leg], packed >> (leg * kIndexBits));
      }
    };
    TACIT_UNROLL
    for (size_t leg = 0; leg < kLegs; ++leg) legs[leg] = Load(from + (first + leg) * kLanes);
    if (kFlow == Flow::kGather) permute();
    Stages<kFlow, kStages>(course + PlacesAt(rows) + first, 1, kLaneBits).Run(legs, 0);
    if (kFlow == Flow::kSpread) permute();
    TACIT_UNROLL
    for (size_t leg = 0; leg < kLegs; ++leg) Store(into + (first + leg) * kLanes, legs[leg]);
  }
}

template <Flow kFlow, size_t kStages>
void FarPass(Word* rings, const Word* course, size_t rows, size_t bits) {
  const size_t stride = size_t{1} << bits;
  for (size_t first = 0; first < rows; first += stride << kStages) {
    const Stages<kFlow, kStages> stages(course + PlacesAt(rows) + first / kLanes, stride / kLanes,
                                        bits);
    RunStages(
        stages, [&](size_t leg) TACIT_INLINE_LAMBDA { return rings + first + leg * stride; }, 0,
        stride);
  }
}

// Up to three stages a pass.
template <Flow kFlow>
void Within(const Word* from, const Word* course, size_t rows, size_t ring_rows, Word* rings) {
  const size_t stages = Log2Up(ring_rows) - kLaneBits;
  const size_t passes = DivideUp(stages, 3);
  for (size_t turn = 0; turn < passes; ++turn) {
    const size_t below = 3 * (kFlow == Flow::kGather ? turn : passes - 1 - turn);
    WithStages(stages - below, [&](auto count) {
      if (below == 0) return NearPass<kFlow, count>(from, course, rows, rings);
      return FarPass<kFlow, count>(rings, course, rows, kLaneBits + below);
    });
  }
}

void Spread(Word* rings, const Word* course, size_t rows, size_t ring_rows) {
  Within<Flow::kSpread>(rings, course, rows, ring_rows, rings);
}

void Collect(const Word* rings, const Word* course, size_t rows, size_t ring_rows, Word* onto) {
  constexpr size_t kVectors = 4;
  for (size_t row = 0; row < ring_rows; row += kVectors * kLanes) {
    Vec held[kVectors];
    TACIT_UNROLL
    for (size_t v = 0; v < kVectors; ++v) held[v] = Load(onto + row + v * kLanes);
    for (size_t ring = 0; ring < rows; ring += ring_rows) {
      const Vec past_first =
          LaneNumbers() + static_cast<Word>(row) - course[PlacesAt(rows) + ring / kLanes];
      TACIT_UNROLL
      for (size_t v = 0; v < kVectors; ++v) {
        held[v] = SelectBySign(past_first + static_cast<Word>(v * kLanes), held[v],
                               Load(rings + ring + row + v * kLanes));
      }
    }
    TACIT_UNROLL
    for (size_t v = 0; v < kVectors; ++v) Store(onto + row + v * kLanes, held[v]);
  }
}

template <Flow kFlow>
void AcrossFor(Word* const* legs, const Word* places, size_t leg_count, size_t ring_bits,
               size_t first_row) {
  WithStages(Log2Up(leg_count), [&](auto count) {
    Word* starts[size_t{1} << count];
    for (size_t leg = 0; leg < size_t{1} << count; ++leg) starts[leg] = legs[leg];
    RunStages(
        Stages<kFlow, count>(places, 1, ring_bits),
        [&](size_t leg) TACIT_INLINE_LAMBDA { return starts[leg]; }, first_row, kChunkRows);
  });
}

void Across(Flow flow, Word* const* legs, const Word* places, size_t leg_count, size_t ring_bits,
            size_t first_row) {
  (flow == Flow::kGather ? AcrossFor<Flow::kGather>
                         : AcrossFor<Flow::kSpread>)(legs, places, leg_count, ring_bits, first_row);
}

constexpr RingKernels kKernels{Plot, Within<Flow::kGather>, Collect, Spread, Across};

}  // namespace
}  // namespace TACIT_ISA

template <>
const RingKernels& BuiltFor<RingKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
