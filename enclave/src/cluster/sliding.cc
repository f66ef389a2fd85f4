#include "cluster/sliding.h"

#include "cluster/carries.h"
#include "cluster/moves.h"
#include "cluster/sort.h"
#include "operators/lookup.h"
#include "operators/span_folds.h"
#include "operators/union.h"
#include "passes/chunks.h"
#include "passes/masks.h"
#include "passes/splice.h"

namespace tacit::cluster {
namespace {

using Totals = std::vector<Planes>;

// Row j's markers have the tags 2j and 2j + 1. The values' tags come after all of those.
struct Markers {
  static constexpr size_t kPlace = 0;
  static constexpr size_t kTag = 1;

  Relation Among(const Task& task, const Relation& own) const {
    Context& context = task.context;
    const PlaceMath math{context};
    const Planes planes = PlanesOfRows(own);
    const Plane numbers =
        RowNumbers(context, own.slots(), static_cast<Word>(rows.FirstIn(task.part)));
    const Plane even = math.Plus(numbers, numbers);
    const Planes values = From(planes, 2);
    const Planes zeros(values.size(), math.Constant(own.slots(), 0));
    const auto items = [&](const Plane& places, const Plane& tags, const Planes& words) {
      return RowsOfPlanes(context.pool(), Joined({places, tags}, words));
    };
    return Union(context,
                 {items(planes[0], even, zeros), items(planes[1], math.Plus(even, 1), zeros),
                  items(numbers, Apply(context, WordOp::kAdd, numbers, count()), values)});
  }

  Word count() const { return static_cast<Word>(2 * rows.slots); }

  Plane AreMarkers(Context& context, const Plane& tags) const {
    return Apply(context, WordOp::kSignedLess, tags, count());
  }

  Plane AreFirst(Context& context, const Plane& tags) const {
    const Plane odd = Nonzero(context, Apply(context, WordOp::kAnd, tags, 1));
    return AndNot(context, AreMarkers(context, tags), odd);
  }

  Planes RunningTotals(Context& context, const Planes& items) const {
    const Plane no_heads = Plane::Filled(context.pool(), items[kTag].rows(), 0);
    return Flattened(Scan(context, no_heads, layout.Values(items)));
  }

  // Twice the partition's first markers, and the totals of its values.
  Relation Summary(Context& context, const Relation& own) const {
    const Planes items = PlanesOfRows(PaddedTo(context, own, 1));
    const Plane twos = Apply(context, WordOp::kAnd, AreFirst(context, items[kTag]), 2);
    Planes summary{Plane::Filled(context.pool(), 1, SumOf(context, twos).secret_word())};
    for (const Plane& total : RunningTotals(context, items)) {
      summary.push_back(Splice(context, {{total, total.rows() - 1, 1}}));
    }
    return RowsOfPlanes(context.pool(), summary);
  }

  Planes FromFirst(Context& context, const Planes& items) const {
    const PlaceMath math{context};
    const Plane& tags = items[kTag];
    const Plane slots = RowNumbers(context, tags.rows());
    const Matches second =
        tacit::Lookup(context, RowsOfPlanes(context.pool(), {math.Plus(tags, 1)}),
                      RowsOfPlanes(context.pool(), {tags, slots}), {{{0, 0}}, {1}});
    const Plane ends = math.Choose(second.found, second.carried[0].words[0],
                                   math.Constant(tags.rows(), static_cast<Word>(tags.rows() - 1)));
    const Totals rising = Scan(context, math.Constant(tags.rows(), 0),
                               {{Fold::kMax, {And(context, ends, AreFirst(context, tags))}}});
    const Span span{{slots, Places::Route::kOwn}, {rising[0][0]}};
    return Flattened(tacit::FoldSliding(context, span, layout.Values(items)));
  }

