// ObliDB's continuous select, for a run of neighbouring rows whose place is secret.
#pragma once

#include <cstddef>

#include "kernels/selecting.h"
#include "passes/compaction.h"
#include "passes/sorting.h"
#include "platform/secret.h"

namespace tacit {

struct RowRun {
  SecretCount first;
  SecretCount count;
};

// From the first to the last row of the mask `live` whose key is between the edges. Those rows are
// in order. The edges' words have the flips XORed in already.
// Leaks: the numbers of rows and key words. Cost: O(n).
RowRun LocateRun(Context& context, const Plane& live, const Planes& keys, const KeyFlips& flips,
                 KeyEdge lower, KeyEdge upper);

// `slots` rows, at least one and no fewer than the run's: those of the run, of which the live ones
// are occupied. Row r is written to slot r mod a power of two, and that ring is then rotated.
// Leaks: the numbers of rows, slots and planes. Cost: O(n + slots log slots).
Routed ContinuousSelect(Context& context, const Plane& live, const Planes& planes, RowRun run,
                        size_t slots);

}  // namespace tacit
