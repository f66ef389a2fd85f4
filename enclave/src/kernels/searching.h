// Binary search of a few sorted rows, for many keys at once. Each step looks a word up in a table
// by permuting every vector of it, so it touches them all, but compares only one for each key.
// Leaks: the numbers of rows and planes.
#pragma once

#include <cstddef>

#include "kernels/tile.h"
#include "platform/sizes.h"

namespace tacit {

// A table is read in pieces of so many words.
constexpr size_t kTableWords = 32;

// A search starts at row 0, and may go on by half of PowerOfTwoUp(rows), then a quarter and so on.
// These are the rows that one such step can land on: its odd multiples, or else the last row.
constexpr size_t PivotsAt(size_t step, size_t rows) { return (rows - 1) / (2 * step) + 1; }

struct SortedRows {
  // Keys as signed words: that of row 0, and then each step's pivots, each list padded to a
  // multiple of kTableWords.
  ConstTile pivots;
  // It has the exact rows, of which there is one at least.
  ConstTile payload;
  // Secret. The rows before it match nothing.
  Word first_live;
};

struct SearchingKernels {
  size_t lanes;
  // For each probe row, `answers` gets a mask of whether a row has its key, and the payload of the
  // last that does. A key's words are first XORed with `flips`. Cost: O(n m / lanes).
  void (*search)(ConstTile probe, const Word* flips, const SortedRows& rows, Tile answers);
};

}  // namespace tacit