  // First markers are in their rows' order, so the summaries tell where each one is.
  Planes ToSecond(const Task& task, const Planes& items, const Planes& summaries) const {
    Context& context = task.context;
    const std::vector<Foldable> values = layout.Values(items);
    Totals totals =
        layout.Totals(Planes(items.size(), Plane::Filled(context.pool(), items[kTag].rows(), 0)));
    Word tags_before = 0;
    for (size_t part = 0; part <= task.part; ++part) {
      const Plane begun = Apply(context, WordOp::kSignedLess, items[kTag], tags_before);
      Planes shares = part == task.part ? RunningTotals(context, items) : From(summaries, 1);
      for (Plane& share : shares) {
        share = part == task.part ? And(context, begun, share)
                                  : Apply(context, WordOp::kAnd, begun, WordAt(share, part));
      }
      totals = CombineTotals(context, values, totals, layout.Totals(shares));
      if (part < task.part) tags_before += WordAt(summaries[0], part);
    }
    return Flattened(totals);
  }

  // Each marker's tag and totals. The values' slots are dead.
  Relation Folded(const Task& task, const Relation& own, const Relation& summaries) const {
    Context& context = task.context;
    const Planes items = PlanesOfRows(own);
    const Plane are_first = AreFirst(context, items[kTag]);
    const Planes first = FromFirst(context, items);
    Planes totals = ToSecond(task, items, PlanesOfRows(summaries));
    for (size_t i = 0; i < totals.size(); ++i) {
      totals[i] = PlaceMath{context}.Choose(are_first, first[i], totals[i]);
    }
    return WithLive(RowsOfPlanes(context.pool(), Joined({items[kTag]}, totals)),
                    AreMarkers(context, items[kTag]));
  }

  Relation Paired(Context& context, const Relation& own) const {
    const Portions both = Deal(context, own, 2);
    const Planes first = PlanesOfRows(both[0]);
    return RowsOfPlanes(context.pool(),
                        Flattened(CombineTotals(context, layout.Values(first), layout.Totals(first),
                                                layout.Totals(PlanesOfRows(both[1])))));
  }

  Shards rows;
  FoldLayout layout;
};

}  // namespace

FoldLayout::FoldLayout(const std::vector<Foldable>& values) {
  for (const Foldable& value : values) {
    folds_.emplace_back(value.fold, value.words.size());
    planes_ += value.words.size();
  }
}

std::vector<Foldable> FoldLayout::Values(const Planes& planes) const {
  std::vector<Foldable> values;
  size_t next = planes.size() - planes_;
  for (const auto& [fold, count] : folds_) {
    values.push_back({fold, {}});
    for (size_t i = 0; i < count; ++i) values.back().words.push_back(planes[next++]);
  }
  return values;
}

Totals FoldLayout::Totals(const Planes& planes) const {
  std::vector<Planes> totals;
  for (Foldable& value : Values(planes)) totals.push_back(std::move(value.words));
  return totals;
}

Planes Flattened(const std::vector<Foldable>& values) {
  Planes planes;
  for (const Foldable& value : values) planes = Joined(std::move(planes), value.words);
  return planes;
}

Planes Flattened(const Totals& totals) {
  Planes planes;
  for (const Planes& total : totals) planes = Joined(std::move(planes), total);
  return planes;
}

Shards FoldSliding(Job& job, const Shards& rows, const FoldLayout& layout) {
  const Markers markers{rows, layout};
  const auto times = [&](size_t factor) {
    return Partitioning{rows.cut.parts, factor * rows.cut.slots_each};
  };
  const Shards items = MapTo(job, {rows}, 3 * rows.slots, times(3),
                             [=](const Task& task, const std::vector<Relation>& own) {
                               return markers.Among(task, own[0]);
                             });
  const Shards sorted = Keep(job, SortUnique(job, items, {{Markers::kPlace}, {Markers::kTag}}));
  const Shards summaries =
      Summarize(job, {sorted}, 1, [=](const Task& task, const std::vector<Relation>& own) {
        return markers.Summary(task.context, own[0]);
      });
  const Shards folded =
      Map(job, {sorted, summaries}, [=](const Task& task, const std::vector<Relation>& own) {
        return markers.Folded(task, own[0], own[1]);
      });
  const Shards back = SortUnique(job, folded, {{0}});
  const Shards pairs = Recut(job, {back}, {0, back.shape, 2 * rows.slots, times(2)});
  return MapTo(job, {pairs}, rows.slots, rows.cut,
               [=](const Task& task, const std::vector<Relation>& own) {
                 return markers.Paired(task.context, own[0]);
               });
}

}  // namespace tacit::cluster
