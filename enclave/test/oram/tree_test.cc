#include "oram/tree.h"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>

#include "support/seeded.h"

namespace tacit {
namespace {

constexpr size_t kKeyWords = 2;
// Three rows to a leaf and three links to a node, so that a small tree is deep.
constexpr size_t kSmallNodeWords = 16;

using Row = std::vector<Word>;
using Model = std::map<uint64_t, Word>;

SecretBool Secret(bool value) {
  uint64_t bits = value ? 1 : 0;
  MarkSecret(&bits, sizeof bits);
  return SecretBool::Nonzero(bits);
}

SecretCount Secret(size_t value) {
  MarkSecret(&value, sizeof value);
  return SecretCount(value);
}

bool Plain(SecretBool value) { return Unmarked(value.mask()) != 0; }
size_t Plain(SecretCount value) { return Unmarked(value.secret_bits()); }

// Keeps the leaves that it is shown.
class Witness : public MemoryHost {
 public:
  void Observe(Reason /*reason*/, int /*step*/, uint64_t value) override {
    leaves.push_back(value);
  }

  std::vector<uint64_t> leaves;
};

// A tree of plain keys and values.
class PlainTree {
 public:
  struct Sizes {
    size_t most_rows;
    size_t node_words = kSmallNodeWords;
    size_t row_words = kKeyWords + 1;
    size_t root_nodes = 16;
    bool has_dead_slots = true;
  };

  // Slots past the model's rows are dead.
  PlainTree(const Machine& machine, const Model& model, Sizes sizes, size_t stash = kStashBlocks)
      : row_words_(sizes.row_words),
        tree_(machine,
              {sizes.most_rows, kKeyWords, sizes.row_words, sizes.node_words, sizes.root_nodes},
              sizes.has_dead_slots ? (model.size() + sizes.most_rows) / 2 : model.size(),
              SourceOf(model), {stash, &witness}) {}

  ObliviousTree* operator->() { return &tree_; }

  // With no value it erases. Gives the old value.
  std::optional<Word> Change(uint64_t key, std::optional<Word> value, bool live = true) {
    Row old(row_words_);
    const SecretBool found =
        tree_.Change(RowOf(key, value.value_or(0)).data(), Secret(live && value),
                     Secret(live && !value), old.data());
    return Plain(found) ? std::optional(Decode(old.data()).second) : std::nullopt;
  }

  std::optional<Word> Replace(uint64_t key, Word value, bool live = true) {
    Row old(row_words_);
    const SecretBool found = tree_.Replace(RowOf(key, value).data(), Secret(live), old.data());
    return Plain(found) ? std::optional(Decode(old.data()).second) : std::nullopt;
  }

  std::pair<size_t, Model::value_type> Seek(uint64_t key, bool after = false) {
    Row row(row_words_);
    const SecretCount rank =
        tree_.Seek({RowOf(key, 0).data(), kKeyWords, Secret(after)}, row.data());
    return {Plain(rank), Decode(row.data())};
  }

  std::vector<Model::value_type> Run(size_t skip, size_t rows) {
    std::vector<Model::value_type> found;
    size_t slots = 0;
    tree_.ReadRun(Secret(skip), rows, [&](const Word* row, SecretBool exists) {
      ++slots;
      if (Plain(exists)) found.push_back(Decode(row));
    });
    EXPECT_EQ(slots, tree_.SlotsFor(rows));
    return found;
  }

  std::pair<size_t, std::vector<Model::value_type>> RunFrom(uint64_t key, bool after, size_t rows) {
    std::vector<Model::value_type> found;
    const SecretCount rank = tree_.ReadRun({RowOf(key, 0).data(), kKeyWords, Secret(after)}, rows,
                                           [&](const Word* row, SecretBool exists) {
                                             if (Plain(exists)) found.push_back(Decode(row));
                                           });
    return {Plain(rank), found};
  }

  Witness witness;

 private:
  Row RowOf(uint64_t key, Word value) const {
    Row row(row_words_, value);
    row[0] = static_cast<Word>(key >> 32);
    row[1] = static_cast<Word>(key);
    MarkSecret(row.data(), row.size() * sizeof(Word));
    return row;
  }

  Model::value_type Decode(const Word* secret) const {
    Row row(secret, secret + row_words_);
    MarkPublic(row.data(), row.size() * sizeof(Word));
    EXPECT_EQ(std::count(row.begin() + kKeyWords, row.end(), row.back()), row_words_ - kKeyWords);
    return {uint64_t{row[0]} << 32 | row[1], row.back()};
  }

