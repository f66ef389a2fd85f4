// Capacities, and writes in padded mode.

#include <map>
#include <random>

#include "transaction/integer_tables.h"

namespace tacit {
namespace {

TableOptions WithCapacity(size_t capacity, Storage storage = Storage::kLinear) {
  return {storage, capacity};
}

class PaddedTables : public IntegerTables {
 public:
  PaddedTables() { padding = Padding(); }

  Word SetOptions(TableId id, const TableOptions& options) {
    Alteration alteration;
    alteration.options = options;
    return Alter(id, alteration);
  }

  size_t Slots(TableId id) { return db->Begin()->table(id).slots(); }

  void Vacuum(TableId id) {
    Commit([&](Context& context, Transaction& own) { own.Vacuum(context, id); });
  }
};

class PaddedTest : public testing::Test, public PaddedTables {};

TEST_F(PaddedTest, ACapacityBoundsTheRowsAndFixesTheSlots) {
  std::mt19937 random(5);
  constexpr size_t kCapacity = 6;
  for (const Storage storage : {Storage::kLinear, Storage::kIndexed}) {
    const TableId id = Create();
    SetOptions(id, WithCapacity(kCapacity, storage));
    std::map<int32_t, Row> model;
    size_t refusals = 0;
    for (size_t step = 0; step < 20 + Trials(200); ++step) {
      const auto key = static_cast<int32_t>(random() % 12);
      if (model.count(key) != 0 || random() % 4 == 0) {
        EXPECT_EQ(Delete(id, key), 0U);
        model.erase(key);
      } else if (model.size() < kCapacity) {
        EXPECT_EQ(Insert(id, {model[key] = {key, 1, kNull}}), 0U);
      } else {
        EXPECT_EQ(Insert(id, {{key}}), Bit(Fault::kCapacity));
        ++refusals;
      }
      if (step % 9 == 0) Vacuum(id);
      if (step % 14 == 0) Restart();
      Rows expected;
      for (const auto& [each, row] : model) expected.push_back(row);
      ASSERT_EQ(Read(id), expected);
      ASSERT_EQ(Slots(id), kCapacity);
    }
    EXPECT_TRUE(refusals > 0 || RUNNING_ON_VALGRIND);
  }
}

TEST_F(PaddedTest, KeysThatRepeatOrAreMissingMakeNoRoom) {
  const TableId id = Create();
  SetOptions(id, WithCapacity(2));
  Insert(id, {{1}, {2}});
  Commit([&](Context& context, Transaction& own) {
    own.Delete(context, id, SelectColumns(RelationOf({{1}, {1}, {9}}), {0}));
  });
  EXPECT_EQ(Insert(id, {{3}, {4}}), Bit(Fault::kCapacity));
  EXPECT_EQ(detail, id);
  EXPECT_EQ(Insert(id, {{3}}), 0U);
  EXPECT_EQ(Update(id, {{2}, {3}}, {{3}, {4}}, 0), 0U);
  EXPECT_EQ(Read(id), (Rows{{3}, {4}}));
}

TEST_F(PaddedTest, ACapacityChangesOnlyToOneThatHoldsTheRows) {
  const TableId id = Create();
  Insert(id, {{1}, {2}, {3}, {4}});
  Delete(id, 2);
  EXPECT_EQ(SetOptions(id, WithCapacity(2)), Bit(Fault::kCapacity));
  EXPECT_EQ(Slots(id), 4U);
  for (const size_t capacity : {size_t{3}, kChunkRows + 1, size_t{3}}) {
    EXPECT_EQ(SetOptions(id, WithCapacity(capacity)), 0U);
    EXPECT_EQ(Slots(id), capacity);
  }
  EXPECT_EQ(Insert(id, {{5}}), Bit(Fault::kCapacity));
  EXPECT_EQ(SetOptions(id, WithCapacity(0)), 0U);
  EXPECT_EQ(Insert(id, {{5}}), 0U);
  EXPECT_EQ(Read(id), (Rows{{1}, {3}, {4}, {5}}));
}

TEST_F(PaddedTest, VacuumNeedsACapacityWhereSizesAreSecret) {
  const TableId id = Create();
  EXPECT_EQ(StateOf([&] { Vacuum(id); }), "55000");
  padding.reset();
  SetOptions(id, {Storage::kAuto, 0, Protection::kOblivious, true});
  EXPECT_EQ(StateOf([&] { Vacuum(id); }), "42501");
  SetOptions(id, WithCapacity(100));
  Insert(id, {{1}});
  Vacuum(id);
  EXPECT_TRUE(reveals.empty());
}

TEST_F(PaddedTest, AnEncryptedTableCannotReferToAnObliviousOne) {
  const TableId child = Create({Refers(1, Create(), Action::kNoAction)});
  EXPECT_EQ(StateOf([&] {
              SetOptions(child, {Storage::kAuto, 0, Protection::kEncrypted});
            }),
            "42P16");
}

TEST_F(PaddedTest, AnActionKeepsToTheBoundAndFreesItsRoom) {
  const TableId parent = Create();
  const TableId child = Create({Refers(1, parent, Action::kCascade)}, {{{1}}});
  SetOptions(child, WithCapacity(100, Storage::kIndexed));
  Insert(parent, {{0}, {1}});
  Rows children(100);
  for (int32_t i = 0; i < 100; ++i) children[i] = {i, i < 3 ? 0 : 1};
  Insert(child, children);

  padding = Padding{3};
  EXPECT_EQ(Delete(parent, 1), Bit(Fault::kCascadeBound));
  EXPECT_EQ(detail, child);
  EXPECT_EQ(Delete(parent, 0), 0U);
  EXPECT_EQ(reveals.size() - Revealed(Reason::kStashOverflow).size(), 1U);
  children.resize(3);
  for (Row& row : children) row[1] = 1;
  EXPECT_EQ(Insert(child, children), 0U);
  EXPECT_EQ(Insert(child, {{100}}), Bit(Fault::kCapacity));
}

// A chain of rows that goes back and forth between two tables. It is cut at its start.
std::vector<std::string> TraceOfCutting(int32_t length, Word faults) {
  constexpr int32_t kRows = 20;
  PaddedTables tables;
  const TableId even = tables.Create();
  const TableId odd = tables.Create({Refers(1, even, Action::kCascade)});
  Rows evens(kRows), odds(kRows);
  for (int32_t i = 0; i < kRows; ++i) {
    evens[i] = {i, i > 0 && i < length ? Cell(i - 1) : kNull};
    odds[i] = {i, i};
  }
  tables.Insert(even, evens);
  tables.Insert(odd, odds);
  Alteration back;
  back.foreign_keys = {Refers(1, odd, Action::kCascade)};
  tables.Alter(even, back);

  tables.host.trace.clear();
  EXPECT_EQ(tables.Delete(even, 0), faults);
  std::vector<std::string> trace = tables.host.trace;
  EXPECT_EQ(tables.Read(odd).size(), faults == 0 ? kRows - length : kRows);
  return trace;
}

TEST(PaddedCascadeTest, ACycleTakesTheSameRoundsWhateverItsDepth) {
  EXPECT_EQ(TraceOfCutting(15, Bit(Fault::kCascadeDepth)).size(), 1U);
  if (RUNNING_ON_VALGRIND) return;
  EXPECT_EQ(TraceOfCutting(1, 0), TraceOfCutting(8, 0));
}

TEST_F(PaddedTest, KeysThatWouldTradePlacesForEverAreAFault) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "It ends as a cycle of deletes does";
  const TableId id = Create();
  const Rows rows{{1}, {2}};
  Insert(id, rows);
  Alteration cycle;
  cycle.foreign_keys = {Refers(0, id, Action::kNoAction, 0, Action::kCascade)};
  Alter(id, cycle);
  EXPECT_EQ(Update(id, rows, {{2}, {1}}, 0), Bit(Fault::kCascadeDepth));
}

// What the host sees of rounds of keyed statements on an indexed table.
class IndexedWorld : public MemoryHost {
 public:
  static constexpr size_t kRounds = 200;
  static constexpr size_t kBins = 4;
  using Histogram = std::array<double, kBins>;

