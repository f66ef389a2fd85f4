// Small numbers, packed by bit: bit k of word j of plane b is bit b of number 32 j + k.
// Leaks: the numbers of rows, bits and runs.
#pragma once

#include <cstddef>
#include <vector>

#include "kernels/slices.h"
#include "memory/plane.h"
#include "relation/context.h"

namespace tacit {

// The low bits of each word. Cost: O(n).
Planes PackBits(Context& context, const Plane& numbers, size_t bits);

// The inverse, of so many numbers. Cost: O(n).
Plane UnpackBits(Context& context, const Planes& slices, size_t rows);

// One bit for each number, packed alike: whether it is in any of the runs. The bits past the last
// number are unspecified. Cost: O(n bits / 32) for each run.
Plane MarkRuns(Context& context, const Planes& slices, const std::vector<NumberRun>& runs);

}  // namespace tacit
