// What kernels work on: the same rows of several planes, in memory.
#pragma once

#include <cstddef>

#include "platform/limits.h"

namespace tacit {

template <typename WordType>
struct TileOf {
  WordType* const* planes;
  size_t count;
  // Each plane has room for this many, rounded up to a multiple of kBlockRows.
  size_t rows;
};

using Tile = TileOf<Word>;
using ConstTile = TileOf<const Word>;

}  // namespace tacit
