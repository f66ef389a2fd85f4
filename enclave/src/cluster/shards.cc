#include "cluster/shards.h"

#include <algorithm>
#include <utility>

#include "cluster/moves.h"
#include "cluster/shape.h"
#include "operators/union.h"

namespace tacit::cluster {
namespace {

constexpr size_t kSmallShare = 8;
// What the server's JVM holds of a stage's result at once, in partitions of the full size.
constexpr size_t kPartitionsInFlight = 4;

Shards Held(NodeId node, Relation shape, size_t slots) {
  return {node, std::move(shape), slots, {1, slots}};
}

Relation PartOf(const Shards& rows, size_t part, const Portions& portions) {
  Relation own = portions.front();
  RequireHonest(own.slots() == rows.SlotsIn(rows.is_held() ? 0 : part),
                "a block has the wrong slots");
  own.order = rows.shape.order;
  return own;
}

Relation AsPartOf(const Shards& rows, const Task& task, const Relation& own) {
  return PartOf(rows, task.part, {InShape(task.context, rows.shape, own)});
}

Work Unchanged() {
  return [](const Task&, const std::vector<Portions>& inputs) { return inputs.front(); };
}

Relation Rehearse(Job& job, const std::vector<Shards>& inputs, const RowWork& work) {
  std::vector<Relation> shapes;
  shapes.reserve(inputs.size());
  for (const Shards& input : inputs) shapes.push_back(input.shape);
  return ShapeOf(job.pool(), work(job.Rehearsal(), shapes));
}

// The slots of some rows that each of so many partitions is to get.
struct Demand {
  size_t parts;
  std::function<std::pair<size_t, size_t>(size_t to)> first_and_end;
  size_t stride = 1;
};

// What one partition of the rows has of those, as its own slots.
struct Overlap {
  Overlap(const Shards& rows, size_t from, const Demand& demand, size_t to) {
    const size_t own = rows.FirstIn(from);
    auto [start, end] = demand.first_and_end(to);
    start += RoundUp(std::max(own, start) - start, demand.stride);
    end = std::min(end, own + rows.SlotsIn(from));
    if (start >= end) return;
    first = start - own;
    count = DivideUp(end - start, demand.stride);
  }

