// What the alternatives cost among which the engine chooses at run time, in nanoseconds of one
// thread. Work.java in the planner has the same formulas, and explains their terms.
// Leaks: nothing. Every argument is public.
#pragma once

#include <cstddef>

#include "platform/limits.h"

namespace tacit::costs {

// Whether keeping so many slots gains enough to be worth moving the rows.
constexpr bool ShedsEnough(size_t slots, size_t kept) { return 4 * kept < 3 * slots; }

double Rowwise(size_t slots, size_t planes);

double LargeSelect(size_t slots);
double SmallSelect(size_t slots, size_t kept, size_t planes);
double RoutingSelect(size_t slots, size_t kept, size_t planes);
double HashSelect(size_t slots, size_t kept, size_t planes);
double NaiveSelect(size_t slots, size_t kept, size_t planes);

double Locate(size_t slots, size_t key_planes);
double ContinuousSelect(size_t slots, size_t kept, size_t planes);
double Pick(size_t slots, size_t keys, size_t key_planes, size_t planes);

// Some ORAM accesses, and the words that they pass over.
struct TreeReads {
  double accesses = 0;
  double words = 0;
};
double TreeRead(TreeReads reads, size_t table_slots, size_t rows, size_t row_planes);

double Sort(size_t slots, size_t key_planes, size_t payload_planes);
double AllPairs(size_t left, size_t right, size_t key_planes, size_t carried_planes);
// Its tables are outside the memory budget.
constexpr bool CanSearch(size_t right, size_t key_planes, size_t carried_planes) {
  return right > 0 && right <= kChunkRows && key_planes + carried_planes <= 64;
}
// Of a right side that is in order, on vectors of so many lanes.
double Search(size_t left, size_t right, size_t key_planes, size_t carried_planes, size_t lanes);
// Of sides that are in order.
double Merge(size_t left, size_t right, size_t key_planes, size_t carried_planes);
// The same, but a far longer right side is first narrowed to so many rows for each left one.
size_t Stride(size_t left, size_t right);
double MergeInOrder(size_t left, size_t right, size_t key_planes, size_t carried_planes);
// Of a left side that is not, and so is sorted, merged and sorted back a block at a time.
size_t ProbeBlock(size_t left, size_t right);
double MergeByBlocks(size_t left, size_t right, size_t key_planes, size_t carried_planes);

// How many times faster than one thread some threads pass over so many slots.
double Speedup(size_t threads, size_t slots);

}  // namespace tacit::costs
