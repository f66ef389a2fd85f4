#include "passes/slices.h"

#include <algorithm>
#include <array>

#include "passes/chunks.h"

namespace tacit {
namespace {

constexpr size_t kWordsPerChunk = kChunkRows / kSliceRows;

// One chunk's numbers, either by bit or by their place in a word.
class Square {
 public:
  Square() {
    for (size_t i = 0; i < kSliceRows; ++i) planes_[i] = &words_[i * kWordsPerChunk];
  }

  Word* plane(size_t index) { return planes_[index]; }
  Word& number(size_t row) { return planes_[row % kSliceRows][row / kSliceRows]; }

  void Transpose(const Context& context) {
    context.kernels<SliceKernels>().transpose({planes_.data(), kSliceRows, kWordsPerChunk});
  }

 private:
  std::vector<Word> words_ = std::vector<Word>(kChunkRows);
  std::array<Word*, kSliceRows> planes_{};
};

}  // namespace

Planes PackBits(Context& context, const Plane& numbers, size_t bits) {
  Planes slices = AllocatePlanes(context.pool(), bits, DivideUp(numbers.rows(), kSliceRows));
  const Chunking chunking = numbers.chunking();
  context.ParallelFor(chunking.chunks(), [&](size_t chunk) {
    const size_t rows = chunking.RowsIn(chunk);
    const ReadPins pins(numbers, chunk);
    Square square;
    for (size_t row = 0; row < rows; ++row) square.number(row) = pins[0][row];
    square.Transpose(context);
    for (size_t bit = 0; bit < bits; ++bit) {
      slices[bit].Write(chunk * kWordsPerChunk, DivideUp(rows, kSliceRows), square.plane(bit));
    }
  });
  return slices;
}

Plane UnpackBits(Context& context, const Planes& slices, size_t rows) {
  return MapChunks(context, rows, {}, [&](ConstTile tile, Word* numbers, size_t chunk) {
    Square square;
    for (size_t bit = 0; bit < slices.size(); ++bit) {
      slices[bit].Read(chunk * kWordsPerChunk, DivideUp(tile.rows, kSliceRows), square.plane(bit));
    }
    square.Transpose(context);
    for (size_t row = 0; row < tile.rows; ++row) numbers[row] = square.number(row);
  });
}

Plane MarkRuns(Context& context, const Planes& slices, const std::vector<NumberRun>& runs) {
  const SliceKernels& kernels = context.kernels<SliceKernels>();
  return MapChunks(context, slices.front().rows(), slices,
                   [&](ConstTile tile, Word* found, size_t /*chunk*/) {
                     std::fill_n(found, RoundUp(tile.rows, kBlockRows), 0);
                     for (const NumberRun& run : runs) kernels.mark_run(tile, run, found);
                   });
}

}  // namespace tacit
