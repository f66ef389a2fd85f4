#include "platform/secret.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "support/test_machine.h"

namespace tacit {
namespace {

uint64_t Rounded(uint64_t size, uint64_t bound = uint64_t{1} << 60) {
  MarkSecret(&size, sizeof size);
  return Unmarked(RoundForReveal(SecretCount(size), bound).secret_bits());
}

// As Nikitin et al. define it.
uint64_t Padme(uint64_t size) {
  const int exponent = std::ilogb(static_cast<long double>(size));
  const uint64_t unit = uint64_t{1} << (exponent - std::ilogb(exponent) - 1);
  return (size + unit - 1) / unit * unit;
}

TEST(RoundForReveal, HidesEverySmallSize) {
  for (uint64_t size = 0; size <= 64; ++size) EXPECT_EQ(Rounded(size), 64U);
}

TEST(RoundForReveal, IsPadmeAboveThat) {
  std::mt19937_64 random(1);
  for (size_t trial = 0; trial < Trials(20000); ++trial) {
    const uint64_t size = 65 + (random() >> (6 + random() % 57));
    ASSERT_EQ(Rounded(size), Padme(size)) << size;
    ASSERT_LE(static_cast<double>(Rounded(size)), 1.12 * static_cast<double>(size));
  }
}

TEST(RoundForReveal, StopsAtThePublicBound) {
  EXPECT_EQ(Rounded(1000, 1001), 1001U);
  EXPECT_EQ(Rounded(3, 10), 10U);
}

TEST(Reveal, TellsTheHost) {
  MemoryHost host;
  EXPECT_EQ(Reveal(host, SecretCount(7), Reason::kJoinPairs, 3), 7U);
  EXPECT_EQ(host.trace, std::vector<std::string>{"reveal 1 3 7"});
}

}  // namespace
}  // namespace tacit
