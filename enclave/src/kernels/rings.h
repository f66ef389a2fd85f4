// Compaction, and its inverse with copies, one plane at a time.
//
// A ring is a power of two of rows that holds a run of places, each at its number modulo that
// length. Two neighbouring rings become one, or one becomes two, by a stage that depends only on
// the place at which each begins, as in the ORCompact of Sasy, Johnson and Goldberg. So no row
// carries its destination. A tile's course has those places, and a permutation for each vector.
// Leaks: the numbers of rows.
#pragma once

#include <cstddef>

#include "platform/limits.h"

namespace tacit {

enum class Flow {
  kGather,  // The marked rows go to their places.
  kSpread,  // Each row gets the word at its place, which rises by one at each marked row.
};

// The words in the course of a tile of so many rows.
constexpr size_t CourseWords(size_t rows) { return rows / 2; }

constexpr size_t kMostRingLegs = 8;

// Places are secret, and `rows` is a power of two, kBlockRows at least. The cost is O(rows) for
// each stage.
struct RingKernels {
  // Plots the course of a tile. The mask `marks` has `marked_rows` exact rows, and `before` marks
  // come before it. In gathering, those whose places fall outside [0, end) are dropped.
  void (*plot)(Flow flow, const Word* marks, size_t marked_rows, Word before, Word end, size_t rows,
               Word* course);
  // Gathers each `ring_rows` rows into a ring.
  void (*gather)(const Word* from, const Word* course, size_t rows, size_t ring_rows, Word* rings);
  // Lays those rings over the first `ring_rows` places, in order.
  void (*collect)(const Word* rings, const Word* course, size_t rows, size_t ring_rows, Word* onto);
  // Spreads each ring over its own rows.
  void (*spread)(Word* rings, const Word* course, size_t rows, size_t ring_rows);
  // The stages that join 2, 4 or 8 rings of 2^ring_bits rows, or split one into those, on one chunk
  // of each. `places` has where each ring begins, and `first_row` where the chunks do in theirs.
  void (*across)(Flow flow, Word* const* legs, const Word* places, size_t leg_count,
                 size_t ring_bits, size_t first_row);
};

}  // namespace tacit
