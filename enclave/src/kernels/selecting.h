// The inner loops of the hash and continuous selects. Routes are as in kernels/routing.h.
// Leaks: the numbers of rows and planes.
#pragma once

#include <cstddef>

#include "kernels/tile.h"

namespace tacit {

// A place among keys: before all that start with these words, or after them if that mask is set.
struct KeyEdge {
  const Word* words;
  size_t count;
  Word after;
};

// How far some rows reach, from either end. Zero if there are none.
struct Reach {
  Word from_front;
  Word from_back;
};

struct SelectingKernels {
  // Offers the kBlockRows rows from `row` of `in` to a bucket, which has several times as many
  // rows and a plane of tags first. Row r takes the first of rows r, r + kBlockRows and so on
  // whose tag is zero, and gives up its own. A row whose tag is zero stays out. Cost: O(bucket).
  void (*place)(Word* tags, ConstTile in, size_t row, Tile bucket);

  // Among the exact rows of `live`: how far from the front those before `upper` reach, and how far
  // from the back those that are not before `lower`. Words compare as signed, once a key's is
  // XORed with its plane's flip. Cost: O(n).
  Reach (*locate)(ConstTile keys, const Word* flips, const Word* live, KeyEdge lower,
                  KeyEdge upper);
  // ORs row r into row r mod `ring_rows`, a power of two, if its place `first + r` is in [0, end).
  // With `routes`, the words are a mask, and it is the row's route that goes in. Cost: O(n).
  void (*wind)(const Word* words, size_t rows, Word first, Word end, bool routes, Word* ring,
               size_t ring_rows);
  // The mask of the rows that are before the edge, with words as for `locate`. Cost: O(n).
  void (*mark_before)(ConstTile keys, const Word* flips, KeyEdge edge, Word* out);
};

}  // namespace tacit