  ObliviousTree::RowSource SourceOf(const Model& model) const {
    return [this, next = model.begin(), end = model.end()](Word* into) mutable {
      const bool exists = next != end;
      const Row row = exists ? RowOf(next->first, next->second) : RowOf(7, 7);
      std::copy(row.begin(), row.end(), into);
      if (exists) ++next;
      return Secret(exists);
    };
  }

  const size_t row_words_;
  ObliviousTree tree_;
};

// Both of its words count, and the first and last numbers are the extreme keys.
uint64_t KeyNumber(size_t number, size_t count) {
  return number + 1 == count ? ~uint64_t{0} : (number / 3 << 32) + number % 3 * 0x7fffffff;
}

Model EvenKeys(size_t rows) {
  Model model;
  for (size_t i = 0; i < rows; ++i) model[2 * i] = static_cast<Word>(i);
  return model;
}

class TreeTest : public MachineTest {
 protected:
  void ExpectSeekAgrees(PlainTree& tree, const Model& model, uint64_t key) {
    const bool after = random.OneIn(2);
    const auto expected = after ? model.upper_bound(key) : model.lower_bound(key);
    const size_t rows = 1 + random.Below(12);
    const size_t before = std::distance(model.begin(), expected);
    const auto end = std::next(expected, static_cast<int>(std::min(rows, model.size() - before)));
    EXPECT_EQ(tree.RunFrom(key, after, rows), std::pair(before, std::vector(expected, end)));
    const auto [rank, row] = tree.Seek(key, after);
    EXPECT_EQ(rank, std::distance(model.begin(), expected));
    EXPECT_TRUE(expected == model.end() || row == *expected);
  }

  void ExpectReplaceAgrees(PlainTree& tree, Model& model, uint64_t key) {
    const bool live = !random.OneIn(4);
    const Word value = random.AnyWord();
    const auto old = model.find(key);
    EXPECT_EQ(tree.Replace(key, value, live),
              old == model.end() ? std::nullopt : std::optional(old->second));
    if (live && old != model.end()) old->second = value;
  }

  static void ExpectRunAgrees(PlainTree& tree, const Model& model, size_t skip, size_t rows) {
    const auto at = [&](size_t rank) {
      return std::next(model.begin(), static_cast<int>(std::min(rank, model.size())));
    };
    EXPECT_EQ(tree.Run(skip, rows), std::vector<Model::value_type>(at(skip), at(skip + rows)));
  }

  // It fills the tree, empties it and fills it again, so that every kind of split and merge occurs.
  void CompareWithMap(PlainTree::Sizes sizes, size_t steps) {
    const size_t keys = sizes.most_rows;
    Model model;
    for (size_t i = random.Below(keys); i > 0; --i) model[KeyNumber(random.Below(keys), keys)] = 1;
    PlainTree tree(machine, model, sizes);
    for (size_t step = 0; step < steps && !HasFailure(); ++step) {
      const bool fills = step * 3 / steps != 1;
      const uint64_t key = KeyNumber(random.OneIn(2) ? step % keys : random.Below(keys), keys);
      const bool stores = fills != (step % 100 < 30 && random.OneIn(3));
      const bool live = !random.OneIn(20);
      const Word value = random.AnyWord();
      const auto old = model.find(key);
      EXPECT_EQ(tree.Change(key, stores ? std::optional(value) : std::nullopt, live),
                old == model.end() ? std::nullopt : std::optional(old->second));
      if (live && stores) model[key] = value;
      if (live && !stores) model.erase(key);
      ExpectReplaceAgrees(tree, model, KeyNumber(random.Below(keys), keys));
      ExpectSeekAgrees(tree, model, KeyNumber(random.Below(keys), keys));
      if (step % 8 == 0) ExpectRunAgrees(tree, model, random.Below(keys), random.Below(30));
    }
    ExpectRunAgrees(tree, model, 0, keys);
    EXPECT_EQ(Plain(tree->CountRows()), model.size());
    EXPECT_FALSE(Plain(tree->overflowed()));
  }

