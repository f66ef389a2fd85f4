#include "operators/grouping.h"

#include "kernels/matching.h"
#include "operators/compact.h"
#include "operators/groups.h"
#include "operators/keys.h"
#include "operators/sort.h"
#include "passes/chunks.h"
#include "passes/masks.h"
#include "passes/splice.h"

namespace tacit {
namespace {

// The shares follow their keys as columns of no particular type.
Relation WithShares(Relation keys, const std::vector<Foldable>& shares) {
  for (const Foldable& share : shares) keys.columns.push_back({Type{}, share.words, {}});
  return keys;
}

// The groups that each chunk has, as far as there is room for them.
struct ChunkGroups {
  Plane group_of_row;
  Relation keys;  // kFewGroups slots for each chunk.
  SortKeys order;
};

ChunkGroups FindChunkGroups(Context& context, const Relation& keys) {
  const SortKeys order = GroupingOrder(keys, ColumnRange(0, keys.columns.size()));
  const Planes key_planes = KeyPlanesOf(context, keys, order).planes;
  const size_t width = key_planes.size();
  const Planes found =
      AllocatePlanes(context.pool(), width + 1, keys.chunking().chunks() * kFewGroups);
  const auto find = [&](ConstTile in, Word* out, size_t chunk) {
    const RowsOfChunk slots(found, chunk * kFewGroups, kFewGroups);
    context.kernels<MatchingKernels>().find_groups({in.planes, width, in.rows}, in.planes[width],
                                                   slots.tile(), out);
  };
  ChunkGroups groups{MapChunks(context, keys.slots(), Joined(key_planes, {keys.live}), find),
                     {keys.columns, found[width], false, {}},
                     order};
  RestoreKeys(found, order, groups.keys.columns);
  return groups;
}

// Whether one chunk overflowed would show how the groups are spread, so that is not told apart.
SecretBool HasManyGroups(Context& context, const Relation& rows, const ChunkGroups& groups) {
  const Plane left_out = And(context, Negative(context, groups.group_of_row), rows.live);
  const Plane distinct = FirstOfEachGroup(context, Sort(context, groups.keys, groups.order),
                                          ColumnRange(0, groups.keys.columns.size()));
  return AnyNonzero(context, left_out) |
         (SecretCount(kFewGroups) < CountNonzero(context, distinct));
}

Relation FoldChunkGroups(Context& context, const Relation& rows, const ChunkGroups& groups,
                         const Accumulators& accumulators) {
  const Relation shares =
      WithShares(groups.keys, accumulators.OfEachChunk(rows, groups.group_of_row, kFewGroups));
  return CompactTo(context, FoldGroups(context, Sort(context, shares, groups.order), accumulators),
                   kFewGroups);
}

}  // namespace

Relation TotalOfChunks(Context& context, const Accumulators& accumulators,
                       const std::vector<Foldable>& shares, size_t chunks) {
  std::vector<Planes> totals = Scan(context, Plane::Filled(context.pool(), chunks, 0), shares);
  for (Planes& total : totals) {
    for (Plane& word : total) {
      word = Plane::Filled(context.pool(), 1, chunks == 0 ? 0 : WordAt(word, chunks - 1));
    }
  }
  Relation result = DenseRelation(context.pool(), 1, {});
  result.columns = accumulators.Finish(totals, result.live);
  return result;
}

Relation SharesOfChunks(Context& context, const Relation& rows, const Accumulators& accumulators) {
  const Plane dead = Apply(context, WordOp::kXor, rows.live, kAllOnes);
  return WithShares(DenseRelation(context.pool(), rows.chunking().chunks(), {}),
                    accumulators.OfEachChunk(rows, dead, 1));
}

Relation SharesOfRows(const Relation& rows, const std::vector<size_t>& keys,
                      const Accumulators& accumulators) {
  return WithShares(SelectColumns(rows, keys), accumulators.OfEachRow(rows));
}

FewGroups SharesOfFewGroups(Context& context, const Relation& rows, const std::vector<size_t>& keys,
                            const Accumulators& accumulators) {
  const ChunkGroups groups = FindChunkGroups(context, SelectColumns(rows, keys));
  return {FoldChunkGroups(context, rows, groups, accumulators),
          HasManyGroups(context, rows, groups)};
}

std::vector<Foldable> FoldsOf(const Relation& shares, const Accumulators& accumulators) {
  const std::vector<Accumulators::Recipe> recipes = accumulators.Recipes();
  std::vector<Foldable> folds;
  folds.reserve(recipes.size());
  size_t column = shares.columns.size() - recipes.size();
  for (const auto& recipe : recipes) folds.push_back({recipe.fold, shares.columns[column++].words});
  return folds;
}

Relation FoldGroups(Context& context, const Relation& shares, const Accumulators& accumulators) {
  const std::vector<Foldable> folds = FoldsOf(shares, accumulators);
  const size_t keys = shares.columns.size() - folds.size();
  const SortKeys order = GroupingOrder(shares, ColumnRange(0, keys));
  const Planes spread = SpreadOverDead(context, shares, KeyPlanesOf(context, shares, order));
  const Plane heads = Changes(context, spread);
  Relation tails{shares.columns, And(context, Next(context, heads, kAllOnes), spread.back()), false,
                 order};
  RestoreKeys(spread, order, tails.columns);
  const std::vector<Planes> totals = Scan(context, heads, folds);
  for (size_t i = 0; i < totals.size(); ++i) tails.columns[keys + i].words = totals[i];
  return tails;
}

Relation FinishGroups(Relation totals, const Accumulators& accumulators) {
  std::vector<Planes> words;
  for (Foldable& fold : FoldsOf(totals, accumulators)) words.push_back(std::move(fold.words));
  totals.columns.resize(totals.columns.size() - words.size());
  return WithColumns(totals, accumulators.Finish(words, totals.live));
}

Relation AggregateAll(Context& context, const Relation& rows, const AggregateSpec& spec) {
  const Accumulators accumulators(context, rows, spec.calls, true);
  const Relation shares = SharesOfChunks(context, rows, accumulators);
  return TotalOfChunks(context, accumulators, FoldsOf(shares, accumulators), shares.slots());
}

Relation AggregateBySorting(Context& context, const Relation& rows, const AggregateSpec& spec) {
  const Accumulators accumulators(context, rows, spec.calls, false);
  const Relation sorted = Sort(context, rows, GroupingOrder(rows, spec.keys));
  return FinishGroups(
      FoldGroups(context, SharesOfRows(sorted, spec.keys, accumulators), accumulators),
      accumulators);
}

std::optional<Relation> AggregateFewGroups(Context& context, const Relation& rows,
                                           const AggregateSpec& spec) {
  const Accumulators accumulators(context, rows, spec.calls, false);
  const ChunkGroups groups = FindChunkGroups(context, SelectColumns(rows, spec.keys));
  if (context.Reveal(HasManyGroups(context, rows, groups), Reason::kManyGroups)) {
    return std::nullopt;
  }
  return FinishGroups(FoldChunkGroups(context, rows, groups, accumulators), accumulators);
}

}  // namespace tacit
