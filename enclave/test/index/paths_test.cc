// The continuous select, and the choice among the paths that a plan approves.
#include <string>

#include "index/people.h"
#include "support/state_of.h"

namespace tacit {
namespace {

constexpr Type kBigint{TypeKind::kBigint};
constexpr Paths kOnlyScan{false, false, true};
constexpr Paths kAnyPath{true, true, true};

struct Answer {
  std::vector<int64_t> ids;
  size_t slots = 0;
  std::string method;
  std::vector<uint64_t> sizes;  // Those revealed.
};

Answer Between(People& people, int64_t low, int64_t high, Paths paths,
               std::optional<uint64_t> limit = {}, std::optional<Padding> padding = {}) {
  Answer answer;
  Context context(people.machine);
  context.set_padding(padding);
  context.set_watcher([&](const StepReport& report) { answer.method = report.methods.at(0); });
  const KeyRange range{{{kId}, 0, RangeEnd::kInclusive, RangeEnd::kExclusive},
                       people.Encode({{low, high}}, {kBigint, kBigint}),
                       limit,
                       paths};
  const Relation rows = people.indexes.Find(context, people.latest.table, range, {kId});
  context.ReportStep(0, 0);
  for (const Cells& row : People::LiveRows(rows)) answer.ids.push_back(std::get<int64_t>(row[0]));
  answer.slots = rows.slots();
  for (const Revealed& each : context.revealed()) {
    if (each.reason == Reason::kIndexRange) answer.sizes.push_back(each.value);
  }
  return answer;
}

std::vector<int64_t> Evens(int64_t low, int64_t high) {
  std::vector<int64_t> ids;
  for (int64_t id = low; id < high; id += 2) ids.push_back(id);
  return ids;
}

using ContinuousTest = testing::TestWithParam<MachineSetup>;
TACIT_ON_EVERY_SETUP(ContinuousTest);

TEST_P(ContinuousTest, GivesJustTheRangeWhereverItLiesAmongTheChunks) {
  People people(GetParam(), Storage::kLinear);
  const int64_t chunk = 2 * kChunkRows;
  const int64_t end = (RUNNING_ON_VALGRIND ? 1 : 3) * chunk + 600;
  people.Load(end / 2);
  for (const bool dense : {false, true}) {
    people.latest.table.base.rows.dense = dense;
    for (const auto& [low, high] : std::vector<std::pair<int64_t, int64_t>>{
             {0, 2}, {8, 8}, {chunk - 90, chunk + 50}, {end - 300, end}, {998, chunk + 300}}) {
      EXPECT_EQ(Between(people, low, high, kOnlyContinuous).ids, Evens(low, high));
      EXPECT_EQ(Between(people, low, high, kOnlyContinuous, 30).ids,
                Evens(low, std::min(high, low + 60)));
    }
  }
}

class PathsTest : public testing::Test {
 protected:
  static MachineSetup Roomy() { return {SupportedIsas().back(), false}; }
};

TEST_F(PathsTest, AContinuousSelectCoversDeadSlotsAndRevealsTheirNumber) {
  People people(Roomy(), Storage::kLinear);
  people.Load(1000);
  std::vector<Word> live(1000, kAllOnes);
  std::fill(live.begin() + 101, live.begin() + 355, 0);
  people.latest.table.base.rows.live = people.SecretPlane(live);
  const Answer answer = Between(people, 200, 712, kOnlyContinuous);
  EXPECT_EQ(answer.ids, (std::vector<int64_t>{200, 710}));
  EXPECT_EQ(answer.slots, 256U);
  EXPECT_EQ(answer.sizes, std::vector<uint64_t>{256});
}

TEST_F(PathsTest, AListOfOneForcesItsPathAndAForcedIndexIsBuilt) {
  People people(Roomy(), Storage::kAuto);
  people.Load(300);
  EXPECT_EQ(Between(people, 0, 600, kOnlyContinuous).method, "continuous select");
  EXPECT_EQ(people.indexes.TreesOf(kFirstTableId), nullptr);
  const Answer indexed = Between(people, 0, 600, kOnlyIndex);
  EXPECT_EQ(indexed.method, "index");
  EXPECT_EQ(indexed.ids, Evens(0, 600));
  const Answer scanned = Between(people, 0, 2, kOnlyScan);
  EXPECT_EQ(scanned.method, "scan");
  EXPECT_TRUE(scanned.sizes.empty());
}

TEST_F(PathsTest, NoPathGivesMoreSlotsThanTheTableHas) {
  People people(Roomy(), Storage::kIndexed);
  people.Load(60);
  people.Write(people.latest, {{{0, 0, ""}, true}, {{0, 118, ""}, true}});
  for (const Paths paths : {kOnlyIndex, kOnlyContinuous}) {
    const Answer answer = Between(people, 0, 200, paths);
    EXPECT_EQ(answer.slots, 60U);
    EXPECT_EQ(answer.ids, Evens(2, 118));
  }
}

TEST_F(PathsTest, ARangeIsRefusedIfItsKeyRepeatsAColumnOrNamesAMissingOne) {
  People people(Roomy(), Storage::kLinear);
  const Relation values = people.Encode({{int64_t{1}, int64_t{1}}}, {kBigint, kBigint});
  for (const std::vector<size_t>& key : {std::vector{kId, kId}, {kId, kAge, 3}}) {
    const KeyRange range{{key, 2}, values, {}, kOnlyContinuous};
    EXPECT_EQ(StateOf([&] { people.Find(people.latest, range); }), "08P01");
  }
}

TEST_F(PathsTest, APaddedRangeRevealsNoSizeOnAnyPath) {
  People people(Roomy(), Storage::kIndexed);
  people.Load(300);
  for (const Paths paths : {kOnlyIndex, kOnlyContinuous, kAnyPath}) {
    const Answer whole = Between(people, 10, 20, paths, {}, Padding{});
    EXPECT_EQ(whole.method, "scan");
    EXPECT_TRUE(whole.sizes.empty());
    const Answer limited = Between(people, 10, 500, paths, 5, Padding{});
    EXPECT_NE(limited.method, "scan");
    EXPECT_EQ(limited.ids, Evens(10, 20));
    EXPECT_TRUE(limited.sizes.empty());
  }
}

TEST_F(PathsTest, TheRevealedSizeDecidesThePath) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "It needs large tables, and decides by public facts";
  People people(Roomy(), Storage::kLinear);
  people.Load(250'000);
  people.latest.table.indexes.clear();
  people.latest.table.options.storage = Storage::kIndexed;
  people.Commit(people.latest);
  EXPECT_EQ(Between(people, 0, 20, kAnyPath).method, "index");
  EXPECT_EQ(Between(people, 0, 16'000, kAnyPath).method, "continuous select");
  EXPECT_EQ(Between(people, 0, 490'000, kAnyPath).method, "scan");
}

TEST_F(PathsTest, TheHostSeesTheSameSpillsWhereverAContinuousRangeLies) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "It needs large tables";
  const auto trace = [](int64_t low) {
    People people({SupportedIsas().back(), true}, Storage::kLinear);
    people.Load(50'000);
    const Plane crowding =
        people.SecretPlane(std::vector<Word>(People::kSpillingBudgetBytes / sizeof(Word)));
    people.host.trace.clear();
    Between(people, low, low + 20'000, kOnlyContinuous);
    return people.host.trace;
  };
  const std::vector<std::string> first = trace(0);
  EXPECT_GT(first.size(), 10U);
  EXPECT_TRUE(trace(66'666) == first);
}

}  // namespace
}  // namespace tacit
