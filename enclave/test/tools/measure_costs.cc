// Times each operator that the planner prices, over a grid of sizes. Calibration.java in the
// benchmarks fits the constants to what this prints. Usage: measure_costs [brief]
#include <array>
#include <string_view>

#include "expressions/evaluate.h"
#include "index/base_range.h"
#include "index/costs.h"
#include "index/limits.h"
#include "kernels/searching.h"
#include "operators/compact.h"
#include "operators/fused_aggregate.h"
#include "operators/lookup.h"
#include "operators/lookup_methods.h"
#include "operators/packing.h"
#include "operators/sort.h"
#include "operators/union.h"
#include "passes/expansion.h"
#include "passes/masks.h"
#include "passes/scans.h"
#include "plain/aggregate.h"
#include "plain/find.h"
#include "plain/gather.h"
#include "plain/join.h"
#include "plain/sort.h"
#include "relation/costs.h"
#include "tools/cost_rig.h"

namespace tacit {
namespace {

constexpr Type kInteger{TypeKind::kInteger};
constexpr Type kBigint{TypeKind::kBigint};
constexpr std::array<size_t, 3> kWidths = {2, 8, 28};
constexpr std::array<size_t, 2> kKeyWidths = {1, 4};

// The sizes of results: one on each side of each power of two would take too long.
Sizes Shares(size_t slots) {
  Sizes kept = {64, 200, 1000, 3000, 8000, 12'000, 24'000};
  kept.erase(std::lower_bound(kept.begin(), kept.end(), slots / 2), kept.end());
  if (slots >= 250'000) kept.push_back(slots / 10);
  kept.push_back(slots / 2);
  return kept;
}

// Compares each of the first columns with a parameter.
Expr Condition(size_t columns) {
  std::vector<Expr> tests;
  for (size_t i = 0; i < columns; ++i) {
    const Expr column{Expr::Kind::kColumn, kInteger, i, 0, {}, {}};
    const Expr parameter{Expr::Kind::kParameter, kInteger, 0, 0, {}, {}};
    tests.push_back({Expr::Kind::kCall, Type{}, 0, 0, Operator::kLess, {column, parameter}});
  }
  return columns == 1 ? tests[0] : Expr{Expr::Kind::kCall, Type{}, 0, 0, Operator::kAnd, tests};
}

AggregateSpec Sums(size_t keys, size_t values, Grouping grouping) {
  AggregateSpec spec{ColumnRange(0, keys), {}, grouping};
  for (const size_t column : ColumnRange(keys, values)) {
    spec.calls.push_back({AggregateFunction::kSum, column, false, kBigint});
  }
  return spec;
}

Table TableOf(const Relation& rows, const ColumnList& key) {
  Table table;
  table.base.rows = rows;
  table.columns = LayoutOf(rows).columns;
  table.key = key;
  return table;
}

void MeasureSelects(CostRig& rig, size_t slots, size_t planes) {
  const Relation all = rig.Rows(slots, planes);
  for (const size_t kept : Shares(slots)) {
    const Relation rows = rig.Filtered(all, kept);
    const auto sample = [&](const char* name, SelectMethod method, auto price) {
      rig.Sample(name, {slots, kept, planes}, price(slots, kept, planes),
                 [&](Context& context) { CompactBy(context, rows, kept, method); });
    };
    if (kept <= 3 * kChunkRows) sample("SmallSelect", SelectMethod::kSmall, costs::SmallSelect);
    sample("RoutingSelect", SelectMethod::kRouting, costs::RoutingSelect);
    if (slots <= 200'000) sample("HashSelect", SelectMethod::kHash, costs::HashSelect);
    if (slots <= 6000) sample("NaiveSelect", SelectMethod::kNaive, costs::NaiveSelect);
    rig.Sample("ContinuousSelect", {slots, kept, planes},
               costs::ContinuousSelect(slots, kept, planes), [&](Context& context) {
                 ContinuousSelect(context, all.live, PackColumns(context, all.columns),
                                  {SecretCount(1), SecretCount(kept)}, kept);
               });
  }
}

void MeasurePasses(CostRig& rig, size_t slots, size_t planes) {
  const Relation rows = rig.Filtered(rig.Rows(slots, planes, 1), slots / 2);
  const Relation parameters = rig.Rows(1, 1);
  const Expr condition = Condition(planes);
  rig.Sample("Rowwise", {slots, planes}, costs::Rowwise(slots, planes),
             [&](Context& context) { EvaluateCondition(context, rows, parameters, condition); });
  rig.Sample("LargeSelect", {slots}, costs::LargeSelect(slots),
             [&](Context& context) { CountLive(context, rows); });
  rig.Sample("Copy", {2 * slots, planes}, {}, [&](Context& context) {
    Union(context, {rows, rows});
  });
  rig.Sample("Fold", {slots, planes}, {},
             [&](Context& context) { Aggregate(context, rows, Sums(0, planes, Grouping::kSort)); });
  for (const size_t values : {size_t{1}, planes}) {
    rig.Sample("FusedFold", {slots, planes, values}, {}, [&](Context& context) {
      FusedAggregate(context, rows, parameters, {&condition}, Sums(0, values, Grouping::kFused));
    });
  }
  rig.Sample("ScanGroups", {slots, planes}, {}, [&](Context& context) {
    Aggregate(context, rows, Sums(1, planes - 1, Grouping::kSort));
  });
  for (const size_t pairs : {slots / 4, slots}) {
    rig.Sample("Expand", {slots, pairs, planes}, {}, [&](Context& context) {
      const Plane places = SumsBefore(context, Apply(context, WordOp::kAnd, rows.live, 1));
      ExpandPlanes(context, rows.live, places, PackColumns(context, rows.columns), pairs);
    });
  }
}

void MeasureSorts(CostRig& rig, size_t slots, size_t keys, size_t payload) {
  const Relation rows = rig.Filtered(rig.Rows(slots, keys + payload, 0, 10), slots / 2);
  rig.Sample("Sort", {slots, keys, payload}, costs::Sort(slots, keys, payload),
             [&](Context& context) { Sort(context, rows, Ascending(ColumnRange(0, keys))); });
  rig.Sample("FewGroups", {slots, keys, payload}, {}, [&](Context& context) {
    Aggregate(context, rows, Sums(keys, payload, Grouping::kFew));
  });
}

void MeasureLookups(CostRig& rig, size_t slots, size_t keys, size_t carried) {
  const auto side = [&](size_t rows) {
    return rig.Filtered(rig.Rows(rows, keys + carried, keys), rows / 2);
  };
  LookupSpec spec{{}, ColumnRange(keys, carried), true};
  for (size_t key = 0; key < keys; ++key) spec.keys.push_back({key, key});
  const Relation many = side(slots);
  const auto sample = [&](const char* name, const Relation& left, const Relation& right,
                          auto price) {
    rig.Sample(name, {left.slots(), right.slots(), keys, carried},
               price(left.slots(), right.slots(), keys, carried),
               [&](Context& context) { Lookup(context, left, right, spec); });
  };
  spec.method = LookupMethod::kMerge;
  sample("Merge", many, side(slots / 10), costs::Merge);
  if (slots <= 200'000) sample("Merge", many, many, costs::Merge);
  if (slots <= 200'000) sample("Merge", side(slots / 10), many, costs::Merge);

  const auto input = [&](const Relation& left, const Relation& right) {
    const ColumnList key = ColumnRange(0, keys);
    return LookupInput{SelectColumns(left, key), SelectColumns(right, key),
                       FlattenColumns(SelectColumns(right, spec.carry).columns), true};
  };
  const auto all_pairs = [&](const Relation& left, const Relation& right) {
    rig.Sample("AllPairs", {left.slots(), right.slots(), keys, carried},
               costs::AllPairs(left.slots(), right.slots(), keys, carried),
               [&](Context& context) { LookupByAllPairs(context, input(left, right)); });
  };
  const size_t lanes = KernelsFor<SearchingKernels>(rig.machine.isa).lanes;
  for (const size_t count : {4, 60, 500, 4000}) {
    if (slots * count > 128'000'000) continue;
    const Relation few = side(count);
    rig.Sample("Search", {slots, count, keys, carried, lanes},
               costs::Search(slots, count, keys, carried, lanes),
               [&](Context& context) { LookupBySearching(context, input(many, few), few.order); });
    if (slots * count > 16'000'000) continue;
    all_pairs(many, few);
    if (slots <= 200'000) all_pairs(few, many);
  }
}

void MeasureSearches(CostRig& rig, size_t slots, size_t keys, size_t others) {
  const ColumnList key = ColumnRange(0, keys);
  const ColumnList columns = ColumnRange(0, keys + others);
  const Table table = TableOf(rig.Rows(slots, columns.size(), keys), key);
  const KeyRange range{
      {key, keys - 1, RangeEnd::kInclusive, RangeEnd::kInclusive}, rig.Rows(1, keys + 1), {}};
  rig.Sample("Locate", {slots, keys}, costs::Locate(slots, keys),
             [&](Context& context) { const BaseRange found(context, table, range, key); });
  for (const size_t count : {1, 4, 24}) {
    const Relation wanted = rig.Rows(count, keys);
    rig.Sample("Pick", {slots, count, keys, others}, costs::Pick(slots, count, keys, others),
               [&](Context& context) {
                 Pick(context, {table.base.rows, {}}, key, wanted);
               });
  }
  if (slots * keys > 1'000'000) return;

  Context building(rig.machine);
  KeyTree tree(building, {table.columns, key}, table.base.rows, slots + IndexHeadroom(slots));
  const TreeCosts prices(table, key, std::numeric_limits<size_t>::max());
  for (const size_t rows : {1, 64, 500, 4000}) {
    if (rows > slots) continue;
    // The mean counts, since the least time would be that of paths which are in the cache.
    const size_t reads = 1 + 200 / rows;
    rig.Sample(
        "TreeRead", {slots, rows, keys, columns.size()}, prices.Run(rows),
        [&](Context& context) {
          for (size_t i = 0; i < reads; ++i) {
            tree.Read(context, {SecretCount(), SecretCount(rows)}, rows, columns);
          }
        },
        reads);
  }
}

void MeasurePlainOperators(CostRig& rig, size_t slots, size_t keys, size_t others) {
  const size_t planes = keys + others;
  const Relation rows = rig.Rows(slots, planes);
  const Relation no_parameters = rig.Rows(1, 0);
  JoinSpec join{JoinKind::kInner, {}, ColumnRange(keys, others), {}, true};
  for (size_t key = 0; key < keys; ++key) join.keys.push_back({key, key});
  for (const size_t few : {slots / 100, slots / 4}) {
    const Relation filtered = rig.Filtered(rows, few);
    rig.Sample("PlainFilter", {slots, few, planes}, {},
               [&](Context& context) { plain::DropDead(context, filtered); });
    const Relation right = rig.Rows(few, planes);
    rig.Sample("HashJoin", {slots, few, few, keys, planes + others}, {}, [&](Context& context) {
      plain::DropDead(context, plain::Join(context, rows, right, no_parameters, join));
    });
    const Relation ordered = rig.Rows(slots, planes, keys);
    const auto with_ordered = [&](const Relation& left) {
      return [&](Context& context) { plain::Join(context, left, ordered, no_parameters, join); };
    };
    Context preparing(rig.machine);
    const Relation sought = plain::DropDead(preparing, filtered);
    rig.Sample("SearchJoin", {few, slots, few, keys, planes + others}, {}, with_ordered(sought));
    const Relation half = plain::DropDead(preparing, rig.Filtered(ordered, 2 * few + slots / 4));
    rig.Sample("OrderedJoin", {slots + half.slots(), half.slots(), keys, planes + others}, {},
               with_ordered(half));
    const Relation grouped = rig.Rows(slots, planes, 0, few);
    rig.Sample("HashGroups", {slots, few, keys, others}, {}, [&](Context& context) {
      plain::Aggregate(context, grouped, Sums(keys, others, Grouping::kSort));
    });
  }
  // Narrower rows go through the network.
  if (planes == keys + kWidths.back() - 1) {
    rig.Sample("PlainSort", {slots, keys, others}, {}, [&](Context& context) {
      plain::Sort(context, rows, Ascending(ColumnRange(0, keys)));
    });
  }
  const Table table = TableOf(rig.Rows(slots, planes, keys), ColumnRange(0, keys));
  for (const size_t count : {1, 90}) {
    const KeyProbe probe{table.key, rig.Rows(count, keys)};
    rig.Sample("PlainLookup", {slots, count, count, planes}, {}, [&](Context& context) {
      plain::Find(context, table, probe, ColumnRange(0, planes));
    });
  }
}

void MeasureAll(CostRig& rig) {
  for (const size_t slots : rig.Slots()) {
    for (const size_t planes : kWidths) {
      MeasureSelects(rig, slots, planes);
      MeasurePasses(rig, slots, planes);
      for (const size_t keys : kKeyWidths) {
        // The largest tables leave out wide rows with wide keys, which take the longest.
        if (slots * keys * planes > 30'000'000) continue;
        MeasureSorts(rig, slots, keys, planes - 1);
        MeasureLookups(rig, slots, keys, planes - 1);
        MeasureSearches(rig, slots, keys, planes - 1);
        if (slots * keys * planes < 10'000'000) MeasurePlainOperators(rig, slots, keys, planes - 1);
      }
    }
  }
}

}  // namespace
}  // namespace tacit

int main(int count, char** arguments) {
  tacit::CostRig rig(count > 1 && std::string_view(arguments[1]) == "brief");
  tacit::MeasureAll(rig);
}
