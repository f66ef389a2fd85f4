#include <algorithm>
#include <deque>
#include <limits>
#include <thread>

#include "index/people.h"
#include "operators/compact.h"
#include "operators/select.h"

namespace tacit {
namespace {

constexpr Type kBigint{TypeKind::kBigint};
constexpr Type kText{TypeKind::kText};

Cells At(const Cells& row, const std::vector<size_t>& columns) {
  Cells cells(columns.size());
  std::transform(columns.begin(), columns.end(), cells.begin(), [&](size_t c) { return row[c]; });
  return cells;
}

bool HasNull(const Cells& cells) { return std::count(cells.begin(), cells.end(), Cell(kNull)) > 0; }

bool IsInRange(const Cells& row, const RangeShape& shape, const Cells& values) {
  const Cells key = At(row, shape.key);
  if (HasNull(values) ||
      !std::equal(values.begin(), values.begin() + static_cast<int>(shape.equalities),
                  key.begin())) {
    return false;
  }
  if (values.size() == shape.equalities) return true;
  const Cell& cell = key[shape.equalities];
  const auto within = [](RangeEnd end, const Cell& low, const Cell& high) {
    return end == RangeEnd::kOpen || low < high || (end == RangeEnd::kInclusive && low == high);
  };
  return cell != Cell(kNull) && within(shape.lower, values[shape.equalities], cell) &&
         within(shape.upper, cell, values.back());
}

class FindTest : public testing::TestWithParam<MachineSetup> {
 protected:
  // Some are NULL, and some too wide for the column.
  Cell RandomCell(size_t column, bool to_store) {
    if (column == kId)
      return static_cast<int64_t>(random.Below(400)) * 0x3fffffff - (int64_t{1} << 37);
    if (random.OneIn(8)) return kNull;
    const bool wide = !to_store && random.OneIn(6);
    if (column == kName)
      return std::string(wide ? 40 : 32 * random.Below(2), "am\xe9"[random.Below(3)]);
    constexpr std::array<int64_t, 2> kExtremes{std::numeric_limits<int32_t>::min(),
                                               std::numeric_limits<int32_t>::max()};
    if (wide || random.OneIn(6)) return kExtremes[random.Below(2)] * (wide ? 3 : 1);
    return static_cast<int64_t>(random.Below(9)) - 4;
  }

  void WriteSome(People& people, View& view, size_t most) {
    std::vector<PersonRecord> records(1 + random.Below(most));
    for (PersonRecord& record : records) {
      record = {{RandomCell(kAge, true), RandomCell(kId, true), RandomCell(kName, true)},
                random.OneIn(3),
                !random.OneIn(6)};
    }
    people.Write(view, records);
  }

  std::vector<size_t> RandomKey() {
    const std::array<std::vector<size_t>, 4> keys{{{kId}, {kAge}, {kName, kAge}, {kName}}};
    return keys[random.Below(keys.size())];
  }

  // An answer is rows of the view, in key order, each once.
  static std::vector<Cells> Checked(const Relation& answer, const View& view) {
    std::vector<Cells> rows = People::LiveRows(answer);
    for (size_t i = 0; i < rows.size(); ++i) {
      const auto stored = view.rows.find(std::get<int64_t>(rows[i][kId]));
      EXPECT_TRUE(stored != view.rows.end() && stored->second == rows[i]);
      EXPECT_TRUE(i == 0 || rows[i - 1][kId] < rows[i][kId]);
    }
    return rows;
  }

  void CheckProbe(People& people, const View& view) {
    std::vector<size_t> key = RandomKey();
    if (random.OneIn(2)) std::reverse(key.begin(), key.end());
    std::vector<Cells> keys(random.OneIn(2) ? 1 : random.Below(random.OneIn(5) ? 80 : 6));
    std::vector<Type> types;
    for (const size_t column : key) {
      types.push_back(column == kName ? kText : kBigint);
      for (Cells& cells : keys) cells.push_back(RandomCell(column, false));
    }
    const Wanted wanted = random.OneIn(2) ? Wanted::kAny : Wanted::kAll;
    const Relation answer =
        people.Find(view, KeyProbe{key, people.Encode(keys, types), wanted, paths});
    if (keys.size() <= 64 && (wanted == Wanted::kAny || key.front() == kId)) {
      EXPECT_EQ(answer.slots(), keys.size());
    }
    const std::vector<Cells> rows = Checked(answer, view);
    for (const Cells& cells : keys) {
      const auto matches = [&](const Cells& row) {
        return !HasNull(cells) && At(row, key) == cells;
      };
      const auto stored = std::count_if(view.rows.begin(), view.rows.end(),
                                        [&](const auto& entry) { return matches(entry.second); });
      const auto found = std::count_if(rows.begin(), rows.end(), matches);
      EXPECT_GE(found, wanted == Wanted::kAny ? std::min<int64_t>(stored, 1) : stored);
    }
  }

