// Times the passes and the ORAM on one thread, for each instruction set, beside the least time that
// this machine allows. KernelsSuite.java tabulates what it prints. Usage: measure_kernels [brief]
#include <cstring>
#include <string_view>

#include "oram/oram.h"
#include "passes/compaction.h"
#include "passes/expansion.h"
#include "passes/masks.h"
#include "passes/scans.h"
#include "passes/sorting.h"
#include "platform/sizes.h"
#include "storage/layout.h"
#include "tools/cost_rig.h"

namespace tacit {
namespace {

constexpr size_t kChains = 12;
constexpr size_t kRounds = 100'000;

// Additions that seldom wait for one another, and that no compiler can fold.
template <typename Vector>
[[gnu::always_inline]] inline void Add() {
  volatile Word unknown = 1;
  Vector sums[kChains] = {};
  for (Vector& sum : sums) sum += Word{unknown};
  for (size_t round = 0; round < kRounds; ++round) {
#pragma GCC unroll 12
    for (size_t i = 0; i < kChains; ++i) sums[i] += sums[(i + 1) % kChains];
  }
  asm volatile("" : : "m"(sums));
}

using Words4 [[gnu::vector_size(16)]] = Word;
using Words8 [[gnu::vector_size(32)]] = Word;
using Words16 [[gnu::vector_size(64)]] = Word;

#ifdef __x86_64__
[[gnu::target("avx2")]] void AddAvx2() { Add<Words8>(); }
[[gnu::target("avx512f")]] void AddAvx512() { Add<Words16>(); }
#endif

// Gives the number of lanes.
size_t AddWith([[maybe_unused]] Isa isa) {
#ifdef __x86_64__
  if (isa == Isa::kAvx512) return AddAvx512(), 16;
  if (isa == Isa::kAvx2) return AddAvx2(), 8;
#endif
  return Add<Words4>(), 4;
}

class KernelTimes {
 public:
  explicit KernelTimes(CostRig& rig) : rig_(rig) {
    const double nanos = rig.LeastNanos([&](Context&) { lanes_ = AddWith(rig.machine.isa); });
    operation_nanos_ = nanos / static_cast<double>(kRounds * kChains * lanes_);
  }

  void MeasurePasses(size_t rows, size_t width) {
    const Relation scrambled = rig_.Filtered(rig_.Rows(rows, width), rows / 2);
    const Planes planes = FlattenColumns(scrambled.columns);
    const Planes half = FlattenColumns(rig_.Rows(rows / 2, width, 1).columns);
    const Plane groups = FlattenColumns(rig_.Rows(rows, 1, 0, kMinRevealedSize).columns).front();
    const Plane& mask = scrambled.live;
    const double copy = CopyNanos(rows * width);
    // The floor is one instruction for each word in each stage, or else one copy of the rows.
    const auto measure = [&](const char* name, size_t stages, const CostRig::Run& run) {
      const double work = operation_nanos_ * static_cast<double>(stages * rows * width);
      Print(name, rows, width, rig_.LeastNanos(run), std::max(work, copy));
    };
    const size_t bits = Log2Up(rows);
    const size_t ring_stages = bits - Log2Up(lanes_) + 1;
    measure("Sort", bits * (bits + 1) / 2, [&](Context& c) { SortPlanes(c, planes, {0}); });
    measure("Merge", bits, [&](Context& c) { MergePlanes(c, half, half, {0}); });
    measure("Compact", ring_stages, [&](Context& c) { CompactPlanes(c, mask, planes, rows / 2); });
    measure("Spread", ring_stages, [&](Context& c) { Spreader(c, mask).Run(half); });
    measure("Scan", Log2Up(lanes_), [&](Context& c) { FillForward(c, mask, planes); });
    // Two prefix sums, and two additions for each vector of groups.
    measure("Sum by 64 groups", 2 * (Log2Up(lanes_) + kMinRevealedSize / lanes_),
            [&](Context& c) { SumChunks(c, {planes}, groups, kMinRevealedSize); });
    measure("Compare", 1, [&](Context& c) {
      for (const Plane& plane : planes) Apply(c, WordOp::kSignedLess, plane, 1);
    });
  }

  // An access reads a path, writes the stash, and makes two evictions. The floor is a copy of
  // three paths, stash included, that are in the cache.
  void MeasureOram(size_t blocks, size_t words) {
    constexpr size_t kAccesses = 1000;
    const OramShape shape{blocks, words};
    Oram oram(rig_.machine, shape);
    std::vector<Word> payload(words);
    std::vector<BlockAddress> addresses(blocks);
    for (BlockAddress& address : addresses) address = oram.Put(!SecretBool(), payload.data());
    size_t next = 0;
    const double nanos = rig_.LeastNanos([&](Context&) {
      for (size_t i = 0; i < kAccesses; ++i) {
        BlockAddress& address = addresses[next++ % blocks];
        oram.Take(address, payload.data());
        address = oram.Put(!SecretBool(), payload.data());
      }
    });
    Print("ORAM access", blocks, words, nanos / kAccesses, 3 * CopyNanos(shape.path_words()));
  }

 private:
  double CopyNanos(size_t words) {
    const std::vector<Word> from(words, 1);
    std::vector<Word> into(words);
    const size_t times = DivideUp(size_t{1} << 20, words);
    const double nanos = rig_.LeastNanos([&](Context&) {
      for (size_t i = 0; i < times; ++i) {
        std::memcpy(into.data(), from.data(), words * sizeof(Word));
        asm volatile("" : : "r"(into.data()) : "memory");
      }
    });
    return nanos / static_cast<double>(times);
  }

  void Print(const char* name, size_t rows, size_t planes, double nanos, double floor) const {
    std::printf("%s\t%s\t%zu\t%zu\t%.0f\t%.0f\n", name, NameOf(rig_.machine.isa), rows, planes,
                nanos, floor);
  }

  CostRig& rig_;
  size_t lanes_ = 1;
  double operation_nanos_ = 0;
};

}  // namespace
}  // namespace tacit

int main(int count, char** arguments) {
  const bool brief = count > 1 && std::string_view(arguments[1]) == "brief";
  tacit::CostRig rig(brief);
  for (const tacit::Isa isa : tacit::SupportedIsas()) {
    rig.machine.isa = isa;
    tacit::KernelTimes times(rig);
    times.MeasurePasses(size_t{1} << 15, 4);
    if (!brief) times.MeasurePasses(size_t{1} << 22, 4);
    times.MeasureOram(brief ? 256 : 65'536, 158);
  }
}
