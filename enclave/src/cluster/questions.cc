#include "cluster/questions.h"

#include "cluster/carries.h"
#include "cluster/lookup.h"
#include "cluster/sliding.h"
#include "cluster/sort.h"
#include "cluster/tally.h"
#include "operators/keys.h"
#include "operators/span_folds.h"
#include "passes/chunks.h"
#include "passes/masks.h"

namespace tacit::cluster {
namespace {

using Route = Places::Route;

Shards AllButFirst(Job& job, const Shards& rows) {
  return ColumnsOf(job, rows, ColumnRange(1, rows.shape.columns.size() - 1));
}

// Of a number and then keys. Gives the numbers at both ends of each run.
Shards EndsOfRuns(Job& job, const Shards& asked) {
  const Pass spread = [](Context& context, Planes planes) {
    planes[0] = FillForward(context, HeadsOfRuns(context, From(planes, 1)), {planes[0]})[0];
    return planes;
  };
  return Map(job,
             {Sweep(job, asked, Way::kForward, spread), Sweep(job, asked, Way::kBackward, spread)},
             [](const Task& task, const std::vector<Relation>& own) {
               return RowsOfPlanes(task.context.pool(),
                                   {own[0].columns[0].words[0], own[1].columns[0].words[0]});
             });
}

// Of marks and then words.
Shards FromMarks(Job& job, const Shards& asked, Way way) {
  return AllButFirst(job, Sweep(job, asked, way, [](Context& context, const Planes& planes) {
                       return FillForward(context, planes[0], planes);
                     }));
}

// Of the numbers sought, the rows' own, and then words.
Shards ByNumber(Job& job, const Shards& asked) {
  const LookupSpec spec{{{0, 1}}, ColumnRange(2, asked.shape.columns.size() - 2)};
  const Shards kept = Keep(job, asked);
  const Shards found = Lookup(job, ColumnsOf(job, kept, {0}), kept, spec).answers;
  return Map(job, {found}, [](const Task& task, const std::vector<Relation>& own) {
    Planes planes = PlanesOfRows(own[0]);
    for (Plane& plane : planes) plane = And(task.context, plane, own[0].live);
    return RowsOfPlanes(task.context.pool(), planes);
  });
}

// Of heads and then values.
Shards Scanned(Job& job, const Shards& asked, const FoldLayout& layout) {
  const Pass scan = [=](Context& context, const Planes& planes) {
    const Plane& heads = planes[0];
    return Joined(FillForward(context, heads, {heads}),
                  Flattened(Scan(context, heads, layout.Values(planes))));
  };
  return AllButFirst(job, Sweep(job, asked, Way::kForward, scan));
}

Shards KeysBefore(Job& job, const Shards& asked, SortKey direction, Side side) {
  const size_t slots = asked.slots;
  const Shards both = MapTo(
      job, {Numbered(job, asked)}, 2 * slots, {asked.cut.parts, 2 * asked.cut.slots_each},
      [=](const Task& task, const std::vector<Relation>& own) {
        return KeysAndSought(task.context, own[0], own[0].columns.back().words[0], slots, side);
      });
  const Shards tags =
      Keep(job, ColumnsOf(job, SortUnique(job, both, OrderOfSearch(direction)), {2}));
  const Weights keys = [=](Context& context, const Relation& rows) {
    return Apply(context, WordOp::kAnd, AreKeys(context, rows.columns[0].words[0], slots), 1);
  };
  const RowWork only_sought = [=](const Task& task, const std::vector<Relation>& own) {
    return WithLive(own[0], Apply(task.context, WordOp::kEqual, keys(task.context, own[0]), 0));
  };
  const Shards counts = Map(job, {WithSumsBefore(job, tags, Tally(job, tags, keys), keys)},
                            only_sought, Effort::kLight);
  const Shards back = ColumnsOf(job, SortUnique(job, counts, {{0}}), {1});
  return Recut(job, {back}, {0, back.shape, slots, asked.cut});
}

}  // namespace

PartSurroundings::PartSurroundings(const Task& task, const Shards& all, size_t slots,
                                   Portions answers)
    : context_(task.context),
      all_slots_(all.slots),
      numbers_(RowNumbers(task.context, slots, static_cast<Word>(all.FirstIn(task.part)))),
      answers_(std::move(answers)) {}

Span PartSurroundings::RunsOf(const Planes& keys) {
  const Planes ends = Ask(Joined({numbers_}, keys), EndsOfRuns);
  const auto places = [&](const Plane& end, Route route) {
    return Places{end, route, Apply(context_, WordOp::kEqual, end, numbers_)};
  };
  return {places(ends[0], Route::kLastMark), places(ends[1], Route::kNextMark)};
}

Planes PartSurroundings::Fetch(const Places& places, const Planes& planes) {
  const Route route = places.route;
  if (route == Route::kOwn) return planes;
  if (route == Route::kRising || route == Route::kAny) {
    return Ask(Joined({places.numbers, numbers_}, planes), ByNumber);
  }
  const Way way =
      route == Route::kPrevious || route == Route::kLastMark ? Way::kForward : Way::kBackward;
  if (route == Route::kPrevious || route == Route::kNext) {
    return Ask(planes, [=](Job& job, const Shards& asked) { return Shift(job, asked, way); });
  }
  return Ask(Joined({places.marks}, planes),
             [=](Job& job, const Shards& asked) { return FromMarks(job, asked, way); });
}

std::vector<Planes> PartSurroundings::Scan(const Plane& heads,
                                           const std::vector<Foldable>& values) {
  const FoldLayout layout(values);
  return layout.Totals(Ask(Joined({heads}, Flattened(values)), [=](Job& job, const Shards& asked) {
    return Scanned(job, asked, layout);
  }));
}

std::vector<Planes> PartSurroundings::Slide(const Span& span, const std::vector<Foldable>& values) {
  const FoldLayout layout(values);
  return layout.Totals(
      Ask(Joined({span.first.numbers, EndsOf(context_, span)}, Flattened(values)),
          [=](Job& job, const Shards& asked) { return FoldSliding(job, asked, layout); }));
}

Plane PartSurroundings::CountKeys(const Relation& rows, SortKey direction, Side side) {
  return Ask(rows, [=](Job& job, const Shards& asked) {
    return KeysBefore(job, asked, direction, side);
  })[0];
}

Planes PartSurroundings::Ask(const Relation& rows, const Answerer& answerer) {
  if (asked_ == answers_.size()) throw Question(rows, answerer);
  return PlanesOfRows(answers_[asked_++]);
}

Planes PartSurroundings::Ask(const Planes& planes, const Answerer& answerer) {
  return Ask(RowsOfPlanes(context_.pool(), planes), answerer);
}

}  // namespace tacit::cluster
