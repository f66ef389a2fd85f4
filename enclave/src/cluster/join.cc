#include "cluster/join.h"

#include "cluster/lookup.h"
#include "cluster/pairs.h"
#include "cluster/product.h"
#include "cluster/shape.h"
#include "cluster/sort.h"
#include "expressions/evaluate.h"
#include "operators/pairs.h"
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

// The residual, which sees just these of the pairs' columns. It is empty for TRUE.
TileFilter FilterOf(const JoinSpec& spec, const std::vector<size_t>& own_columns) {
  if (!spec.residual) return nullptr;
  return [=, condition = *spec.residual](const Task& task, const Relation& pairs) {
    return EvaluateCondition(task.context, SelectColumns(pairs, own_columns), task.parameters,
                             condition);
  };
}

Shards Pairs(Job& job, const Shards& left, const Shards& right, const std::vector<JoinKey>& keys,
             const std::vector<size_t>& carry, const TileFilter& filter) {
  const auto is_listed = [&](Server& server) {
    return IsListedProduct(server.context(), Outline(job, left), Outline(job, right)) ? 1 : 0;
  };
  if (keys.empty() && (filter || job.DecideOne(is_listed) == 0)) {
    return Product(job, left, ColumnsOf(job, right, carry), filter);
  }
  Shards pairs = PairsByKey(job, left, right, keys, carry);
  if (!filter) return pairs;
  const RowWork test = [=](const Task& task, const std::vector<Relation>& own) {
    return WithLive(own[0], filter(task, own[0]));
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
  Shards pairs = Pairs(job, Numbered(job, left), Numbered(job, right), spec.keys, carry,
                       FilterOf(spec, own_columns));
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

Shards ByBroadcast(Job& job, const Shards& left, const Shards& right, const JoinSpec& spec) {
  job.NoteMethod("broadcast");
  return Map(job, {left, Gather(job, right)},
             [=](const Task& task, const std::vector<Relation>& own) {
               return tacit::Join(task.context, own[0], own[1], task.parameters, spec);
             });
}

}  // namespace

Shards Join(Job& job, const Shards& left, const Shards& right, const JoinSpec& spec) {
  RequireKeysExist(left.shape, right.shape, spec);
  if (spec.is_lookup()) return Finished(job, Lookup(job, left, right, LookupOf(spec)), spec);
  const bool tests_product = spec.only_tests() && spec.keys.empty();
  if (tests_product && !left.is_held() && FitsOneTask(job, right.shape, right.slots)) {
    return ByBroadcast(job, left, right, spec);
  }
  const TileFilter filter =
      FilterOf(spec, ColumnRange(0, left.shape.columns.size() + spec.carry.size()));
  if (spec.kind == JoinKind::kInner) return Pairs(job, left, right, spec.keys, spec.carry, filter);
  const Shards kept = Keep(job, left);
  if (!tests_product) return ByNumberedPairs(job, kept, Keep(job, right), spec);
  const Shards found = WithPartners(job, kept, ColumnsOf(job, right, spec.carry), filter);
  return TestedByNumber(job, kept, found, 0, spec.kind);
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
