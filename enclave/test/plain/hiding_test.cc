// What each kind of dictionary hides from a host that has seen all of its vector.

#include <algorithm>
#include <map>
#include <set>

#include "passes/slices.h"
#include "plain/entry_search.h"
#include "support/seeded.h"

namespace tacit {
namespace {

using Words = std::vector<Word>;
using Tally = std::map<Words, size_t>;

class Hiding : public MachineTest {
 protected:
  static constexpr size_t kBuilds = 1200;

  void SetUp() override {
    if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "Dictionaries runs the same code, and far less of it";
  }

  Words VectorOf(const Words& values, Encoding encoding) {
    const Relation rows = DenseRelation(pool, values.size(), {IntegerColumn(SecretPlane(values))});
    return WordsOf(
        UnpackBits(context, BuildDictionary(context, rows, encoding).slices(), values.size()));
  }

  Tally Views(const Words& values, Encoding encoding) {
    Tally views;
    for (size_t build = 0; build < kBuilds; ++build) ++views[VectorOf(values, encoding)];
    return views;
  }

  // Whether the two columns give the same vectors, each about as often. The bound is six standard
  // deviations.
  bool LookAlike(const Words& first, const Words& second, Encoding encoding) {
    Tally a = Views(first, encoding);
    Tally b = Views(second, encoding);
    for (const auto& [view, count] : b) a.try_emplace(view, 0);
    return std::all_of(a.begin(), a.end(), [&](const auto& seen) {
      const double gap = static_cast<double>(seen.second) - static_cast<double>(b[seen.first]);
      return gap * gap <= 36.0 * static_cast<double>(seen.second + b[seen.first]);
    });
  }

  // The rows that name each entry.
  std::vector<size_t> BucketSizes(const Words& values, Encoding encoding) {
    const Words vector = VectorOf(values, encoding);
    std::vector<size_t> sizes(*std::max_element(vector.begin(), vector.end()) + 1);
    for (const Word entry : vector) ++sizes[entry];
    return sizes;
  }
};
INSTANTIATE_TEST_SUITE_P(, Hiding, testing::Values(MachineSetup{SupportedIsas().back(), false}),
                         testing::PrintToStringParamName());

// Each comparison is its own control: it must fail for the kinds that do not make the claim.
TEST_P(Hiding, OnlyRotatedAndUnsortedKindsHideWhereTheOrderStarts) {
  for (uint32_t kind = 1; kind <= Encoding::kKinds; ++kind) {
    const Encoding encoding{kind, 2};
    EXPECT_EQ(LookAlike({1, 2, 2, 3}, {7, 8, 8, 0}, encoding),
              encoding.rotated() || encoding.unsorted())
        << "ED" << kind;
  }
}

TEST_P(Hiding, OnlyUnsortedKindsHideTheOrder) {
  for (uint32_t kind = 1; kind <= Encoding::kKinds; ++kind) {
    const Encoding encoding{kind, 2};
    EXPECT_EQ(LookAlike({1, 2, 3}, {3, 2, 1}, encoding), encoding.unsorted()) << "ED" << kind;
  }
}

// Equal values then look as different ones do that are in some random order.
TEST_P(Hiding, TheLastThreeKindsHideWhichRowsAreEqual) {
  for (uint32_t kind = 1; kind <= Encoding::kKinds; ++kind) {
    const Encoding encoding{kind, 2};
    const Tally views = Views({5, 5, 5}, encoding);
    const auto is_common_permutation = [](const auto& seen) {
      return std::is_permutation(seen.first.begin(), seen.first.end(), Words{0, 1, 2}.begin()) &&
             seen.second > kBuilds / 10;
    };
    EXPECT_EQ(views.size() == 6 && std::all_of(views.begin(), views.end(), is_common_permutation),
              encoding.hides_frequency())
        << "ED" << kind;
  }
  EXPECT_TRUE(LookAlike({5, 5, 5}, {1, 3, 2}, {9}));
}

TEST_P(Hiding, SmoothingCutsAFrequentValueIntoBucketsOfEverySizeUpToTheLargest) {
  constexpr size_t kLargest = 7;
  constexpr size_t kBucketsOfEachSize = 1000;
  const Words same(kBucketsOfEachSize * kLargest * (kLargest + 1) / 2, 42);
  for (const uint32_t kind : {4, 5, 6}) {
    const std::vector<size_t> sizes = BucketSizes(same, {kind, kLargest});
    EXPECT_EQ(*std::max_element(sizes.begin(), sizes.end()), kLargest);
    for (size_t size = 1; size <= kLargest; ++size) {
      EXPECT_NEAR(std::count(sizes.begin(), sizes.end(), size), kBucketsOfEachSize, 250) << size;
    }
  }
}

// The bucket that is cut short has one row more often than any other.
TEST_P(Hiding, TheBucketThatEndsAValueIsNotTheLast) {
  size_t first_is_small = 0;
  size_t last_is_small = 0;
  for (size_t build = 0; build < 2 * kBuilds; ++build) {
    const std::vector<size_t> sizes = BucketSizes(Words(30, 1), {4, 4});
    first_is_small += sizes.front() == 1 ? 1 : 0;
    last_is_small += sizes.back() == 1 ? 1 : 0;
  }
  EXPECT_NEAR(first_is_small, last_is_small, 180);
}

TEST_P(Hiding, ARotatedSearchVisitsTheSamePlacesWhereverTheOrderStarts) {
  constexpr size_t kSize = 37;
  for (size_t edge = 1; edge <= kSize; ++edge) {
    std::set<std::vector<size_t>> visits;
    for (size_t start = 1; start <= kSize; ++start) {
      const size_t rank = (edge + kSize - start) % kSize;
      std::vector<size_t> visited;
      const SecretCount found = plain::RankAmongRotated(kSize, SecretCount(start), [&](size_t at) {
        visited.push_back(at);
        return SecretCount((at + kSize - start) % kSize) < SecretCount(rank);
      });
      EXPECT_EQ(found.secret_bits(), rank);
      visits.insert(visited);
    }
    EXPECT_EQ(visits.size(), 1U) << edge;
  }
}

}  // namespace
}  // namespace tacit
