// The step from planes to the tiles that kernels take.
#pragma once

#include <cstddef>
#include <vector>

#include "kernels/tile.h"
#include "memory/plane.h"
#include "relation/context.h"

namespace tacit {

template <typename WordType>
TileOf<WordType> AsTile(const Pins<WordType>& pins, size_t rows) {
  return {pins.data(), pins.size(), rows};
}

// Pins some rows, all in one chunk, for writing.
class RowsOfChunk {
 public:
  RowsOfChunk(const Planes& planes, size_t first, size_t rows)
      : pins_(planes, first / kChunkRows), rows_(rows) {
    for (size_t i = 0; i < pins_.size(); ++i) starts_.push_back(pins_[i] + first % kChunkRows);
  }

  Tile tile() const { return {starts_.data(), starts_.size(), rows_}; }

 private:
  WritePins pins_;
  std::vector<Word*> starts_;
  size_t rows_;
};

// A new plane, filled in parallel by fill(tile of the inputs, words, chunk).
template <typename Fill>
Plane MapChunks(Context& context, size_t rows, const Planes& inputs, Fill fill) {
  Plane result = Plane::Allocate(context.pool(), rows);
  const Chunking chunking{rows};
  context.ParallelFor(chunking.chunks(), [&](size_t chunk) {
    const ReadPins in(inputs, chunk);
    const WritePins out(result, chunk);
    fill(AsTile(in, chunking.RowsIn(chunk)), out[0], chunk);
  });
  return result;
}

inline Planes Slice(const Planes& planes, size_t first, size_t count) {
  const auto begin = planes.begin() + static_cast<std::ptrdiff_t>(first);
  return {begin, begin + static_cast<std::ptrdiff_t>(count)};
}

inline Planes From(const Planes& planes, size_t first) {
  return Slice(planes, first, planes.size() - first);
}

inline Planes Joined(Planes first, const Planes& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace tacit
