// Sorts and merges planes of any length.
// Leaks: the numbers of rows, planes and keys.
#pragma once

#include <vector>

#include "memory/plane.h"
#include "relation/context.h"

namespace tacit {

// The first planes are the key. Each has a word that, XORed in, makes its order that of signed
// integers, ascending.
using KeyFlips = std::vector<Word>;

constexpr Word kSignedOrder = 0;
constexpr Word kUnsignedOrder = kTopBit;

// It pads the input with rows of the greatest key, and cuts as many off afterwards. So a row whose
// every key word is the greatest may come back with zeros in its other planes.
// Cost: O(n log² n).
Planes SortPlanes(Context& context, const Planes& planes, const KeyFlips& flips);

// Of two inputs that are each in order. Cost: O(n log n).
Planes MergePlanes(Context& context, const Planes& first, const Planes& second,
                   const KeyFlips& flips);

}  // namespace tacit
