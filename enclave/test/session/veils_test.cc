// What no statement can reach: the rule for veiled columns at a sweep that kills rows.

#include "plan/veils.h"

#include <gtest/gtest.h>

#include <vector>

namespace tacit {
namespace {

TEST(VeilsTest, ASweepUnveilsAColumnThatDecidesWhichRowsDie) {
  const auto unveiling = [](size_t killing) {
    const SweepStep sweep{{}, {}, {}, {killing}, nullptr};
    const std::vector<Step> steps{{{}, ScanStep{TableId{1}, {0, 1}}}, {{0}, sweep}};
    return UnveilingSteps(steps, [](TableId, size_t column) { return column == 1; });
  };
  EXPECT_EQ(unveiling(0), std::vector<size_t>{});
  EXPECT_EQ(unveiling(1), std::vector<size_t>{1});
}

}  // namespace
}  // namespace tacit
