// Kernels on a row's text with a wire for each byte. They leak what those of kernel.h do.
#pragma once

#include <cstddef>

#include "expressions/kernel.h"

namespace tacit::expressions {

// An item is a word with this many bits of payload, below the distance that it is to move. Zero is
// no item.
constexpr size_t kPayloadBits = 9;

struct ByteKernels {
  // Four bytes of text -> only those of the character that starts at the first, if one does.
  Kernel character;
  // (items...) -> the same, moved. Distances never fall, and no two items end in one place.
  Kernel move_left;
  // Likewise, where the items start side by side. There may be more outputs than inputs.
  Kernel move_right;
  // (keys..., then a key and a value for each entry) -> each key's first value, or zero.
  Kernel look_up;
  // (the four bytes from each place..., then a word and its bytes' mask for each word of a text)
  // -> whether that text is at each place.
  Kernel match;
};

}  // namespace tacit::expressions
