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

// Sums up the shares of rows that are in order. A group's totals land in the slot before the next
// group's first row, which may be a dead one.
Relation ScanGroups(Context& context, const Relation& rows, const std::vector<size_t>& keys,
                    const Accumulators& accumulators, const std::vector<Foldable>& shares) {
  const SortKeys order = GroupingOrder(rows, keys);
  const Planes spread = SpreadOverDead(context, rows, KeyPlanesOf(context, rows, order));
  const Plane heads = Changes(context, spread);
  Relation tails{rows.columns, And(context, Next(context, heads, kAllOnes), spread.back()), false,
                 order};
  RestoreKeys(spread, order, tails.columns);
  Relation groups = SelectColumns(tails, keys);
  for (Column& column : accumulators.Finish(Scan(context, heads, shares), groups.live)) {
    groups.columns.push_back(std::move(column));
  }
  return groups;
}

// The groups that each chunk has, as far as there is room for them.
struct ChunkGroups {
  Plane group_of_row;
  Relation keys;  // kFewGroups slots for each chunk.
};

ChunkGroups FindChunkGroups(Context& context, const Relation& keys, const SortKeys& order) {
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
                     {keys.columns, found[width], false, {}}};
  RestoreKeys(found, order, groups.keys.columns);
  return groups;
}

// Whether one chunk overflowed would show how the groups are spread, so that is not told apart.
SecretBool HasManyGroups(Context& context, const Relation& rows, const ChunkGroups& groups,
                         const SortKeys& order) {
  const Plane left_out = And(context, Negative(context, groups.group_of_row), rows.live);
  const Plane distinct = FirstOfEachGroup(context, Sort(context, groups.keys, order),
                                          ColumnRange(0, groups.keys.columns.size()));
  return AnyNonzero(context, left_out) |
         (SecretCount(kFewGroups) < CountNonzero(context, distinct));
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

Relation AggregateAll(Context& context, const Relation& rows, const AggregateSpec& spec) {
  const Accumulators accumulators(context, rows, spec.calls, true);
  const Plane dead = Apply(context, WordOp::kXor, rows.live, kAllOnes);
  return TotalOfChunks(context, accumulators, accumulators.OfEachChunk(rows, dead, 1),
                       rows.chunking().chunks());
}

Relation AggregateBySorting(Context& context, const Relation& rows, const AggregateSpec& spec) {
  const Accumulators accumulators(context, rows, spec.calls, false);
  const Relation sorted = Sort(context, rows, GroupingOrder(rows, spec.keys));
  return ScanGroups(context, sorted, spec.keys, accumulators, accumulators.OfEachRow(sorted));
}

std::optional<Relation> AggregateFewGroups(Context& context, const Relation& rows,
                                           const AggregateSpec& spec) {
  const Accumulators accumulators(context, rows, spec.calls, false);
  const Relation keys = SelectColumns(rows, spec.keys);
  const std::vector<size_t> key_columns = ColumnRange(0, spec.keys.size());
  const SortKeys order = GroupingOrder(keys, key_columns);
  const ChunkGroups groups = FindChunkGroups(context, keys, order);
  if (context.Reveal(HasManyGroups(context, rows, groups, order), Reason::kManyGroups)) {
    return std::nullopt;
  }

  // The chunks' shares follow their keys through the sort as columns of no particular type.
  std::vector<Foldable> shares = accumulators.OfEachChunk(rows, groups.group_of_row, kFewGroups);
  Relation partial = groups.keys;
  for (const Foldable& share : shares) partial.columns.push_back({Type{}, share.words, {}});
  partial = Sort(context, partial, order);
  for (size_t i = 0; i < shares.size(); ++i) {
    shares[i].words = partial.columns[key_columns.size() + i].words;
  }
  return CompactTo(context, ScanGroups(context, partial, key_columns, accumulators, shares),
                   kFewGroups);
}

}  // namespace tacit