  // A round replaces one row, and deletes a key that may not be there.
  IndexedWorld(int32_t rows, const std::function<int32_t(int32_t)>& key_in_round) {
    constexpr int32_t kLoaded = 1000;
    PaddedTables tables;
    tables.db->machine.leaf_witness = this;
    const TableId id = tables.Create();
    tables.SetOptions(id, WithCapacity(size_t{2} * kLoaded, Storage::kIndexed));
    Rows loaded(kLoaded);
    for (int32_t i = 0; i < kLoaded; ++i) loaded[i] = {i};
    tables.Commit([&](Context& context, Transaction& own) {
      const Relation all = tables.RelationOf(loaded);
      std::vector<Word> live(kLoaded);
      std::fill_n(live.begin(), rows, kAllOnes);
      own.Insert(context, id, OnlyWhere(all, tables.SecretPlane(live)), false);
    });
    leaves.clear();
    for (int32_t round = 0; round < static_cast<int32_t>(kRounds); ++round) {
      const int32_t key = key_in_round(round);
      EXPECT_EQ(tables.Delete(id, key), 0U);
      EXPECT_EQ(tables.Insert(id, {{key, round}}), 0U);
    }
    Context afterwards(tables.db->machine);
    tables.db->database.indexes().Settle(afterwards);
    trace = tables.host.trace;
  }

