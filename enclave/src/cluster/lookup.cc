#include "cluster/lookup.h"

#include "cluster/compact.h"
#include "cluster/moves.h"
#include "cluster/shape.h"
#include "cluster/sort.h"
#include "operators/scrub.h"
#include "operators/union.h"
#include "passes/chunks.h"
#include "passes/masks.h"
#include "passes/scans.h"
#include "passes/splice.h"
#include "storage/layout.h"

namespace tacit::cluster {
namespace {

Relation AnswersOf(const Matches& matches) { return {matches.carried, matches.found, false, {}}; }

Shards ByBroadcast(Job& job, const Shards& left, const Shards& right, const LookupSpec& spec) {
  if (!left.is_held()) job.NoteMethod("broadcast");
  return Map(job, {left, Gather(job, right)},
             [=](const Task& task, const std::vector<Relation>& own) {
               return AnswersOf(tacit::Lookup(task.context, own[0], own[1], spec));
             });
}

// Of the answers from each partition in turn, the one that found the row.
Relation Unite(Context& context, const Relation& answers, size_t parts, bool check_unique) {
  const Portions each = Cut(context, answers, parts);
  Planes all = Joined({each[0].live}, FlattenColumns(each[0].columns));
  for (size_t part = 1; part < parts; ++part) {
    const Planes next = Joined({each[part].live}, FlattenColumns(each[part].columns));
    if (check_unique) {
      context.faults().Raise(AnyNonzero(context, And(context, all[0], next[0])), Fault::kFalseKey);
    }
    for (size_t i = 0; i < all.size(); ++i) all[i] = Or(context, all[i], next[i]);
  }
  size_t plane = 0;
  return {
      AssembleColumns(LayoutOf(answers).columns, [&] { return all[++plane]; }), all[0], false, {}};
}

Shards ByBroadcastOfLeft(Job& job, const Shards& left, const Shards& right,
                         const LookupSpec& spec) {
  job.NoteMethod("broadcast of the left side");
  const Shards each = Summarize(
      job, {right, left}, left.slots, [=](const Task& task, const std::vector<Relation>& own) {
        return Scrub(task.context, AnswersOf(tacit::Lookup(task.context, own[1], own[0], spec)));
      });
  return Map(job, {left, each}, [=](const Task& task, const std::vector<Relation>& own) {
    return Unite(task.context, own[1], right.cut.parts, spec.check_unique);
  });
}

// Both sides as rows of keys, carried columns and a number, which is lower for the right side's.
struct Merging {
  size_t number_column() const { return keys + spec.carry.size(); }

  Plane IsRight(Context& context, const Relation& rows) const {
    const Plane& numbers = rows.columns[number_column()].words.front();
    return And(context, rows.live,
               Apply(context, WordOp::kSignedLess, numbers, static_cast<Word>(right_slots)));
  }

  // The carried columns, whether they were found, and the number, for each left row.
  Relation Propagate(Context& context, const Relation& last_before, const Relation& own) const {
    const Relation rows = Union(context, {last_before, own});
    const Plane is_right = IsRight(context, rows);
    const Plane changes =
        Changes(context, KeyPlanesOf(context, rows, Ascending(ColumnRange(0, keys))).planes);
    if (spec.check_unique) {
      const Plane pairs = And(context, is_right, Previous(context, is_right, 0));
      context.faults().Raise(AnyNonzero(context, AndNot(context, pairs, changes)),
                             Fault::kFalseKey);
    }
    const Relation carried = SelectColumns(rows, ColumnRange(keys, spec.carry.size()));
    const Planes filled = FillForward(context, exact ? Or(context, changes, is_right) : is_right,
                                      Joined({is_right}, FlattenColumns(carried.columns)));
    size_t plane = 0;
    const Relation answers{
        AssembleColumns(LayoutOf(carried).columns, [&] { return filled[++plane]; }),
        AndNot(context, rows.live, is_right),
        false,
        {}};
    return SlotsFrom(context, WithColumns(answers, {IntegerColumn(filled[0]), rows.columns.back()}),
                     1, own.slots());
  }