  Seeded random{11};
};

TEST_P(TreeTest, AgreesWithAnOrderedMap) {
  for (const size_t rows : {1, 2, 7, 60, 300}) CompareWithMap({rows}, Trials(12 * rows + 50));
}

TEST_P(TreeTest, AgreesWithAnOrderedMapInFullSizedNodes) {
  CompareWithMap({Trials(9000), 160, 18}, Trials(600));
}

TEST_P(TreeTest, AgreesWithAnOrderedMapUnderARootOfManyVectors) {
  CompareWithMap({Trials(600), kSmallNodeWords, kKeyWords + 1, 144}, Trials(4000));
}

TEST_P(TreeTest, AgreesWithAnOrderedMapWhenANodeIsWiderThanAPage) {
  CompareWithMap({20, 256, 3000}, Trials(45));
}

TEST_P(TreeTest, EmptiesFromEitherEndAndFillsAgain) {
  const size_t rows = Trials(200);
  for (const bool from_the_end : {false, true}) {
    PlainTree tree(machine, EvenKeys(rows), {rows});
    const auto key = [&](size_t i) { return 2 * (from_the_end ? rows - 1 - i : i); };
    for (size_t i = 0; i < rows; ++i) ASSERT_EQ(tree.Change(key(i), std::nullopt), key(i) / 2);
    EXPECT_TRUE(tree.Run(0, rows).empty());
    for (size_t i = 0; i < rows; ++i) ASSERT_EQ(tree.Change(key(i), key(i) / 2), std::nullopt);
    ExpectRunAgrees(tree, EvenKeys(rows), 0, rows);
  }
}

// The root is searched only as far as its links can have come, and here they come that far.
TEST_P(TreeTest, FindsItsLastRowWhenEveryChangeSplitsEveryLevel) {
  constexpr size_t kLinks = 16;
  constexpr size_t kRowsUnderLink = 81;
  Model model = EvenKeys(kLinks * kRowsUnderLink);
  PlainTree tree(machine, model, {2000, kSmallNodeWords, kKeyWords + 1, 48, false});
  ASSERT_EQ(tree->shape().levels.size(), 4);
  for (size_t link = 0; link < kLinks; ++link) {
    const uint64_t key = 2 * link * kRowsUnderLink + 1;
    model[key] = 0;
    tree.Change(key, 0);
    ExpectSeekAgrees(tree, model, model.rbegin()->first - 1);
  }
  ExpectRunAgrees(tree, model, model.size() - 20, 20);
}

TEST_P(TreeTest, WorksBeyondTheMemoryBudget) {
  const size_t rows = RUNNING_ON_VALGRIND ? 800 : 5000;
  PlainTree tree(machine, EvenKeys(rows), {rows, 256, RUNNING_ON_VALGRIND ? 1000U : 200U});
  for (size_t i = 0; i < Trials(100); ++i) {
    const size_t number = random.Below(rows);
    ASSERT_EQ(tree.Change(2 * number, number), number);
  }
  EXPECT_EQ(!host.files.empty(), GetParam().spills);
}

TEST_P(TreeTest, HitsMissesSplitsAndMergesMakeTheSameAccesses) {
  constexpr size_t kRows = 81;
  PlainTree tree(machine, EvenKeys(kRows), {2 * kRows});
  const auto accesses = [&](const std::function<void()>& call) {
    tree.witness.leaves.clear();
    call();
    return tree.witness.leaves.size();
  };
  const size_t levels = tree->shape().levels.size();
  ASSERT_GT(levels, 1);
  for (const uint64_t key : {0, 40, 41, 1000}) EXPECT_EQ(accesses([&] { tree.Seek(key); }), levels);
  for (const uint64_t key : {0, 40, 41, 1000}) {
    EXPECT_EQ(accesses([&] { tree.Replace(key, 1, key != 0); }), levels);
  }
  // The tree was built full, so the first of these splits a node at each level, and the next none.
  for (const uint64_t key : {41, 39, 40, 1000}) {
    EXPECT_EQ(accesses([&] { tree.Change(key, 1); }), 2 * levels);
  }
  for (uint64_t key = 30; key < 50; ++key) {
    EXPECT_EQ(accesses([&] { tree.Change(key, std::nullopt, key % 5 != 0); }), 2 * levels);
  }
  EXPECT_EQ(accesses([&] { tree.Run(0, 9); }), accesses([&] { tree.Run(kRows + 50, 9); }));
}

TEST_P(TreeTest, ReportsAStashThatOverflows) {
  if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "It needs many accesses, and takes no other path";
  Oram oram(machine, {4, 1}, {2, nullptr});
  const Word payload = 0;
  // Its one bucket holds three, and its stash two.
  for (size_t blocks = 0; blocks < 5; ++blocks) oram.Put(Secret(true), &payload);
  oram.Put(Secret(false), &payload);
  oram.Settle();
  EXPECT_FALSE(Plain(oram.overflowed()));
  oram.Put(Secret(true), &payload);
  oram.Settle();
  EXPECT_TRUE(Plain(oram.overflowed()));
}

TACIT_ON_EVERY_SETUP(TreeTest);

// Pearson's statistic, for each value and for each pair of neighbours.
bool LooksUniform(const std::vector<uint64_t>& values, size_t range) {
  constexpr size_t kBins = 4;
  std::array<double, kBins> shares{};
  for (size_t value = 0; value < range; ++value) {
    shares[value * kBins / range] += 1.0 / static_cast<double>(range);
  }
  std::array<std::array<double, kBins>, kBins> seen{};
  const size_t pairs = values.size() / 2;
  for (size_t i = 0; i < pairs; ++i) {
    ++seen.at(values[2 * i] * kBins / range).at(values[2 * i + 1] * kBins / range);
  }
  double statistic = 0;
  for (size_t i = 0; i < kBins * kBins; ++i) {
    const double expected = static_cast<double>(pairs) * shares[i / kBins] * shares[i % kBins];
    const double excess = seen[i / kBins][i % kBins] - expected;
    statistic += excess * excess / expected;
  }
  // With 15 degrees of freedom, chance passes this about once in 10^10 runs.
  return statistic < 80;
}

class LeavesTest : public testing::Test, public TestMachine {
 protected:
  static constexpr size_t kRows = 300;
  // So that even the top level has four leaves to choose from.
  static constexpr size_t kMostRows = 2000;
  static constexpr size_t kCalls = 3000;

