// Operators on one another's results, whose dead rows, slack, pages and order are unlike those of
// any table that a test makes.

#include <functional>

#include "operators/aggregate.h"
#include "operators/compact.h"
#include "operators/join.h"
#include "operators/select.h"
#include "operators/sort.h"
#include "operators/tables.h"
#include "operators/union.h"

namespace tacit {
namespace {

// Takes two relations of (number, text, number), and gives another.
using Link = std::function<Relation(const Relation&, const Relation&)>;

class Chains : public OperatorTest {
 protected:
  static Shapes ShapesOf(bool nullable, size_t variety) {
    return {{kInteger, nullable, variety}, {kText, nullable, 5}, {kInteger, nullable, variety}};
  }

  size_t Number() { return 2 * random.Below(2); }

  SortKey KeyOn(size_t column) { return {column, random.OneIn(3), random.OneIn(3)}; }

  // Over all columns, so that a LIMIT has one answer.
  std::vector<SortKey> TotalOrder() {
    const size_t first = random.Below(3);
    return {KeyOn(first), KeyOn((first + 1) % 3), KeyOn((first + 2) % 3)};
  }

  Link Limiting(size_t rows) {
    return [this, order = TotalOrder(), offset = random.Below(2) * random.Below(rows),
            count = random.Below(rows)](const Relation& a, const Relation& /*b*/) {
      return Limit(context, Sort(context, a, order), offset, count);
    };
  }

  Link Aggregating() {
    const AggregateSpec spec{{Number(), 1},
                             {{AggregateFunction::kCount, 0, random.OneIn(2), kBigint},
                              {AggregateFunction::kCount, 2, random.OneIn(2), kBigint},
                              {AggregateFunction::kMin, Number(), false, kInteger}},
                             random.OneIn(2) ? Grouping::kFew : Grouping::kSort};
    return [this, spec](const Relation& a, const Relation& /*b*/) {
      const Relation groups = Aggregate(context, a, spec);
      groups_ = Sorted(LiveRows(groups));
      return SelectColumns(groups, {0, 1, 4});
    };
  }

  Link Joining() {
    const auto kind = static_cast<JoinKind>(random.Below(5));
    JoinSpec spec{kind, {{Number(), Number()}}, {Number()}, std::nullopt};
    if (random.OneIn(2)) spec.keys.push_back({1, 1, random.OneIn(2)});
    spec.method = random.OneIn(2) ? LookupMethod::kMerge : LookupMethod::kCheapest;
    return [this, spec](const Relation& a, const Relation& b) {
      const Relation joined = Join(context, a, b, DenseRelation(pool, 1, {}), spec);
      return SelectColumns(joined, {0, 1, joined.columns.size() - 1});
    };
  }

  Link AnyLink(size_t rows) {
    const size_t choice = random.Below(8);
    if (choice == 0) return Limiting(rows);
    if (choice <= 2) return Aggregating();
    if (choice <= 5) return Joining();
    if (choice == 6) {
      return [this](const Relation& a, const Relation& /*b*/) { return Select(context, a); };
    }
    return [this, key = KeyOn(random.Below(3))](const Relation& a, const Relation& b) {
      return MergeUnion(context, a, b, {key});
    };
  }

  // Each link must answer as it does for fresh copies of its inputs' live rows.
  void CheckChain(size_t rows) {
    std::vector<Relation> made;
    for (const bool nullable : {false, true}) {
      const Shapes shapes = ShapesOf(nullable, 3 + rows);
      made.push_back(Secret(shapes, RandomTable(random, shapes, random.Below(rows)), TotalOrder()));
    }
    for (size_t step = 0; step < 8; ++step) {
      const Relation a = made[random.OneIn(3) ? random.Below(made.size()) : made.size() - 1];
      const Relation b = made[random.Below(made.size())];
      const Link link = AnyLink(rows);
      const Rows expected = Sorted(LiveRows(link(Fresh(a), Fresh(b))));
      const Rows expected_groups = groups_;
      const Relation result = link(a, b);
      ASSERT_TRUE(Sorted(LiveRows(result)) == expected && groups_ == expected_groups);
      made.push_back(result.slots() > 2 * rows ? Limiting(rows)(result, result) : result);
    }
    EXPECT_EQ(Unmarked(context.faults().secret_bits()), 0U);
  }

 private:
  Relation Fresh(const Relation& rows) { return Secret(ShapesOf(true, 0), LiveRows(rows)); }

  Rows groups_;  // The last aggregate's whole result, of which a link passes on only a part.
};
TACIT_ON_EVERY_SETUP(Chains);

TEST_P(Chains, AnswerAsIfEachInputWereFresh) {
  for (size_t trial = 0; trial < Trials(30); ++trial) {
    for (const size_t rows : {3, 60, 300}) ASSERT_NO_FATAL_FAILURE(CheckChain(rows)) << trial;
  }
}

}  // namespace
}  // namespace tacit
