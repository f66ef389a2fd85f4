// One thread of the engine, rows for it to work on, and a stopwatch.
#pragma once

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <functional>
#include <limits>
#include <optional>
#include <random>
#include <vector>

#include "jni/huge_pages.h"
#include "operators/keys.h"
#include "relation/context.h"
#include "relation/relation.h"
#include "support/memory_host.h"

namespace tacit {

using Sizes = std::vector<size_t>;

class CostRig {
 public:
  using Run = std::function<void(Context&)>;

  // A brief one runs each sample once, on small tables, which tests the tool and measures nothing.
  explicit CostRig(bool brief) : brief_(brief) {}

  // The sizes of tables, up to a bound.
  Sizes Slots(size_t most = kMaxSlots) const {
    Sizes sizes = {100, 1000, 6000, 30'000, 200'000, 1'000'000};
    if (brief_) sizes = {100, 20'000};
    sizes.erase(std::upper_bound(sizes.begin(), sizes.end(), most), sizes.end());
    return sizes;
  }

  // INTEGER columns, in which the numbers below `variety` come round. They are scrambled, unless
  // the rows are to be in the order of some keys.
  Relation Rows(size_t slots, size_t columns, size_t sorted_keys = 0, size_t variety = kMaxSlots) {
    std::vector<Word> words(slots);
    for (size_t row = 0; row < slots; ++row) words[row] = static_cast<Word>(row % variety);
    if (sorted_keys == 0) std::shuffle(words.begin(), words.end(), std::minstd_rand(slots));
    Relation rows = DenseRelation(pool_, slots, {});
    for (const Plane& plane : AllocatePlanes(pool_, columns, slots)) {
      plane.Write(0, slots, words.data());
      rows.columns.push_back(IntegerColumn(plane));
    }
    rows.order = Ascending(ColumnRange(0, sorted_keys));
    return rows;
  }

  // As if a filter had left so many, evenly spread.
  Relation Filtered(Relation rows, size_t kept) {
    std::vector<Word> live(rows.slots());
    for (size_t i = 0; i < kept; ++i) live[i * live.size() / kept] = kAllOnes;
    rows.live = Plane::Allocate(pool_, live.size());
    rows.live.Write(0, live.size(), live.data());
    rows.dense = false;
    return rows;
  }

  // Of some runs.
  double LeastNanos(const Run& run) {
    constexpr double kEnoughNanos = 15e6;
    constexpr size_t kMostRuns = 200;
    double least = std::numeric_limits<double>::infinity();
    const double begin = Now();
    for (size_t runs = 1; runs <= (brief_ ? 1 : kMostRuns); ++runs) {
      Context context(machine);
      const double start = Now();
      run(context);
      least = std::min(least, Now() - start);
      if (runs >= 3 && Now() - begin > kEnoughNanos) break;
    }
    host_.trace.clear();
    return least;
  }

  // Prints a formula's name and arguments, its time, and the engine's own price if it has one. A
  // run may do the formula's work several times.
  void Sample(const char* formula, const Sizes& arguments, std::optional<double> price,
              const Run& run, size_t times = 1) {
    const double least = LeastNanos(run) / static_cast<double>(times);
    std::printf("%s", formula);
    for (const size_t argument : arguments) std::printf(" %zu", argument);
    std::printf(",%.0f,%.17g\n", std::max(least, 1.0), price.value_or(-1));
  }

 private:
  // The thread's own time, which other programs disturb least.
  static double Now() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
  }

  const bool brief_;
  MemoryHost host_;
  HugePages chunks_;
  PagePool pool_{host_, kDefaultMemoryBytes, &chunks_};
  Workers workers_;

 public:
  Machine machine{host_, pool_, workers_, SupportedIsas().back()};
};

}  // namespace tacit
