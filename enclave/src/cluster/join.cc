#include "cluster/join.h"

#include "cluster/lookup.h"
#include "cluster/pairs.h"
#include "cluster/shape.h"
#include "cluster/sort.h"
#include "expressions/evaluate.h"
#include "operators/union.h"

namespace tacit::cluster {
namespace {

Shards Finished(Job& job, const Answered& found, const JoinSpec& spec) {
  return Map(job, {found.left, found.answers},
             [=](const Task& task, const std::vector<Relation>& own) {
               return JoinMatched(task.context, own[0], {own[1].live, own[1].columns},
                                  task.parameters, spec);
             });
}

// The residual sees just these of the pairs' columns.
Shards Passing(Job& job, const Shards& pairs, const std::vector<size_t>& own_columns,
               const std::optional<Expr>& residual) {
  if (!residual) return pairs;
  const RowWork test = [=, condition = *residual](const Task& task,
                                                  const std::vector<Relation>& own) {
    return WithLive(own[0], EvaluateCondition(task.context, SelectColumns(own[0], own_columns),
                                              task.parameters, condition));
  };
  return Map(job, {pairs}, test, Effort::kLight);
}

// A semi, anti or mark join of a side, by whether its slot's number is in a column of the pairs.
Shards TestedByNumber(Job& job, const Shards& side, const Shards& pairs, size_t number,
                      JoinKind kind) {
  const size_t own = side.shape.columns.size();
  Answered found = Lookup(job, Numbered(job, side), pairs, {{{own, number}}, {}});
  found.left = ColumnsOf(job, found.left, ColumnRange(0, own));
  return Finished(job, found, {kind, {}, {}, std::nullopt});
}

// The rows of one side that are in no pair, with NULLs for the columns before and after its own.
Shards Alone(Job& job, const Shards& side, const Relation& before, const Relation& after) {
  return Map(job, {side}, [=](const Task& task, const std::vector<Relation>& own) {
    const size_t slots = own[0].slots();
    const Relation start{AllNull(task.context, before.columns, slots), own[0].live, false, {}};
    return WithColumns(WithColumns(start, own[0].columns),
                       AllNull(task.context, after.columns, slots));
  });
}

// Pairs carry their rows' numbers, which then tell which rows are in none.
Shards ByNumberedPairs(Job& job, const Shards& left, const Shards& right, const JoinSpec& spec) {
  const bool full = spec.kind == JoinKind::kFull;
  const size_t left_number = left.shape.columns.size();
  std::vector<size_t> own_columns = ColumnRange(0, left_number);
  for (size_t i = 0; i < spec.carry.size(); ++i) own_columns.push_back(left_number + 1 + i);
  std::vector<size_t> carry = spec.carry;
  if (full) carry.push_back(right.shape.columns.size());
  const Shards all = PairsByKey(job, Numbered(job, left), Numbered(job, right), spec.keys, carry);
  Shards pairs = Passing(job, all, own_columns, spec.residual);
  if (spec.only_tests()) return TestedByNumber(job, left, pairs, left_number, spec.kind);

  pairs = Keep(job, pairs);
  const Shards carried = ColumnsOf(job, right, spec.carry);
  std::vector<Shards> parts{
      ColumnsOf(job, pairs, own_columns),
      Alone(job, TestedByNumber(job, left, pairs, left_number, JoinKind::kAnti), {},
            carried.shape)};
  if (full) {
    const size_t right_number = pairs.shape.columns.size() - 1;
    parts.push_back(Alone(job, TestedByNumber(job, carried, pairs, right_number, JoinKind::kAnti),
                          left.shape, {}));
  }
  return Union(job, parts);
}

}  // namespace

bool CanSpread(const JoinSpec& spec) {
  return spec.is_lookup() || spec.only_tests() || !spec.keys.empty();
}

Shards Join(Job& job, const Shards& left, const Shards& right, const JoinSpec& spec) {
  RequireKeysExist(left.shape, right.shape, spec);
  if (spec.is_lookup()) return Finished(job, Lookup(job, left, right, LookupOf(spec)), spec);
  if (spec.keys.empty()) {
    job.NoteMethod("broadcast");
    return Map(job, {Spread(job, left), Gather(job, right)},
               [=](const Task& task, const std::vector<Relation>& own) {
                 return tacit::Join(task.context, own[0], own[1], task.parameters, spec);
               });
  }
  if (spec.kind != JoinKind::kInner)
    return ByNumberedPairs(job, Keep(job, left), Keep(job, right), spec);
  const Shards pairs = PairsByKey(job, left, right, spec.keys, spec.carry);
  return Passing(job, pairs, ColumnRange(0, pairs.shape.columns.size()), spec.residual);
}

Shards Union(Job& job, const std::vector<Shards>& inputs) {
  std::vector<Relation> shapes;
  size_t slots = 0;
  for (const Shards& input : inputs) {
    shapes.push_back(input.shape);
    slots += input.slots;
  }
  RequireUnionFits(shapes);
  const Relation shape = ShapeOf(job.pool(), tacit::Union(job.Rehearsal().context, shapes));
  return Recut(job, inputs, {0, shape, slots, CutFor(job, shape, slots)});
}

}  // namespace tacit::cluster