  size_t first = 0;
  size_t count = 0;
};

// For rows that begin at `start` in the result.
Demand DemandOf(const Shards& result, size_t start) {
  const auto at = [=](size_t part) { return std::max(result.FirstIn(part), start) - start; };
  return {result.cut.parts, [=](size_t to) { return std::pair(at(to), at(to + 1)); }};
}

NodeId SendSlots(Job& job, const Shards& rows, const Demand& demand) {
  const size_t stride = demand.stride;
  const auto hands_of = [=](const Task& task, const Portions& own, size_t from) {
    const Relation all = PartOf(rows, from, own);
    if (stride == 1) return Portions{all};
    return Deal(task.context, PaddedTo(task.context, all, RoundUp(all.slots(), stride)), stride);
  };
  const auto slots_for = [=](const Task& task, const Portions& hands, size_t from, size_t to) {
    const Overlap overlap(rows, from, demand, to);
    return SlotsFrom(task.context, hands[overlap.first % stride], overlap.first / stride,
                     overlap.count);
  };
  if (rows.is_held()) {
    const Work slice = [=](const Task& task, const std::vector<Portions>& inputs) {
      return Portions{slots_for(task, hands_of(task, inputs.front(), 0), 0, task.part)};
    };
    return job.graph().Add({Flow::kSliced, rows.shape, demand.parts, {rows.node}, slice});
  }
  // A partition with nothing to give still has its faults to pass on.
  const auto route = [=](size_t from, size_t to) {
    return to == from % demand.parts || Overlap(rows, from, demand, to).count > 0;
  };
  const Work send = [=](const Task& task, const std::vector<Portions>& inputs) {
    const Portions hands = hands_of(task, inputs.front(), task.part);
    Portions portions;
    for (size_t to = 0; to < demand.parts; ++to) {
      if (route(task.part, to)) portions.push_back(slots_for(task, hands, task.part, to));
    }
    return portions;
  };
  return job.graph().Add(
      {Flow::kShuffled, rows.shape, rows.cut.parts, {rows.node}, send, demand.parts, route});
}

// All that a partition has been sent, end to end.
Relation Received(Context& context, const Relation& shape, const std::vector<Portions>& sent) {
  Portions all{shape};
  all.front().dense = true;
  for (const Portions& portions : sent) all.insert(all.end(), portions.begin(), portions.end());
  return Union(context, all);
}

Shards AddComputed(Job& job, std::vector<NodeId> inputs, Shards result, Work work, Effort effort) {
  const auto is_costly = [&](NodeId id) { return job.graph()[id].costly; };
  Node node{Flow::kComputed, result.shape, result.cut.parts, std::move(inputs), std::move(work)};
  node.costly =
      effort == Effort::kCostly || std::any_of(node.inputs.begin(), node.inputs.end(), is_costly);
  result.node = job.graph().Add(std::move(node));
  return result;
}

}  // namespace

size_t Shards::FirstIn(size_t part) const { return std::min(slots, part * cut.slots_each); }

Relation Outline(const Job& job, const Shards& rows) {
  return DeadRows(job.pool(), rows.shape, rows.slots);
}

bool FitsOneTask(const Job& job, const Relation& shape, size_t slots) {
  return BytesOf(shape, slots) <= job.distribution().partition_bytes;
}

bool IsSmall(const Job& job, const Relation& shape, size_t slots) {
  return FitsOneTask(job, shape, slots * kSmallShare);
}

Partitioning CutFor(const Job& job, const Relation& shape, size_t slots) {
  RequireSlotsFit(slots);
  const Distribution& cluster = job.distribution();
  const size_t wanted =
      std::max(cluster.cores, DivideUp(BytesOf(shape, slots), cluster.partition_bytes));
  size_t parts = PowerOfTwoUp(std::clamp<size_t>(wanted, 2, kMaxPartitions));
  while (parts > 1 && 2 * parts * parts * parts > slots) parts /= 2;
  return {parts, RoundUp(DivideUp(slots, parts), parts)};
}

Shards Hold(Job& job, const std::function<Relation(Server&)>& make) {
  const NodeId id = job.graph().size();
  const Numbers description = job.Decide([&](Server& server) {
    server.Hold(id, make(server));
    return Describe(server.Held(id));
  });
  const Relation outline = FromDescription(job.pool(), description);
  const Relation shape = ShapeOf(job.pool(), outline);
  return Held(job.graph().Add({Flow::kWhole, shape}), shape, outline.slots());
}

Shards Spread(Job& job, const Shards& rows) {
  Shards result{0, rows.shape, rows.slots, CutFor(job, rows.shape, rows.slots)};
  if (!rows.is_held() || result.is_held()) return rows;
  result.node = SendSlots(job, rows, DemandOf(result, 0));
  return result;
}

Shards Gather(Job& job, const Shards& rows) {
  if (rows.is_held()) return rows;
  Graph& graph = job.graph();
  if (graph[rows.node].flow == Flow::kSliced) {
    return Held(graph[rows.node].inputs.front(), rows.shape, rows.slots);
  }
  const NodeId stage =
      graph.Add({Flow::kCollected, rows.shape, rows.cut.parts, {rows.node}, Unchanged()});
  const Shards result = Held(graph.Add({Flow::kWhole, rows.shape}), rows.shape, rows.slots);
  const Distribution& cluster = job.distribution();
  const size_t fitting = kPartitionsInFlight * cluster.partition_bytes /
                         (BytesOf(rows.shape, rows.cut.slots_each) + 1);
  job.OnServer([&](Server& server) {
    const Relation all = server.Collect(stage, std::max(fitting, kPartitionsInFlight));
    server.Hold(result.node, PartOf(result, 0, {all}));
  });
  return result;
}

Shards Keep(Job& job, const Shards& rows) {
  if (!job.graph()[rows.node].costly) return rows;
  Shards kept = rows;
  kept.node = job.graph().Add({Flow::kKept, rows.shape, rows.cut.parts, {rows.node}, Unchanged()});
  return kept;
}

Shards Compute(Job& job, const std::vector<Shards>& inputs, Shards result, const RowWork& work,
               Effort effort) {
  const Work checked = [=](const Task& task, const std::vector<Portions>& portions) {
    std::vector<Relation> own;
    own.reserve(inputs.size());
    for (size_t i = 0; i < inputs.size(); ++i) {
      own.push_back(PartOf(inputs[i], task.part, portions[i]));
    }
    return Portions{AsPartOf(result, task, work(task, own))};
  };
  std::vector<NodeId> ids;
  ids.reserve(inputs.size());
  for (const Shards& input : inputs) ids.push_back(input.node);
  if (!result.is_held()) return AddComputed(job, ids, result, checked, effort);
  result.node = job.graph().Add({Flow::kWhole, result.shape});
  job.OnServer([&](Server& server) {
    std::vector<Portions> held;
    held.reserve(ids.size());
    for (const NodeId id : ids) held.push_back({server.Held(id)});
    server.Hold(result.node,
                checked({server.context(), 0, server.Held(kParameters)}, held).front());
  });
  return result;
}

Shards Map(Job& job, const std::vector<Shards>& inputs, const RowWork& work, Effort effort) {
  return MapTo(job, inputs, inputs.front().slots, inputs.front().cut, work, effort);
}

Shards MapTo(Job& job, const std::vector<Shards>& inputs, size_t slots, Partitioning cut,
             const RowWork& work, Effort effort) {
  return Compute(job, inputs, {0, Rehearse(job, inputs, work), slots, cut}, work, effort);
}

Shards Summarize(Job& job, const std::vector<Shards>& inputs, size_t slots_each,
                 const RowWork& work) {
  const size_t parts = inputs.front().cut.parts;
  Shards summaries{0, Rehearse(job, inputs, work), parts * slots_each, {parts, slots_each}};
  summaries.shape.order.clear();
  const RowWork padded = [=](const Task& task, const std::vector<Relation>& own) {
    return PaddedTo(task.context, work(task, own), slots_each);
  };
  return Gather(job, Compute(job, inputs, summaries, padded));
}

Shards ColumnsOf(Job& job, const Shards& rows, const std::vector<size_t>& columns) {
  const RowWork select = [=](const Task&, const std::vector<Relation>& own) {
    return SelectColumns(own.front(), columns);
  };
  return Map(job, {rows}, select, Effort::kLight);
}

Shards Exchange(Job& job, const Shards& rows, const Shards& result, const Shuffle& shuffle) {
  const Work send = [=](const Task& task, const std::vector<Portions>& inputs) {
    return shuffle.send(task, PartOf(rows, task.part, inputs.front()));
  };
  const Work receive = [=](const Task& task, const std::vector<Portions>& inputs) {
    return Portions{AsPartOf(result, task, shuffle.receive(task, inputs.front()))};
  };
  const NodeId stage = job.graph().Add({Flow::kShuffled,
                                        rows.shape,
                                        rows.cut.parts,
                                        {rows.node},
                                        send,
                                        result.cut.parts,
                                        shuffle.route});
  return AddComputed(job, {stage}, result, receive, Effort::kCostly);
}

Shards Recut(Job& job, const std::vector<Shards>& inputs, const Shards& result) {
  if (result.is_held()) {
    std::vector<Shards> held;
    size_t left = result.slots;
    for (const Shards& input : inputs) {
      Shards start = input;
      start.slots = std::min(left, input.slots);
      left -= start.slots;
      const RowWork cut_off = [=](const Task& task, const std::vector<Relation>& own) {
        return SlotsFrom(task.context, own.front(), 0, start.SlotsIn(task.part));
      };
      held.push_back(Gather(job, Compute(job, {input}, start, cut_off)));
    }
    return Compute(job, held, result, [](const Task& task, const std::vector<Relation>& own) {
      return Union(task.context, own);
    });
  }
  std::vector<NodeId> senders;
  size_t start = 0;
  for (const Shards& input : inputs) {
    senders.push_back(SendSlots(job, input, DemandOf(result, start)));
    start += input.slots;
  }
  const Work join = [=](const Task& task, const std::vector<Portions>& sent) {
    return Portions{AsPartOf(result, task, Received(task.context, result.shape, sent))};
  };
  return AddComputed(job, senders, result, join, Effort::kLight);
}

Shards Copies(Job& job, const Shards& rows, Partitioning cut,
              const std::function<size_t(size_t part)>& first, size_t stride) {
  Shards result{0, rows.shape, cut.parts * cut.slots_each, cut};
  result.shape.order.clear();
  const size_t span = cut.slots_each * stride;
  const Demand demand{cut.parts, [=](size_t to) { return std::pair(first(to), first(to) + span); },
                      stride};
  const Work pad = [=](const Task& task, const std::vector<Portions>& sent) {
    const Relation own = Received(task.context, result.shape, sent);
    return Portions{AsPartOf(result, task, PaddedTo(task.context, own, cut.slots_each))};
  };
  return AddComputed(job, {SendSlots(job, rows, demand)}, result, pad, Effort::kLight);
}

}  // namespace tacit::cluster
