// A relation of a job: held whole by the server, or cut into partitions at public slots. It has the
// slots that it would have in one engine. These are the steps of which all distributed operators
// are made. Each leaks the slots and the widths, and no more than the work that it is given.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "cluster/job.h"

namespace tacit::cluster {

// So many partitions of so many slots, of which the last may be short or empty.
struct Partitioning {
  bool is_held() const { return parts == 1; }
  bool operator==(const Partitioning& other) const {
    return parts == other.parts && slots_each == other.slots_each;
  }

  size_t parts;
  size_t slots_each;
};

struct Shards {
  bool is_held() const { return cut.is_held(); }
  size_t FirstIn(size_t part) const;
  size_t SlotsIn(size_t part) const { return FirstIn(part + 1) - FirstIn(part); }

  NodeId node;
  Relation shape;
  size_t slots;
  Partitioning cut;
};

// The shape with all its slots, for the functions that ask about order or size.
Relation Outline(const Job& job, const Shards& rows);

// Whether such rows fit in one partition, and whether they are too few to be worth a stage.
bool FitsOneTask(const Job& job, const Relation& shape, size_t slots);
bool IsSmall(const Job& job, const Relation& shape, size_t slots);
// A power of two of partitions, each with a multiple of that many slots and at least twice its
// square, as column sort needs. Under 16 slots are therefore held.
Partitioning CutFor(const Job& job, const Relation& shape, size_t slots);

// Rows that the server makes, of a shape that only it can know.
Shards Hold(Job& job, const std::function<Relation(Server&)>& make);
// Cuts held rows into partitions.
Shards Spread(Job& job, const Shards& rows);
// The inverse.
Shards Gather(Job& job, const Shards& rows);
// For rows that several stages will read.
Shards Keep(Job& job, const Shards& rows);

// It gets one partition of each input, or all of one that is held. See Work in graph.h.
using RowWork = std::function<Relation(const Task&, const std::vector<Relation>&)>;
enum class Effort { kLight, kCostly };

// Work in each partition of `result`, which gives all but its node. Inputs that are not held have
// as many partitions as it has.
Shards Compute(Job& job, const std::vector<Shards>& inputs, Shards result, const RowWork& work,
               Effort effort = Effort::kCostly);
// Work that keeps the first input's slots. It is rehearsed on no rows, which gives the shape.
Shards Map(Job& job, const std::vector<Shards>& inputs, const RowWork& work,
           Effort effort = Effort::kCostly);
// The same for work that gives other slots.
Shards MapTo(Job& job, const std::vector<Shards>& inputs, size_t slots, Partitioning cut,
             const RowWork& work, Effort effort = Effort::kCostly);
// The server gets so many slots from each partition. The work is rehearsed as Map's is.
Shards Summarize(Job& job, const std::vector<Shards>& inputs, size_t slots_each,
                 const RowWork& work);
Shards ColumnsOf(Job& job, const Shards& rows, const std::vector<size_t>& columns);

inline bool EveryRoute(size_t /*from*/, size_t /*to*/) { return true; }

struct Shuffle {
  std::function<bool(size_t from, size_t to)> route;
  // A relation for each receiver on the route, in the sender's shape.
  std::function<Portions(const Task&, const Relation&)> send;
  std::function<Relation(const Task&, const Portions&)> receive;
};

// Neither `rows` nor `result` is held.
Shards Exchange(Job& job, const Shards& rows, const Shards& result, const Shuffle& shuffle);

// The first slots of the inputs laid end to end, which have the result's columns.
Shards Recut(Job& job, const std::vector<Shards>& inputs, const Shards& result);

// Each partition gets a copy of the slots from first(its number) on, or of every so many of them.
// It is padded if they run out.
Shards Copies(Job& job, const Shards& rows, Partitioning cut,
              const std::function<size_t(size_t part)>& first, size_t stride = 1);

}  // namespace tacit::cluster
