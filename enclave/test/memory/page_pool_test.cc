#include "memory/page_pool.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "support/test_machine.h"

namespace tacit {
namespace {

constexpr size_t kBudgetRows = TestMachine::kSpillingBudgetBytes / sizeof(Word);

class Spilling : public testing::Test, public TestMachine {
 protected:
  Spilling() : TestMachine({Isa::kPortable, true}), words(2 * kBudgetRows) {
    std::iota(words.begin(), words.end(), 0x53000000);
    plane = SecretPlane(words);
  }

  std::vector<uint8_t>& spill() { return host.files.at({FileKind::kSpill, 0}); }

  template <typename Action>
  static std::string StateOf(Action action) {
    try {
      action();
    } catch (const Error& error) {
      return error.state();
    }
    return "no error";
  }

  std::vector<Word> words;
  Plane plane;
};

TEST_F(Spilling, KeepsAPlaneLargerThanTheBudget) {
  EXPECT_GE(spill().size(), TestMachine::kSpillingBudgetBytes);
  EXPECT_EQ(WordsOf(plane), words);
}

TEST_F(Spilling, GivesTheHostNoPlaintext) {
  const auto* plain = reinterpret_cast<const uint8_t*>(words.data());
  EXPECT_EQ(std::search(spill().begin(), spill().end(), plain, plain + 8), spill().end());
}

TEST_F(Spilling, CatchesAChangedByte) {
  spill()[100] ^= 1;
  EXPECT_EQ(StateOf([&] { WordsOf(plane); }), "XX001");
  spill()[100] ^= 1;
  EXPECT_EQ(WordsOf(plane), words);
}

TEST_F(Spilling, CatchesAnEarlierCopyOfAPage) {
  const std::vector<uint8_t> earlier = spill();
  plane.Write(0, words.size(), words.data());
  std::copy(earlier.begin(), earlier.end(), spill().begin());
  EXPECT_EQ(StateOf([&] { WordsOf(plane); }), "XX001");
}

TEST_F(Spilling, ReusesTheRoomOfDroppedPages) {
  const size_t bytes = spill().size();
  plane = {};
  plane = SecretPlane(words);
  EXPECT_EQ(spill().size(), bytes);
}

TEST_F(Spilling, GivesTheHostItsRoomBack) {
  Plane large = SecretPlane(std::vector<Word>(SpillFile::kPlacesPerFile * kChunkRows));
  EXPECT_EQ(host.files.size(), 2U);
  large = {};
  EXPECT_EQ(host.files.size(), 1U);
  EXPECT_EQ(WordsOf(plane), words);
}

TEST_F(Spilling, RefusesToPinMoreThanTheBudgetAndRecovers) {
  EXPECT_EQ(StateOf([&] {
              ReadPins pins;
              for (size_t chunk = 0; chunk < plane.chunking().chunks(); ++chunk) {
                pins.Add(plane, chunk);
              }
            }),
            "53200");
  EXPECT_EQ(WordsOf(plane), words);
}

TEST_F(Spilling, RefusesAPlanePastTheLimit) {
  EXPECT_EQ(StateOf([&] { Plane::Allocate(pool, kMaxSlots + 1); }), "54000");
}

TEST_F(Spilling, RefusesMorePagesThanItCanKeepTrackOfAndRecovers) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "Slow, and it depends on sizes alone";
  constexpr size_t kPlanes = kMinWorkingBytes / sizeof(Word) / kMaxSlots;
  EXPECT_EQ(StateOf([&] { AllocatePlanes(pool, kPlanes + 1, kMaxSlots); }), "53200");
  EXPECT_EQ(WordsOf(SecretPlane(words)), words);
}

}  // namespace
}  // namespace tacit
