// Finds the entries of a dictionary that lie in a range of values. No comparison branches.
#pragma once

#include <cstddef>
#include <functional>

#include "index/key_values.h"
#include "kernels/slices.h"
#include "relation/context.h"
#include "storage/dictionary.h"

namespace tacit::plain {

// The rank of an edge among `size` entries, which are in order from the place `start` round to the
// one before it. `precedes` says whether the entry at a place is before the edge.
// Leaks: the place of the edge. Every step follows from that alone, whatever the start.
// Cost: O(log size).
SecretCount RankAmongRotated(size_t size, SecretCount start,
                             const std::function<SecretBool(size_t)>& precedes);

// In a sorted or a rotated dictionary, by binary search.
// Leaks: the places of both ends. Cost: O(log entries).
NumberRun SearchRun(Context& context, const Dictionary& dictionary, const KeyInterval& interval);

// The same, by comparing every entry. Leaks: nothing. Cost: O(entries).
NumberRun CountRun(Context& context, const Dictionary& dictionary, KeyInterval interval);

// In any dictionary: the mask of those entries. Leaks: nothing. Cost: O(entries).
Plane EntriesWithin(Context& context, const Dictionary& dictionary, KeyInterval interval);

}  // namespace tacit::plain
