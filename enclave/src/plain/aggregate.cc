#include "plain/aggregate.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "operators/accumulators.h"
#include "passes/masks.h"
#include "plain/gather.h"
#include "plain/key_table.h"
#include "plain/sort.h"

namespace tacit::plain {
namespace {

constexpr int kWordBits = 32;

// A copy of a column in which each value is NULL after its first time in a group.
Column WithoutRepeats(Context& context, const Relation& rows, std::vector<size_t> keys,
                      size_t column) {
  keys.push_back(column);
  const ExposedKeys values(context, rows, DistinctKeys(rows, Ascending(keys)));
  const Plane firsts = MaskOf(context, rows.slots(), KeyTable(context, values).FirstSlots());
  const Plane repeats = Apply(context, WordOp::kXor, firsts, kAllOnes);
  Column once = rows.columns[column];
  once.nulls = once.nullable() ? Or(context, once.nulls, repeats) : repeats;
  return once;
}

// Leaves no call DISTINCT.
void SkipRepeats(Context& context, Relation& rows, AggregateSpec& spec) {
  const Relation own = rows;
  for (AggregateCall& call : spec.calls) {
    const bool counts_repeats =
        call.function == AggregateFunction::kCount || call.function == AggregateFunction::kSum;
    if (!std::exchange(call.distinct, false) || !counts_repeats) continue;
    rows.columns.push_back(WithoutRepeats(context, own, spec.keys, call.column));
    call.column = rows.columns.size() - 1;
  }
}

// Folds shares that have a row for each of the table's.
class Totals {
 public:
  Totals(Context& context, const KeyTable& groups) : context_(context), groups_(groups) {}

  std::vector<Planes> Of(const std::vector<Foldable>& shares) const {
    std::vector<Planes> totals(shares.size());
    context_.ParallelFor(shares.size(), [&](size_t i) {
      if (shares[i].fold == Fold::kSum) totals[i] = Sums(shares[i].words);
    });
    const auto is_sum = [](const Foldable& share) { return share.fold == Fold::kSum; };
    if (!std::all_of(shares.begin(), shares.end(), is_sum)) ScanOthers(shares, totals);
    return totals;
  }

 private:
  // From the last word to the first, each starting from the carries of the one after it.
  Planes Sums(const Planes& words) const {
    Leased<uint64_t> sums(groups_.size(), context_.pool());
    Leased<Word> low(groups_.size(), context_.pool());
    Planes totals = AllocatePlanes(context_.pool(), words.size(), groups_.size());
    for (size_t i = words.size(); i-- > 0;) {
      AddUp(words[i], sums.data());
      for (size_t group = 0; group < sums.size(); ++group) {
        low[group] = static_cast<Word>(sums[group]);
        sums[group] >>= kWordBits;
      }
      totals[i].Write(0, low.size(), low.data());
    }
    return totals;
  }

  void AddUp(const Plane& plane, uint64_t* sums) const {
    for (size_t chunk = 0; chunk < plane.chunking().chunks(); ++chunk) {
      const ReadPins pins(plane, chunk);
      const Word* words = pins[0];
      const Word* groups = groups_.numbers().data() + chunk * kChunkRows;
      const size_t rows = plane.chunking().RowsIn(chunk);
      for (size_t row = 0; row < rows; ++row) sums[groups[row]] += words[row];
    }
  }

  // Extremes and float sums use the kernels, on rows that are put group by group.
  void ScanOthers(const std::vector<Foldable>& shares, std::vector<Planes>& totals) const {
    const RowsByKey by_group(context_, groups_.numbers(), groups_.size());
    const Slots firsts(by_group.starts.begin(), by_group.starts.end() - 1, context_.pool());
    Slots lasts(by_group.starts.begin() + 1, by_group.starts.end(), context_.pool());
    for (Word& end : lasts) --end;
    const Plane heads = MaskOf(context_, by_group.rows.size(), firsts);
    for (size_t i = 0; i < shares.size(); ++i) {
      if (shares[i].fold == Fold::kSum) continue;
      const Foldable grouped{shares[i].fold, Gather(context_, shares[i].words, by_group.rows)};
      totals[i] = Gather(context_, tacit::Scan(context_, heads, {grouped}).front(), lasts);
    }
  }

  Context& context_;
  const KeyTable& groups_;
};

// Of dense rows, in the order in which the groups first appear.
Relation HashGroups(Context& context, const Relation& rows, const AggregateSpec& spec) {
  const Accumulators accumulators(context, rows, spec.calls, false);
  const ExposedKeys keys(context, rows, DistinctKeys(rows, Ascending(spec.keys)));
  const KeyTable table(context, keys);
  Relation groups = Gather(context, SelectColumns(rows, spec.keys), table.FirstSlots());
  const std::vector<Planes> totals = Totals(context, table).Of(accumulators.OfEachRow(rows));
  for (Column& column : accumulators.Finish(totals, groups.live)) {
    groups.columns.push_back(std::move(column));
  }
  return groups;
}

}  // namespace

Relation Aggregate(Context& context, const Relation& rows, const AggregateSpec& spec) {
  Relation input = DropDead(context, rows);
  AggregateSpec simple{spec.keys, spec.calls, Grouping::kSort};
  SkipRepeats(context, input, simple);
  if (OrderOn(input, spec.keys)) return tacit::Aggregate(context, input, simple);
  const Relation groups = HashGroups(context, input, simple);
  context.NoteMethod("hash grouping");
  return plain::Sort(context, groups, Ascending(ColumnRange(0, spec.keys.size())));
}

}  // namespace tacit::plain
