// Scans that the cluster keeps from one job to the next.
#include <array>

#include "cluster/jobs.h"
#include "support/state_of.h"

namespace tacit::cluster {
namespace {

std::shared_ptr<const void> Fresh() { return std::make_shared<char>(); }

Steps Sorting() { return {Scan(0), SortBy(0, {0, 1, 2})}; }

// The table has two partitions.
class CacheTest : public ClusterTest {
 protected:
  CacheTest() { Rewrite(); }

  void Rewrite() {
    tables.clear();
    AddTable(RandomTable(random, ShapesOf(50), 20), false);
    editions[0].table = Fresh();
  }

  size_t SlicesSentFor(const Steps& steps) {
    cluster.slices_sent = 0;
    ExpectAlike(steps, true);
    return cluster.slices_sent;
  }
};

TEST_F(CacheTest, AnUnchangedTableIsSentOnceWhateverThePlan) {
  EXPECT_EQ(SlicesSentFor(Sorting()), 2U);
  EXPECT_EQ(SlicesSentFor({Scan(0), GroupBy(0, {1}, {})}), 0U);
}

TEST_F(CacheTest, TwoScansOfOneJobSendTheirTableOnce) {
  EXPECT_EQ(SlicesSentFor({Scan(0), Scan(0), {{"step", "union"}, {"inputs", {0, 1}}}}), 2U);
}

TEST_F(CacheTest, AChangedTableIsSentAgainAndItsOldBlocksGo) {
  Spread({Scan(0), CompactOf(0)});
  Rewrite();
  EXPECT_EQ(SlicesSentFor(Sorting()), 2U);
  EXPECT_EQ(cluster.cached.size(), 1U);
}

TEST_F(CacheTest, RowsThatNoOtherStatementCouldReadAreNotKept) {
  editions.clear();
  EXPECT_EQ(SlicesSentFor(Sorting()), 2U);
  EXPECT_TRUE(cluster.cached.empty());
}

TEST_F(CacheTest, OtherColumnsAreAnotherScan) {
  Spread(Sorting());
  Steps turned = Sorting();
  turned[0]["columns"] = {2, 1, 0};
  EXPECT_EQ(SlicesSentFor(turned), 2U);
}

TEST_F(CacheTest, AKeyServesOneReaderAndOneListOfTcbStatesForAnHour) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "The other tests take these paths";
  Spread(Sorting());
  policy.accepted.push_back(TcbStatus::kSwHardeningNeeded);
  EXPECT_EQ(SlicesSentFor(Sorting()), 2U);
  policy.now_seconds = kCachedScanSeconds - 1;
  EXPECT_EQ(SlicesSentFor(Sorting()), 0U);
  policy.now_seconds = kCachedScanSeconds;
  EXPECT_EQ(SlicesSentFor(Sorting()), 2U);
  EXPECT_EQ(cluster.cached.size(), 1U);
  for (int session = 0; session < 2; ++session) {
    editions[0].reader = Fresh();
    EXPECT_EQ(SlicesSentFor(Sorting()), 2U);
    EXPECT_EQ(SlicesSentFor(Sorting()), 0U);
    EXPECT_EQ(cluster.cached.size(), 2U);
  }
}

TEST_F(CacheTest, ABlockOfAnOlderEditionOrOfAnotherTableOrPartitionIsAnError) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "The other tests take these paths";
  Spread(Sorting());
  const Blocks older = cluster.cached.at(1).at(0);
  Rewrite();
  AddTable(RandomTable(random, ShapesOf(50), 20), false);
  editions[1].table = Fresh();
  const Steps both{Scan(0), Scan(1), {{"step", "union"}, {"inputs", {0, 1}}}};
  for (const int cheat : {0, 1, 2}) {
    ExpectAlike(both, true);
    auto& first = cluster.cached.begin()->second;
    first.at(0) = std::array{older, cluster.cached.rbegin()->second.at(0), first.at(1)}.at(cheat);
    EXPECT_EQ(StateOf([&] { Spread(both); }), "XX001");
  }
  EXPECT_EQ(SlicesSentFor(both), 4U);
}

TEST_F(CacheTest, ACancelSpoilsNothing) {
  cluster.tamper_with_introduction = [&](Bytes&) { canceled = true; };
  EXPECT_EQ(StateOf([&] { Spread(Sorting()); }), "57014");
  EXPECT_EQ(cluster.cached.size(), 1U);
}

TEST_F(CacheTest, AScanGoesWithItsJobIfTheHostHasNoRoom) {
  cluster.cache_bytes = 100;
  EXPECT_EQ(SlicesSentFor(Sorting()), 2U);
  EXPECT_TRUE(cluster.cached.empty());
}

TEST(ScanCacheTest, TheLeastLatelyUsedGoOnceNoJobHoldsThem) {
  ScanCache cache;
  const Edition edition{Fresh(), nullptr};
  const auto scan = [&](uint64_t form) { return CachedScan(edition, {form}, 0, 10); };
  ScanCache::Entry held = cache.Number(scan(1));
  cache.Add(held, 1000);
  for (uint64_t form = 2; form <= kMaxCachedScans + 2; ++form) {
    cache.Add(cache.Number(scan(form)), 1000);
  }
  EXPECT_EQ(cache.Find(scan(2))->number, 2U);
  EXPECT_EQ(cache.Evict(0), Numbers{3});
  held = nullptr;
  EXPECT_EQ(cache.Evict(0), Numbers{1});
  EXPECT_EQ(cache.Find(scan(1)), nullptr);
  cache.Add(cache.Number(scan(1)), 25);
  EXPECT_EQ(cache.Evict(0).size(), kMaxCachedScans - 1);
  EXPECT_NE(cache.Find(scan(2)), nullptr);
}

}  // namespace
}  // namespace tacit::cluster
