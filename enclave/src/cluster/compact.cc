#include "cluster/compact.h"

#include <algorithm>
#include <optional>

#include "cluster/moves.h"
#include "cluster/shape.h"
#include "cluster/sort.h"
#include "cluster/tally.h"
#include "operators/select.h"
#include "operators/top_rows.h"
#include "operators/union.h"
#include "passes/masks.h"

namespace tacit::cluster {
namespace {

// Any one partition may have all the rows, so each sends that many slots.
bool SuitsServer(const Job& job, const Shards& rows, size_t slots) {
  return rows.is_held() || CutFor(job, rows.shape, slots).is_held() ||
         (IsSmall(job, rows.shape, slots) && FitsOneTask(job, rows.shape, slots * rows.cut.parts));
}

Relation FirstRows(Context& context, const Relation& rows, size_t slots) {
  return tacit::CompactTo(context, rows, std::min(slots, rows.slots()));
}

Shards CompactOnServer(Job& job, const Shards& rows, size_t slots) {
  const RowWork first = [=](const Task& task, const std::vector<Relation>& own) {
    return FirstRows(task.context, own[0], slots);
  };
  const Shards firsts = Summarize(job, {rows}, std::min(slots, rows.cut.slots_each), first);
  return Compute(job, {firsts}, {0, rows.shape, slots, {1, slots}}, first);
}

// So many slots, with the live rows in a run that begins at a secret one below `hands`.
Relation RunFrom(Context& context, const Relation& rows, Word start, size_t hands, size_t slots) {
  const Plane before = Apply(context, WordOp::kSignedLess, RowNumbers(context, hands), start);
  const Relation fillers = WithLive(DeadRows(context.pool(), rows, hands), before);
  const Relation run = tacit::CompactTo(context, Union(context, {fillers, rows}), slots);
  const Plane is_filler = Apply(context, WordOp::kSignedLess, RowNumbers(context, slots), start);
  return WithLive(run, AndNot(context, run.live, is_filler));
}

// Any one partition may have all the rows. So there are enough stripes for all that the partitions
// send, which may be many more than the result has partitions.
Shards Stripes(Job& job, const Shards& rows, const Shards& tally, size_t slots) {
  const size_t most = std::min(slots, rows.cut.slots_each);
  const size_t hands = CutFor(job, rows.shape, std::min(rows.cut.parts * most, kMaxSlots)).parts;
  const size_t run_slots = RoundUp(most + hands - 1, hands);
  Relation unordered = rows.shape;
  unordered.order.clear();
  const Shards runs = Compute(
      job, {rows, tally}, {0, unordered, rows.cut.parts * run_slots, {rows.cut.parts, run_slots}},
      [=](const Task& task, const std::vector<Relation>& own) {
        const Word start =
            SumBefore(own[1], task.part).secret_word() & static_cast<Word>(hands - 1);
        return RunFrom(task.context, own[0], start, hands, run_slots);
      });
  const size_t each = DivideUp(slots, hands);
  return Exchange(
      job, runs, {0, unordered, hands * each, {hands, each}},
      {EveryRoute,
       [=](const Task& task, const Relation& own) { return Deal(task.context, own, hands); },
       [=](const Task& task, const Portions& sent) {
         return tacit::CompactTo(task.context, Union(task.context, sent), each);
       }});
}

Shards CompactByStripes(Job& job, const Shards& rows, const Shards& tally, size_t slots) {
  job.NoteMethod("striped compaction");
  const Shards stripes = Stripes(job, rows, tally, slots);
  const size_t hands = stripes.cut.parts;
  const Shards result{0, rows.shape, slots, CutFor(job, rows.shape, slots)};
  const auto send = [=](const Task& task, const Relation& own) {
    Portions portions;
    for (size_t to = 0; to < result.cut.parts; ++to) {
      const size_t first = result.FirstIn(to) / hands;
      portions.push_back(
          SlotsFrom(task.context, own, first, DivideUp(result.FirstIn(to + 1), hands) - first));
    }
    return portions;
  };
  const auto receive = [=](const Task& task, const Portions& sent) {
    return SlotsFrom(task.context, Interleave(task.context, sent),
                     result.FirstIn(task.part) % hands, result.SlotsIn(task.part));
  };
  return Exchange(job, stripes, result, {EveryRoute, send, receive});
}

}  // namespace

Shards CompactTo(Job& job, const Shards& rows, size_t slots) {
  if (SuitsServer(job, rows, slots)) return CompactOnServer(job, rows, slots);
  const Shards kept = Keep(job, rows);
  return CompactByStripes(job, kept, Tally(job, kept), slots);
}

Shards Select(Job& job, const Shards& rows, const std::vector<SelectMethod>& methods) {
  const Relation outline = Outline(job, rows);
  const auto may_shed = [&](Server& server) { return MayShed(server.context(), outline) ? 1 : 0; };
  if (job.DecideOne(may_shed) == 0) return rows;
  Shards kept = Keep(job, rows);
  const Shards tally = Tally(job, kept);
  const size_t slots = job.DecideOne([&](Server& server) {
    Context& context = server.context();
    const size_t least = SlotsToKeep(context, SumOfAll(server.Held(tally.node)), rows.slots);
    return ChooseSelect(context, outline, least, methods) == SelectMethod::kLarge ? rows.slots
                                                                                  : least;
  });
  if (slots >= rows.slots) return kept;
  return SuitsServer(job, rows, slots) ? CompactOnServer(job, kept, slots)
                                       : CompactByStripes(job, kept, tally, slots);
}

Shards Limit(Job& job, const Shards& rows, size_t offset, size_t count) {
  const size_t skip = std::min(offset, rows.slots);
  const size_t slots = std::min(count, rows.slots - skip);
  if (slots == rows.slots) return rows;
  if (skip == 0) return CompactTo(job, rows, slots);
  const Shards kept = Keep(job, rows);
  const RowWork drop_first = [=](const Task& task, const std::vector<Relation>& own) {
    Relation ranked = own[0];
    const Plane skipped = Apply(task.context, WordOp::kSignedLess,
                                ranked.columns.back().words.front(), static_cast<Word>(skip));
    ranked.columns.pop_back();
    return WithLive(ranked, AndNot(task.context, ranked.live, skipped));
  };
  const Shards ranked = WithSumsBefore(job, kept, Tally(job, kept));
  return CompactTo(job, Map(job, {ranked}, drop_first, Effort::kLight), slots);
}

Shards TopRows(Job& job, const Shards& rows, const SortKeys& keys, size_t count) {
  const SortKeys order = DistinctKeys(rows.shape, keys);
  if (IsInOrder(Outline(job, rows), order) || count >= rows.slots ||
      !SuitsServer(job, rows, count)) {
    return Sort(job, rows, order);
  }
  job.NoteMethod("top rows of each partition");
  const RowWork top = [=](const Task& task, const std::vector<Relation>& own) {
    return FirstRows(task.context, tacit::TopRows(task.context, own[0], order, count), count);
  };
  Shards result{0, rows.shape, count, {1, count}};
  result.shape.order = order;
  return Compute(job, {Summarize(job, {rows}, std::min(count, rows.cut.slots_each), top)}, result,
                 top);
}

}  // namespace tacit::cluster