  void Observe(Reason /*reason*/, int /*step*/, uint64_t leaf) override { leaves.push_back(leaf); }

  // Of the leaves at one place in a round, which are all of one ORAM.
  Histogram At(size_t place) const {
    Histogram seen{};
    for (size_t i = place; i < leaves.size(); i += per_round()) ++seen.at(leaves[i] % kBins);
    return seen;
  }

  size_t per_round() const { return leaves.size() / kRounds; }

  std::vector<uint64_t> leaves;
};

// Pearson's statistic for two samples of one size, at each place.
bool LeavesAgree(const IndexedWorld& a, const IndexedWorld& b) {
  for (size_t place = 0; place < a.per_round(); ++place) {
    const IndexedWorld::Histogram x = a.At(place), y = b.At(place);
    double statistic = 0;
    for (size_t bin = 0; bin < x.size(); ++bin) {
      statistic += (x[bin] - y[bin]) * (x[bin] - y[bin]) / std::max(1.0, x[bin] + y[bin]);
    }
    // With 3 degrees of freedom, chance passes this about once in 10^12 times.
    if (statistic > 60) return false;
  }
  return true;
}

TEST(PaddedLeavesTest, HaveOneDistributionWhateverTheRowsAndTheKeys) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "It needs many accesses, and takes no other path";
  IndexedWorld one_hot_key(1000, [](int32_t) { return 7; });
  const IndexedWorld new_keys(3, [](int32_t round) { return 5000 + round * 37 % 200; });
  EXPECT_EQ(one_hot_key.trace, new_keys.trace);
  ASSERT_GT(one_hot_key.per_round(), 0U);
  ASSERT_EQ(one_hot_key.leaves.size(), IndexedWorld::kRounds * one_hot_key.per_round());
  ASSERT_EQ(one_hot_key.leaves.size(), new_keys.leaves.size());
  EXPECT_TRUE(LeavesAgree(one_hot_key, new_keys));

  // The control: an index whose nodes kept their leaves would repeat the hot key's first round.
  std::vector<uint64_t>& leaves = one_hot_key.leaves;
  for (size_t i = 0; i < leaves.size(); ++i) leaves[i] = leaves[i % one_hot_key.per_round()];
  EXPECT_FALSE(LeavesAgree(one_hot_key, new_keys));
}

}  // namespace
}  // namespace tacit