  LeavesTest() : TestMachine({SupportedIsas().back(), false}) {}

  void SetUp() override {
    if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "It needs many accesses, and takes no other path";
  }

  // A call goes down the levels, with `per_level` accesses at each.
  void ExpectUniform(size_t per_level, const std::function<void(PlainTree&, size_t)>& call) {
    PlainTree tree(machine, EvenKeys(kRows), {kMostRows});
    for (size_t i = 0; i < kCalls; ++i) call(tree, i);
    const std::vector<LevelShape>& levels = tree->shape().levels;
    std::vector<std::vector<uint64_t>> by_level(levels.size());
    ASSERT_EQ(tree.witness.leaves.size(), kCalls * per_level * levels.size());
    for (size_t i = 0; i < tree.witness.leaves.size(); ++i) {
      by_level[levels.size() - 1 - i / per_level % levels.size()].push_back(tree.witness.leaves[i]);
    }
    for (size_t i = 0; i < levels.size(); ++i) {
      EXPECT_TRUE(LooksUniform(by_level[i], levels[i].oram().leaves())) << "level " << i;
    }
  }
};

TEST_F(LeavesTest, AreUniformWhateverIsRead) {
  ExpectUniform(1, [](PlainTree& tree, size_t) { tree.Seek(100); });
  ExpectUniform(1, [](PlainTree& tree, size_t) { tree.Seek(1'000'000); });
  ExpectUniform(1, [](PlainTree& tree, size_t i) { tree.Seek(i % (2 * kRows)); });
}

TEST_F(LeavesTest, AreUniformWhateverIsWritten) {
  ExpectUniform(2, [](PlainTree& tree, size_t) { tree.Change(100, 1); });
  ExpectUniform(2, [](PlainTree& tree, size_t i) { tree.Change(i % (2 * kRows), 1); });
  ExpectUniform(2, [](PlainTree& tree, size_t i) { tree.Change(i, std::nullopt); });
  ExpectUniform(1, [](PlainTree& tree, size_t) { tree.Replace(100, 1); });
}

// The control: a user of the ORAM that keeps a block's first address, and so never moves it.
TEST_F(LeavesTest, AreNotUniformWithoutRemapping) {
  const OramShape shape{4 * kRows, 1};
  for (const bool remaps : {true, false}) {
    Witness witness;
    Oram oram(machine, shape, {kStashBlocks, &witness});
    Word payload = 0;
    std::vector<BlockAddress> addresses(20);
    for (BlockAddress& address : addresses) address = oram.Put(Secret(true), &payload);
    for (size_t i = 0; i < kCalls; ++i) {
      BlockAddress& address = addresses[i % addresses.size()];
      oram.Take(address, &payload);
      const BlockAddress moved = oram.Put(Secret(remaps), &payload);
      if (remaps) address = moved;
    }
    EXPECT_EQ(LooksUniform(witness.leaves, shape.leaves()), remaps);
  }
}

}  // namespace
}  // namespace tacit
