// The sizes and limits that the engine works to.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tacit {

// All data is held in 32-bit words.
using Word = uint32_t;
constexpr Word kAllOnes = ~Word{0};
constexpr Word kTopBit = Word{1} << 31;

// Rows in a chunk: the unit of sealing, spilling and parallel work.
constexpr size_t kChunkRows = 8192;
// Kernels handle rows in multiples of this, whatever their vector width.
constexpr size_t kBlockRows = 64;

// The least size that is ever revealed.
constexpr size_t kMinRevealedSize = 64;
// Slots in any one relation. Row numbers must leave a word's top two bits free.
constexpr size_t kMaxSlots = size_t{1} << 29;

constexpr size_t kMinTextClassBytes = 32;
constexpr size_t kMaxTextBytes = size_t{64} << 10;
constexpr size_t kMaxColumns = 1600;
constexpr size_t kMaxExpressionDepth = 256;

constexpr size_t kDefaultMemoryBytes = size_t{2} << 30;

}  // namespace tacit
