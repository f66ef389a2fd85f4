// Row-by-row work on single planes. An output may be one of the inputs.
// Leaks: the number of rows. Cost: O(n).
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/tile.h"

namespace tacit {

enum class WordOp {
  kAnd,
  kAndNot,
  kOr,
  kXor,
  kAdd,
  kSubtract,
  // The rest give masks.
  kEqual,
  kSignedLess,
  kSharesBits,
};

struct WordKernels {
  void (*apply)(WordOp op, const Word* a, const Word* b, Word* out, size_t rows);
  void (*apply_constant)(WordOp op, const Word* a, Word b, Word* out, size_t rows);
  // Bit 31 from the first mask, bit 30 from the second, and so on.
  void (*pack_masks)(ConstTile masks, Word* out);
  // The mask of the rows that differ in any plane from the row before. That of row 0 is `before`.
  void (*changes)(ConstTile tile, const Word* before, Word* out);
  // Of exactly `rows` words.
  uint64_t (*count_nonzero)(const Word* words, size_t rows);
  void (*number_rows)(Word first, Word* out, size_t rows);
};

}  // namespace tacit
