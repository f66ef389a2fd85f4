// Seeded random inputs that favour the edges.
#pragma once

#include <array>
#include <random>
#include <vector>

#include "support/test_machine.h"

namespace tacit {

class Seeded {
 public:
  explicit Seeded(uint64_t seed) : engine_(seed) {}

  size_t Below(size_t end) { return engine_() % end; }
  bool OneIn(size_t times) { return Below(times) == 0; }
  uint64_t Bits() { return engine_(); }

  // Often an extreme, so that ties and carries are common.
  Word AnyWord() {
    constexpr std::array<Word, 5> kEdges = {0, 1, ~kTopBit, kTopBit, kAllOnes};
    return OneIn(2) ? kEdges[Below(kEdges.size())] : static_cast<Word>(engine_());
  }

  std::vector<Word> Words(size_t rows) {
    std::vector<Word> words(rows);
    for (Word& word : words) word = AnyWord();
    return words;
  }

  // Anything from empty to full.
  std::vector<Word> Mask(size_t rows) {
    constexpr std::array<size_t, 6> kPerMille = {0, 1, 30, 500, 970, 1000};
    const size_t per_mille = kPerMille[Below(kPerMille.size())];
    std::vector<Word> mask(rows);
    for (Word& word : mask) word = Below(1000) < per_mille ? kAllOnes : 0;
    return mask;
  }

 private:
  std::mt19937_64 engine_;
};

// Sizes about each boundary of vectors, blocks, chunks, and powers of two of chunks.
inline std::vector<size_t> EdgeSizes() {
  if (RUNNING_ON_VALGRIND) return {0, 1, 100, 4 * kChunkRows + 77};
  return {0,
          1,
          2,
          17,
          63,
          64,
          65,
          700,
          kChunkRows - 1,
          kChunkRows,
          kChunkRows + 1,
          3 * kChunkRows,
          4 * kChunkRows + 77,
          7 * kChunkRows - 5,
          19 * kChunkRows + 1};
}

}  // namespace tacit
