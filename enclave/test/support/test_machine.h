// A machine for tests, and the ways in and out of its planes.
#pragma once

#include <gtest/gtest.h>
#include <valgrind/valgrind.h>

#include <ostream>
#include <string>
#include <thread>
#include <vector>

#include "memory/plane.h"
#include "platform/taint.h"
#include "relation/context.h"
#include "support/memory_host.h"

namespace tacit {

struct MachineSetup {
  Isa isa;
  bool spills;
};

inline std::ostream& operator<<(std::ostream& out, const MachineSetup& setup) {
  return out << NameOf(setup.isa) << (setup.spills ? "_spilling" : "");
}

// Every instruction set, with and without spilling. Spilling only adds paths, so valgrind
// needs that alone.
inline std::vector<MachineSetup> AllSetups() {
  std::vector<MachineSetup> setups;
  for (const Isa isa : SupportedIsas()) {
    if (!RUNNING_ON_VALGRIND) setups.push_back({isa, false});
    setups.push_back({isa, true});
  }
  return setups;
}

// Valgrind is slow, and needs each path only once.
inline size_t Trials(size_t natively) { return RUNNING_ON_VALGRIND ? 1 + natively / 20 : natively; }

class TestMachine {
 public:
  static constexpr size_t kSpillingBudgetBytes = size_t{6} << 20;

  explicit TestMachine(MachineSetup setup, size_t lent_threads = 1)
      : pool(host, setup.spills ? kSpillingBudgetBytes : kDefaultMemoryBytes),
        machine{host, pool, workers, setup.isa} {
    for (size_t i = 0; i < lent_threads; ++i) threads_.emplace_back([this] { workers.Lend(); });
  }

  ~TestMachine() {
    workers.Stop();
    for (std::thread& thread : threads_) thread.join();
  }

  // Marked, so that under valgrind every test is a taint test.
  Plane SecretPlane(std::vector<Word> words) {
    MarkSecret(words.data(), words.size() * sizeof(Word));
    Plane plane = Plane::Allocate(pool, words.size());
    plane.Write(0, words.size(), words.data());
    return plane;
  }

  MemoryHost host;
  PagePool pool;
  Workers workers;
  Machine machine;

 private:
  std::vector<std::thread> threads_;
};

inline std::vector<Word> WordsOf(const Plane& plane) {
  std::vector<Word> words(plane.rows());
  plane.Read(0, words.size(), words.data());
  MarkPublic(words.data(), words.size() * sizeof(Word));
  return words;
}

template <typename Value>
Value Unmarked(Value value) {
  MarkPublic(&value, sizeof value);
  return value;
}

// Runs a suite on every setup.
class MachineTest : public testing::TestWithParam<MachineSetup>, public TestMachine {
 protected:
  MachineTest() : TestMachine(GetParam()) {}

  Context context{machine};
};

#define TACIT_ON_EVERY_SETUP(suite)                                 \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(AllSetups()), \
                           testing::PrintToStringParamName())

}  // namespace tacit