  void CheckRange(People& people, const View& view) {
    RangeShape shape{paths.continuous ? std::vector{kId} : RandomKey()};
    shape.equalities = random.Below(shape.key.size() + 1);
    shape.descending = random.OneIn(2);
    std::vector<size_t> compared(shape.key.begin(),
                                 shape.key.begin() + static_cast<int>(shape.equalities));
    for (RangeEnd* end : {&shape.lower, &shape.upper}) {
      if (shape.equalities < shape.key.size()) *end = static_cast<RangeEnd>(random.Below(3));
      if (*end != RangeEnd::kOpen) compared.push_back(shape.key[shape.equalities]);
    }
    Cells values;
    std::vector<Type> types;
    for (const size_t column : compared) {
      values.push_back(RandomCell(column, false));
      types.push_back(column == kName ? kText : kBigint);
    }
    const auto limit = random.OneIn(3) ? std::nullopt : std::optional(random.Below(12));

    std::vector<Cells> expected;
    for (const auto& [id, row] : view.rows) {
      if (IsInRange(row, shape, values)) expected.push_back(row);
    }
    std::stable_sort(expected.begin(), expected.end(), [&](const Cells& a, const Cells& b) {
      return At(a, shape.key) < At(b, shape.key);
    });
    if (shape.descending) std::reverse(expected.begin(), expected.end());
    expected.resize(std::min(expected.size(), limit.value_or(expected.size())));
    const std::vector<Cells> rows = Checked(
        people.Find(view, KeyRange{shape, people.Encode({values}, types), limit, paths}), view);
    for (const Cells& row : expected) EXPECT_EQ(std::count(rows.begin(), rows.end(), row), 1);
  }

  // Gives the share of the searches that used an index.
  double CompareWithModel(Storage storage) {
    People people(GetParam(), storage);
    std::deque<View> views;
    std::function<void()> late = [] {};
    double indexed = 0;
    const size_t rounds = Trials(160);
    for (size_t round = 0; round < rounds && !HasFailure(); ++round) {
      WriteSome(people, people.latest, round % 40 == 0 ? 200 : 8);
      // The indexes may hear of a commit late, and even after the next one.
      std::function<void()> next = people.CommitLater(people.latest, round % 7 == 6);
      if (round % 7 == 6 || random.OneIn(2)) next();
      std::exchange(late, next)();
      views.push_back(people.latest);
      if (views.size() > 4) views.pop_front();

      View view = views[random.Below(views.size())];
      if (random.OneIn(2)) WriteSome(people, view, 20);
      for (size_t i = 0; i < 2; ++i) {
        indexed += people.UsesIndex([&] { CheckProbe(people, view); }) ? 1 : 0;
        indexed += people.UsesIndex([&] { CheckRange(people, view); }) ? 1 : 0;
      }
    }
    return indexed / static_cast<double>(4 * rounds);
  }

  Seeded random{5};
  Paths paths;
};

TEST_P(FindTest, IndexesAnswerForOldAndNewSnapshotsAndOwnWrites) {
  paths = kOnlyIndex;
  EXPECT_GT(CompareWithModel(Storage::kIndexed), 0.5);
}

TEST_P(FindTest, ALinearTableAnswersWithoutAnIndex) {
  EXPECT_EQ(CompareWithModel(Storage::kLinear), 0);
}

TEST_P(FindTest, AContinuousSelectAnswersForOldAndNewSnapshotsAndOwnWrites) {
  paths = kOnlyContinuous;
  EXPECT_EQ(CompareWithModel(Storage::kLinear), 0);
}

TACIT_ON_EVERY_SETUP(FindTest);

class UpkeepTest : public testing::Test {
 protected:
  static constexpr size_t kManyRows = 60'000;

  static MachineSetup Roomy() { return {SupportedIsas().back(), false}; }

