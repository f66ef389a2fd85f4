#include "platform/workers.h"

#include <gtest/gtest.h>

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "support/test_machine.h"

namespace tacit {
namespace {

constexpr MachineSetup kPlain{Isa::kPortable, false};

TEST(Workers, RunEachNestedTaskOnce) {
  TestMachine test(kPlain, 3);
  std::vector<std::atomic<int>> runs(400);
  test.workers.ParallelFor(&test, 20, [&](size_t outer) {
    test.workers.ParallelFor(&test, 20, [&](size_t inner) { ++runs[outer * 20 + inner]; });
  });
  for (const auto& count : runs) EXPECT_EQ(count, 1);
}

TEST(Workers, UseEveryLentThreadAtOnce) {
  TestMachine test(kPlain, 3);
  std::mutex mutex;
  std::condition_variable arrived;
  size_t present = 0;
  test.workers.ParallelFor(&test, 4, [&](size_t /*task*/) {
    std::unique_lock lock(mutex);
    ++present;
    arrived.notify_all();
    EXPECT_TRUE(arrived.wait_for(lock, std::chrono::minutes(1), [&] { return present == 4; }));
  });
}

TEST(Workers, PassAFailureToTheCaller) {
  TestMachine test(kPlain);
  const auto task = [](size_t index) {
    if (index == 5) throw Error(sqlstate::kIoError, "the fifth");
  };
  EXPECT_THROW(test.workers.ParallelFor(&test, 100, task), Error);
}

TEST(Context, StopsACanceledStatement) {
  TestMachine test(kPlain);
  std::atomic<bool> canceled{false};
  std::atomic<int> runs{0};
  const auto task = [&](size_t /*index*/) {
    ++runs;
    canceled = true;
  };
  EXPECT_THROW(Context(test.machine, &canceled).ParallelFor(100, task), Error);
  EXPECT_LE(runs, 2);
}

}  // namespace
}  // namespace tacit
