// Copies rows between public places.
// Leaks: the places. Cost: O(n).
#pragma once

#include <cstddef>
#include <vector>

#include "memory/plane.h"
#include "relation/context.h"

namespace tacit {

// A run of one plane's rows.
struct Piece {
  static Piece All(const Plane& plane) { return {plane, 0, plane.rows(), false}; }
  static Piece Backwards(const Plane& plane) { return {plane, 0, plane.rows(), true}; }

  Plane plane;
  size_t first;
  size_t rows;
  bool backwards = false;
};

using Pieces = std::vector<Piece>;

// Reads up to `rows` rows from `first` of the pieces laid end to end. Returns how many there were.
size_t ReadPieces(const Pieces& pieces, size_t first, size_t rows, Word* into);

// The pieces end to end.
Plane Splice(Context& context, const Pieces& pieces);

// Each row gets the word of the row after it, and the last gets `edge`.
Plane Next(Context& context, const Plane& plane, Word edge);

// Each row gets the word of the row before it, and the first gets `edge`.
Plane Previous(Context& context, const Plane& plane, Word edge);

Plane Reversed(Context& context, const Plane& plane);
Planes Reversed(Context& context, Planes planes);

Word WordAt(const Plane& plane, size_t row);

}  // namespace tacit
