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

constexpr double kNearWords = 1 << 12;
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

}  // namespace

double Rowwise(size_t slots, size_t planes) {
  const double words = Times(slots, planes);
  return Nanos(kRowwise, 1, planes, slots, words, Uncached(words));
}

double LargeSelect(size_t slots) { return Nanos(kLargeSelect, 1, slots); }

double SmallSelect(size_t slots, size_t kept, size_t planes) {
  const size_t buffer = Ring(std::min(kept, kChunkRows));
  const size_t passes = DivideUp(kept, kChunkRows);
  const size_t read = RoundUp(slots, buffer) * passes;
  const double words = Times(read, planes + 1);
  const double far = std::max(0.0, std::log2(Times(buffer, planes + 1) / kNearWords));
  return Nanos(kSmallSelect, planes + 1, read, words, words * Log2(buffer), words * far,
               Times(buffer * passes, planes + 1),
               Uncached(Times(slots, planes + 1)) * static_cast<double>(passes));
}

double RoutingSelect(size_t slots, size_t kept, size_t planes) {
  const size_t least = Ring(std::max(kept, kChunkRows));
  const size_t block = 2 * least <= slots ? least : Padded(slots);
  const size_t rows = RoundUp(slots, block);
  const double words = Times(rows, planes + 1);
  return Nanos(kRoutingSelect, planes + 1, rows, words, words * Log2(block),
               words * BeyondChunk(block), Uncached(words), Uncached(Times(block, planes + 1)));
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

double Merge(size_t left, size_t right, size_t key_planes, size_t carried_planes) {
  const size_t rows = Padded(left + right);
  const size_t planes = key_planes + carried_planes + 2;
  const double words = Times(rows, planes);
  return Nanos(kMerge, planes, rows, Times(rows, key_planes), Times(rows, carried_planes),
               words * BeyondChunk(rows), Uncached(words));
}

// A pass waits for memory, so a further thread counts as half of one.
double Speedup(size_t threads, size_t slots) {
  constexpr size_t kSlotsPerThread = 4 * kChunkRows;
  const size_t busy = std::max<size_t>(1, std::min(threads, slots / kSlotsPerThread));
  return static_cast<double>(busy + 1) / 2;
}

}  // namespace tacit::costs
