#include "cluster/carries.h"

#include <algorithm>

#include "cluster/moves.h"
#include "operators/union.h"
#include "passes/splice.h"
#include "storage/layout.h"

namespace tacit::cluster {
namespace {

Relation Through(Context& context, const Pass& pass, const Relation& rows) {
  return RowsOfPlanes(context.pool(), pass(context, PlanesOfRows(rows)));
}

Relation Facing(Context& context, Way way, const Relation& rows) {
  if (way == Way::kForward) return rows;
  return RowsOfPlanes(context.pool(), Reversed(context, PlanesOfRows(rows)));
}

// A partition passes on the last slot of what `carry` gives.
Shards WithCarries(Job& job, const Shards& rows, Way way, const Pass& carry, const Pass& pass) {
  const Shards carries =
      Summarize(job, {rows}, 1, [=](const Task& task, const std::vector<Relation>& own) {
        Context& context = task.context;
        const Relation all =
            Through(context, carry, Facing(context, way, PaddedTo(context, own[0], 1)));
        return SlotsFrom(context, all, all.slots() - 1, 1);
      });
  const size_t used = DivideUp(rows.slots, rows.cut.slots_each);
  return Map(job, {rows, carries}, [=](const Task& task, const std::vector<Relation>& own) {
    Context& context = task.context;
    const size_t first = way == Way::kForward ? 0 : std::min(task.part + 1, used);
    const size_t count = (way == Way::kForward ? task.part : used) - first;
    const Relation passed = SlotsFrom(context, PaddedTo(context, own[1], used), first, count);
    const Relation all =
        Union(context, {Facing(context, way, passed), Facing(context, way, own[0])});
    return Facing(context, way,
                  SlotsFrom(context, Through(context, pass, all), count, own[0].slots()));
  });
}

}  // namespace

Relation RowsOfPlanes(PagePool& pool, const Planes& planes) {
  std::vector<Column> columns;
  columns.reserve(planes.size());
  for (const Plane& plane : planes) columns.push_back(IntegerColumn(plane));
  return DenseRelation(pool, planes.front().rows(), columns);
}

Planes PlanesOfRows(const Relation& rows) { return FlattenColumns(rows.columns); }

Shards Sweep(Job& job, const Shards& rows, Way way, const Pass& pass) {
  return WithCarries(job, rows, way, pass, pass);
}

Shards Shift(Job& job, const Shards& rows, Way way) {
  const Pass unchanged = [](Context& /*context*/, const Planes& planes) { return planes; };
  return WithCarries(job, rows, way, unchanged, [](Context& context, Planes planes) {
    for (Plane& plane : planes) plane = Previous(context, plane, 0);
    return planes;
  });
}

}  // namespace tacit::cluster