  static bool FindsByIndex(People& people, int64_t id) {
    return people.UsesIndex([&] {
      const std::vector<Cells> expected{people.latest.rows.at(id)};
      EXPECT_EQ(People::LiveRows(people.Find(people.latest, people.ById(id))), expected);
    });
  }

  static size_t ScansBeforeIndex(People& people) {
    size_t scans = 0;
    while (scans < 5000 && !FindsByIndex(people, 10)) ++scans;
    return scans;
  }
};

class SlowUpkeepTest : public UpkeepTest {
 protected:
  void SetUp() override {
    if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "It needs large tables, and decides by public facts";
  }
};

TEST_F(SlowUpkeepTest, AKeyEarnsItsIndexByUseAndABulkWriteTakesItAway) {
  People people(Roomy(), Storage::kAuto);
  people.Load(kManyRows);
  const size_t scans = ScansBeforeIndex(people);
  EXPECT_GT(scans, 20);
  EXPECT_LT(scans, 5000);
  people.Write(people.latest, {{{1, 11, "new"}}});
  people.Commit(people.latest, true);
  EXPECT_TRUE(FindsByIndex(people, 11));

  people.Load(kManyRows);
  EXPECT_EQ(people.indexes.TreesOf(kFirstTableId), nullptr);
  EXPECT_GT(ScansBeforeIndex(people), 20);
}

TEST_F(SlowUpkeepTest, ASmallTableAndBulkProbesNeverEarnAnIndex) {
  People people(Roomy(), Storage::kAuto);
  people.Load(100);
  EXPECT_EQ(ScansBeforeIndex(people), 5000);
  people.Load(kManyRows);
  const KeyProbe bulk{{kId}, people.Encode(std::vector<Cells>(5000, {int64_t{2}}), {kBigint})};
  for (size_t i = 0; i < 500; ++i) people.Find(people.latest, bulk);
  EXPECT_EQ(people.indexes.TreesOf(kFirstTableId), nullptr);
}

TEST_F(SlowUpkeepTest, AnIndexedTableKeepsAnIndexAsItGrowsAndWidens) {
  People people(Roomy(), Storage::kIndexed);
  for (int64_t id = 0; id < 400; ++id) {
    people.Write(people.latest, {{{id, id, std::string(id, 'x')}}});
    people.Commit(people.latest);
    ASSERT_TRUE(FindsByIndex(people, id / 2));
  }
}

TEST_F(SlowUpkeepTest, ScansAnswerDuringABuildWhichThenCatchesUp) {
  People people(Roomy(), Storage::kIndexed, 1);
  std::mutex busy;
  std::unique_lock hold(busy);
  people.workers.RunInBackground([&] { const std::lock_guard wait(busy); });
  people.Load(kManyRows);
  for (int64_t id = 1; id < 20; id += 2) {
    people.Write(people.latest, {{{id, id, "late"}}});
    people.Commit(people.latest, id == 9);
    EXPECT_FALSE(FindsByIndex(people, id));
  }
  std::atomic<bool> built{false};
  people.workers.RunInBackground([&] { built = true; });
  hold.unlock();
  while (!built) std::this_thread::yield();
  for (int64_t id = 0; id < 20; ++id) EXPECT_TRUE(FindsByIndex(people, id));
}

TEST_F(SlowUpkeepTest, ASnapshotOlderThanTheUndoRingIsScanned) {
  People people(Roomy(), Storage::kIndexed);
  people.Load(24'000);
  const View old = people.latest;
  const auto reads_old_row_by_index = [&] {
    return people.UsesIndex([&] {
      EXPECT_EQ(People::LiveRows(people.Find(old, people.ById(4))).at(0), old.rows.at(4));
    });
  };
  people.latest.table.indexes.clear();
  for (size_t i = 0; i < 17; ++i) {
    EXPECT_TRUE(reads_old_row_by_index());
    people.Write(people.latest, std::vector<PersonRecord>(250, {{1, 4, "changed"}}));
    people.Commit(people.latest);
  }
  EXPECT_FALSE(reads_old_row_by_index());
}

TEST_F(SlowUpkeepTest, AnIndexWhoseSpilledPagesAreChangedIsDiscardedAndNeverTouchedAgain) {
  People people({SupportedIsas().back(), true}, Storage::kIndexed);
  people.Load(15'000);
  const std::shared_ptr<TableTrees> trees = people.indexes.TreesOf(kFirstTableId);
  EXPECT_TRUE(FindsByIndex(people, 10));
  for (auto& [id, bytes] : people.host.files) std::fill(bytes.begin(), bytes.end(), 0);
  for (int64_t id = 0; id < 200 && !trees->broken(); id += 2) {
    try {
      FindsByIndex(people, id);
    } catch (const Error& error) {
      // This table's base has no file, so the scan can meet the damage too.
      EXPECT_STREQ(error.state(), sqlstate::kDataCorrupted);
    }
  }
  EXPECT_TRUE(trees->broken());
  EXPECT_NE(people.indexes.TreesOf(kFirstTableId), trees);
}

TEST_F(SlowUpkeepTest, ACanceledBuildLeavesTheOldTreesAnswering) {
  People people(Roomy(), Storage::kIndexed);
  people.Load(1000);
  const std::shared_ptr<TableTrees> old = people.indexes.TreesOf(kFirstTableId);
  people.latest.table.indexes.emplace_back().columns = {kAge, kName};
  const std::function<void()> tell_indexes = people.CommitLater(people.latest);
  people.canceled = true;
  tell_indexes();
  people.canceled = false;
  people.Commit(people.latest);
  EXPECT_EQ(people.indexes.TreesOf(kFirstTableId), old);
  EXPECT_TRUE(FindsByIndex(people, 10));
}

TEST_F(UpkeepTest, TheRowsOfALimitedRangeAreNotCounted) {
  People people(Roomy(), Storage::kIndexed);
  people.Load(1000);
  for (const auto limit : {std::optional<uint64_t>(100), std::optional<uint64_t>()}) {
    const Relation rows =
        people.Find(people.latest, {{{kId}}, people.Encode({{}}, {}), limit, kOnlyIndex});
    Context context(people.machine);
    Select(context, rows);
    EXPECT_EQ(context.revealed().empty(), limit.has_value());
  }
}

TEST_F(UpkeepTest, AllTheRowsOfSeveralKeysComeFromTheIndex) {
  People people(Roomy(), Storage::kIndexed);
  people.Load(900);
  const Relation ages =
      people.Encode({{int64_t{7}}, {int64_t{500}}, {kNull}, {int64_t{3}}}, {kBigint});
  const Relation found =
      people.Find(people.latest, KeyProbe{{kAge}, ages, Wanted::kAll, kOnlyIndex});
  std::vector<Cells> expected;
  for (const auto& [id, row] : people.latest.rows) {
    if (id / 2 % 90 == 3 || id / 2 % 90 == 7) expected.push_back(row);
  }
  EXPECT_EQ(People::LiveRows(found), expected);
  EXPECT_EQ(found.slots(), kMinRevealedSize);
}

TEST_F(UpkeepTest, AKeyThatIsUniqueOnlyForItsReaderFindsTheRowThatIsLeft) {
  People people(Roomy(), Storage::kIndexed);
  people.Write(people.latest, {{{7, 1, "gone"}}, {{7, 2, "left"}}, {{8, 3, "other"}}});
  people.Commit(people.latest, true);
  View own = people.latest;
  people.Write(own, {{own.rows.at(1), true}});
  own.table.indexes[0].unique = true;
  const KeyProbe probe{{kAge}, people.Encode({{int64_t{7}}}, {kBigint}), Wanted::kAll, kOnlyIndex};
  EXPECT_EQ(People::LiveRows(people.Find(own, probe)), std::vector<Cells>{own.rows.at(2)});
}

TEST_F(UpkeepTest, ATableThatBecomesLinearLosesItsTrees) {
  People people(Roomy(), Storage::kIndexed);
  EXPECT_NE(people.indexes.TreesOf(kFirstTableId), nullptr);
  people.latest.table.options.storage = Storage::kLinear;
  people.Commit(people.latest);
  EXPECT_EQ(people.indexes.TreesOf(kFirstTableId), nullptr);
}

TEST_F(UpkeepTest, AHitAndAMissLookTheSameToTheHost) {
  People people(Roomy(), Storage::kIndexed);
  people.Load(1000);
  const auto seen = [&](int64_t id) {
    people.host.trace.clear();
    const Relation rows = people.Find(people.latest, people.ById(id));
    return std::pair(people.host.trace, rows.slots());
  };
  EXPECT_FALSE(seen(10).first.empty());
  for (const int64_t miss : {-1, 11, 5000}) EXPECT_EQ(seen(miss), seen(10));
}

}  // namespace
}  // namespace tacit