  LookupSpec spec;
  size_t keys;
  size_t right_slots;
  bool exact;
};

// Every left slot takes part, so that each gets an answer. A dead one has keys of zeros.
Shards BothSides(Job& job, const Shards& left, const Shards& right, const LookupSpec& spec) {
  const RowWork of_right = [=](const Task& task, const std::vector<Relation>& own) {
    return WithColumns(ComparableKeys(task.context, left.shape, own[0], spec.keys)[1],
                       SelectColumns(own[0], spec.carry).columns);
  };
  const RowWork of_left = [=](const Task& task, const std::vector<Relation>& own) {
    PagePool& pool = task.context.pool();
    const size_t slots = own[0].slots();
    const Relation keys = ComparableKeys(task.context, own[0], right.shape, spec.keys)[0];
    return WithColumns(DenseRelation(pool, slots, Scrub(task.context, keys).columns),
                       DeadRows(pool, SelectColumns(right.shape, spec.carry), slots).columns);
  };
  const Shards rights = Map(job, {right}, of_right, Effort::kLight);
  Shards both{0, rights.shape, right.slots + left.slots, {}};
  both.shape.order.clear();
  both.cut = CutFor(job, both.shape, both.slots);
  return Numbered(job, Recut(job, {rights, Map(job, {left}, of_left, Effort::kLight)}, both));
}

Answered ByMerging(Job& job, const Shards& given, const Shards& right, const LookupSpec& spec,
                   bool exact) {
  job.NoteMethod("sort-merge");
  const Shards left = Keep(job, given);
  const Merging merging{spec, spec.keys.size(), right.slots, exact};
  std::vector<size_t> order = ColumnRange(0, merging.keys);
  order.push_back(merging.number_column());
  const Shards sorted =
      Keep(job, SortUnique(job, BothSides(job, left, right, spec), Ascending(order)));
  const Shards lasts =
      Summarize(job, {sorted}, 1, [=](const Task& task, const std::vector<Relation>& own) {
        return LastLive(task.context, WithLive(own[0], merging.IsRight(task.context, own[0])));
      });
  const Shards filled =
      Map(job, {sorted, lasts}, [=](const Task& task, const std::vector<Relation>& own) {
        Context& context = task.context;
        return merging.Propagate(
            context, LastLive(context, SlotsFrom(context, own[1], 0, task.part)), own[0]);
      });

  const size_t carried = spec.carry.size();
  const Shards back =
      ColumnsOf(job, SortUnique(job, filled, {{carried + 1}}), ColumnRange(0, carried + 1));
  const Shards beside = Recut(job, {back}, {0, back.shape, left.slots, left.cut});
  const RowWork answer = [=](const Task& task, const std::vector<Relation>& own) {
    const Plane usable = ComparableKeys(task.context, own[0], right.shape, spec.keys)[0].live;
    return WithLive(SelectColumns(own[1], ColumnRange(0, carried)),
                    And(task.context, usable, own[1].columns.back().words.front()));
  };
  return {left, Map(job, {left, beside}, answer, Effort::kLight)};
}

}  // namespace

Answered Lookup(Job& job, const Shards& left, const Shards& right, const LookupSpec& given) {
  // Only these columns travel.
  const std::vector<size_t> needed = KeysThenCarried(given.keys, given.carry);
  LookupSpec spec = given;
  for (size_t i = 0; i < spec.keys.size(); ++i) spec.keys[i].right = i;
  spec.carry = ColumnRange(spec.keys.size(), given.carry.size());
  const bool is_sliced = job.graph()[right.node].flow == Flow::kSliced;
  const Relation shape = SelectColumns(right.shape, needed);
  const bool fits = FitsOneTask(job, shape, right.slots);
  // The server still has rows that it has only sliced.
  const bool from_server = is_sliced && fits && !left.is_held();
  Shards narrow = ColumnsOf(job, from_server ? Gather(job, right) : right, needed);

  if (left.is_held() && !narrow.is_held() &&
      FitsOneTask(job, shape, left.slots * narrow.cut.parts) &&
      FitsOneTask(job, left.shape, left.slots)) {
    return {left, ByBroadcastOfLeft(job, left, narrow, spec)};
  }
  const Shards spread = narrow.is_held() ? left : Spread(job, left);
  // Two rows are enough to tell none, one and many apart.
  if (spec.keys.empty() && !fits) narrow = Limit(job, narrow, 0, 2);
  if (fits || spec.keys.empty() || (spread.is_held() && narrow.is_held())) {
    return {spread, ByBroadcast(job, spread, narrow, spec)};
  }
  return ByMerging(job, spread, narrow, spec, true);
}

Answered LookupFloor(Job& job, const Shards& left, const Shards& right) {
  return ByMerging(job, left, right, {{{0, 0}}, ColumnRange(1, right.shape.columns.size() - 1)},
                   false);
}

}  // namespace tacit::cluster
