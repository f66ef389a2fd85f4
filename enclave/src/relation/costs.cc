#include "relation/costs.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <type_traits>

#include "cost_constants.h"
#include "platform/limits.h"
#include "platform/sizes.h"

namespace tacit::costs {
namespace {

constexpr double kCachedWords = 1 << 17;

template <typename Constants, typename... Terms>
double Nanos(const Constants& constants, Terms... terms) {
  static_assert(std::extent_v<Constants> == sizeof...(terms), "costs.properties is out of date");
  const std::array values{static_cast<double>(terms)...};
  return std::inner_product(values.begin(), values.end(), std::begin(constants), 0.0);
}

double Times(size_t a, size_t b) { return static_cast<double>(a) * static_cast<double>(b); }

double Log2(size_t slots) { return std::log2(std::max(2.0, static_cast<double>(slots))); }

size_t Ring(size_t slots) { return PowerOfTwoUp(std::max(slots, kBlockRows)); }

size_t Padded(size_t slots) {
  return slots < kChunkRows ? Ring(slots) : RoundUp(slots, kChunkRows);
}

double BeyondChunk(size_t slots) { return std::max(0.0, Log2(slots) - Log2(kChunkRows)); }

double Uncached(double words) { return words * std::log2(std::max(1.0, words / kCachedWords)); }

template <typename Constants>
double Gather(const Constants& constants, size_t slots, size_t kept, size_t least_ring,
              size_t planes) {
  const size_t ring = Ring(std::min(slots, std::max(kept, least_ring)));
  const double words = Times(Padded(slots), planes);
  return Nanos(constants, 1, planes, Padded(slots), words, words * Log2(ring),
               words * BeyondChunk(ring), Uncached(words), Times(kept, planes + 1));
}

}  // namespace

double Rowwise(size_t slots, size_t planes) {
  const double words = Times(slots, planes);
  return Nanos(kRowwise, 1, planes, slots, words, Uncached(words));
}

double LargeSelect(size_t slots) { return Nanos(kLargeSelect, 1, slots); }

double SmallSelect(size_t slots, size_t kept, size_t planes) {
  return static_cast<double>(DivideUp(kept, kChunkRows)) *
         Gather(kSmallSelect, slots, std::min(kept, kChunkRows), 0, planes);
}

double RoutingSelect(size_t slots, size_t kept, size_t planes) {
  return Gather(kRoutingSelect, slots, kept, kChunkRows, planes);
}

double HashSelect(size_t slots, size_t kept, size_t planes) {
  const double kept_words = Times(Padded(kept), planes + 1);
  return Nanos(kHashSelect, planes + 1, slots, Times(slots, planes), kept_words,
               kept_words * Log2(kept) * Log2(kept));
}

double NaiveSelect(size_t slots, size_t kept, size_t planes) {
  const size_t accesses = slots + kept;
  return Nanos(kNaiveSelect, accesses, static_cast<double>(accesses) * Log2(kept),
               Times(accesses, planes) * Log2(kept));
}

double Locate(size_t slots, size_t key_planes) {
  const double words = Times(slots, key_planes);
  return Nanos(kLocate, 1, slots, words, Uncached(words));
}

double ContinuousSelect(size_t slots, size_t kept, size_t planes) {
  const double words = Times(slots, planes + 1);
  const double ring_words = Times(Ring(kept), planes + 1);
  return Nanos(kContinuousSelect, planes + 1, words, Uncached(words), ring_words * Log2(Ring(kept)),
               ring_words * BeyondChunk(Ring(kept)), Uncached(ring_words));
}

double Pick(size_t slots, size_t keys, size_t key_planes, size_t planes) {
  const size_t all = key_planes + planes + 1;
  return Nanos(kPick, 1, all, keys, Times(keys, all), Times(keys * slots, key_planes + 1),
               Times(keys * slots, all), Uncached(Times(slots, all)));
}

double TreeRead(TreeReads reads, size_t table_slots, size_t rows, size_t row_planes) {
  return Nanos(kTreeRead, reads.accesses, reads.words, reads.words * BeyondChunk(table_slots), rows,
               Times(rows, row_planes));
}

double Sort(size_t slots, size_t key_planes, size_t payload_planes) {
  const size_t rows = Padded(slots);
  const size_t planes = key_planes + payload_planes + 1;
  const double words = Times(rows, planes);
  const double stages = Log2(rows) * Log2(rows);
  return Nanos(kSort, planes, words, Times(rows, key_planes + 1) * stages, words * stages,
               words * BeyondChunk(rows) * BeyondChunk(rows));
}

double AllPairs(size_t left, size_t right, size_t key_planes, size_t carried_planes) {
  const size_t planes = key_planes + carried_planes + 1;
  const size_t pairs = RoundUp(left, kBlockRows) * right;
  const double words = Times(left, planes);
  return Nanos(kAllPairs, planes, left, words, Uncached(words), Times(right, planes), pairs,
               Times(pairs, key_planes), Times(pairs, carried_planes));
}

double Search(size_t left, size_t right, size_t key_planes, size_t carried_planes, size_t lanes) {
  const size_t planes = key_planes + carried_planes + 1;
  const double vectors =
      static_cast<double>(RoundUp(left, kBlockRows)) / static_cast<double>(lanes);
  const double permutes = vectors * static_cast<double>(right) / static_cast<double>(lanes);
  const double words = Times(left, planes);
  return Nanos(kSearch, planes, words, Uncached(words), Times(right, planes),
               vectors * Log2(right) * static_cast<double>(key_planes),
               permutes * static_cast<double>(key_planes),
               permutes * static_cast<double>(carried_planes));
}

double Merge(size_t left, size_t right, size_t key_planes, size_t carried_planes) {
  const size_t rows = Padded(left + right);
  const double merged = Times(rows, key_planes + 1);
  const double carried = Times(rows, carried_planes);
  return Nanos(kMerge, 1, key_planes + carried_planes, rows, merged, merged * BeyondChunk(rows),
               Uncached(merged), carried, carried * (BeyondChunk(left) + BeyondChunk(right)),
               Times(right, carried_planes));
}

size_t Stride(size_t left, size_t right) {
  if (left == 0 || right < std::max(64 * left, kChunkRows)) return 1;
  return std::min(size_t{1} << Log2Up(right / left) / 2, kChunkRows);
}

double MergeInOrder(size_t left, size_t right, size_t key_planes, size_t carried_planes) {
  const size_t stride = Stride(left, right);
  if (stride == 1) return Merge(left, right, key_planes, carried_planes);
  return Merge(left, right / stride, key_planes, 0) +
         RoutingSelect(right, stride * left, key_planes + carried_planes + 1) +
         Merge(left, stride * left, key_planes, carried_planes);
}

size_t ProbeBlock(size_t left, size_t right) {
  const size_t block = Ring(std::max(right, 4 * kChunkRows));
  return 2 * block <= left ? block : left;
}

double MergeByBlocks(size_t left, size_t right, size_t key_planes, size_t carried_planes) {
  const size_t block = std::max<size_t>(1, ProbeBlock(left, right));
  return static_cast<double>(left) / static_cast<double>(block) *
         (Sort(block, key_planes, 0) + MergeInOrder(block, right, key_planes, carried_planes) +
          Sort(block, 0, carried_planes));
}

// A pass waits for memory, so a further thread counts as half of one.
double Speedup(size_t threads, size_t slots) {
  constexpr size_t kSlotsPerThread = 4 * kChunkRows;
  const size_t busy = std::max<size_t>(1, std::min(threads, slots / kSlotsPerThread));
  return static_cast<double>(busy + 1) / 2;
}

}  // namespace tacit::costs
