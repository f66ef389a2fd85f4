#include "passes/splice.h"

#include <algorithm>

#include "passes/chunks.h"

namespace tacit {

size_t ReadPieces(const Pieces& pieces, size_t first, size_t rows, Word* into) {
  size_t done = 0;
  for (auto piece = pieces.begin(); piece != pieces.end() && done < rows; ++piece) {
    const size_t skipped = std::min(first, piece->rows);
    const size_t taken = std::min(rows - done, piece->rows - skipped);
    const size_t start = piece->backwards ? piece->rows - skipped - taken : skipped;
    piece->plane.Read(piece->first + start, taken, into + done);
    if (piece->backwards) std::reverse(into + done, into + done + taken);
    first -= skipped;
    done += taken;
  }
  return done;
}

Plane Splice(Context& context, const Pieces& pieces) {
  size_t rows = 0;
  for (const Piece& piece : pieces) rows += piece.rows;
  return MapChunks(context, rows, {}, [&](ConstTile in, Word* out, size_t chunk) {
    ReadPieces(pieces, chunk * kChunkRows, in.rows, out);
  });
}

Plane Next(Context& context, const Plane& plane, Word edge) {
  if (plane.rows() == 0) return plane;
  return Splice(context,
                {{plane, 1, plane.rows() - 1}, Piece::All(Plane::Filled(context.pool(), 1, edge))});
}

Plane Previous(Context& context, const Plane& plane, Word edge) {
  if (plane.rows() == 0) return plane;
  return Splice(context,
                {Piece::All(Plane::Filled(context.pool(), 1, edge)), {plane, 0, plane.rows() - 1}});
}

Plane Reversed(Context& context, const Plane& plane) {
  return Splice(context, {Piece::Backwards(plane)});
}

Planes Reversed(Context& context, Planes planes) {
  for (Plane& plane : planes) plane = Reversed(context, plane);
  return planes;
}

Word WordAt(const Plane& plane, size_t row) {
  Word word = 0;
  plane.Read(row, 1, &word);
  return word;
}

}  // namespace tacit
