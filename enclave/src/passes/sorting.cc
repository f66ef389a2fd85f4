#include "passes/sorting.h"

#include <algorithm>

#include "kernels/bitonic.h"
#include "kernels/words.h"
#include "passes/chunks.h"
#include "passes/network.h"
#include "passes/splice.h"

namespace tacit {
namespace {

// Bitonic networks for any number of tiles, after H. W. Lang: a sequence that falls and then rises
// stays bitonic when greater rows are imagined after it, and those never move.
class Sorter {
 public:
  Sorter(Context& context, std::vector<Pieces> sources, size_t rows, const KeyFlips& flips)
      : context_(context),
        kernels_(context.kernels<BitonicKernels>()),
        sources_(std::move(sources)),
        rows_(rows),
        flips_(flips),
        network_(context, sources_.size(), rows) {}

  Planes Sorted() const {
    if (rows_ > 0) Sort(0, network_.tiles(), false, true);
    return network_.Prefix(rows_);
  }

  Planes Merged() const {
    network_.OnEachTile([&](Tile tile, size_t index) { Fill(tile, index); });
    if (rows_ > 0) Merge(0, network_.tiles(), false, true);
    return network_.Prefix(rows_);
  }

 private:
  void Fill(Tile tile, size_t index) const {
    for (size_t plane = 0; plane < tile.count; ++plane) {
      Word* words = tile.planes[plane];
      const size_t rows = ReadPieces(sources_[plane], index * kChunkRows, tile.rows, words);
      std::fill(words + rows, words + tile.rows,
                plane < flips_.size() ? ~kTopBit ^ flips_[plane] : 0);
    }
    FlipKeys(tile);
  }

  void FlipKeys(Tile tile) const {
    for (size_t key = 0; key < flips_.size(); ++key) {
      if (flips_[key] == 0) continue;
      context_.kernels<WordKernels>().apply_constant(WordOp::kXor, tile.planes[key], flips_[key],
                                                     tile.planes[key], tile.rows);
    }
  }

  void Sort(size_t first, size_t count, bool descending, bool is_last) const {
    if (count == 1) {
      return network_.OnTile(first, [&](Tile tile, size_t index) {
        Fill(tile, index);
        kernels_.sort(tile, flips_.size(), descending);
        if (is_last) FlipKeys(tile);
      });
    }
    const size_t half = count / 2;
    context_.ParallelFor(2, [&](size_t second) {
      if (second == 0) return Sort(first, half, !descending, false);
      return Sort(first + half, count - half, descending, false);
    });
    Merge(first, count, descending, is_last);
  }

  void Merge(size_t first, size_t count, bool descending, bool is_last) const {
    const auto across = [&](const Tile* legs, size_t leg_count, size_t /*stride*/) {
      kernels_.merge_across(legs, leg_count, flips_.size(), descending);
    };
    if (count == PowerOfTwoUp(count)) {
      return network_.Butterfly(first, count, true, across, [&](Tile tile, size_t /*index*/) {
        kernels_.merge(tile, flips_.size(), descending);
        if (is_last) FlipKeys(tile);
      });
    }
    const size_t whole = PowerOfTwoUp(count) / 2;
    network_.PairUp(first, count - whole, whole, across);
    context_.ParallelFor(2, [&](size_t second) {
      if (second == 0) return Merge(first, whole, descending, is_last);
      return Merge(first + whole, count - whole, descending, is_last);
    });
  }

  Context& context_;
  const BitonicKernels& kernels_;
  const std::vector<Pieces> sources_;
  const size_t rows_;
  const KeyFlips& flips_;
  const Network network_;
};

// Runs `finish` on a Sorter for each share of the planes. source(i) is where plane i comes from.
template <typename Source>
Planes RunSorter(Context& context, size_t planes, size_t rows, const KeyFlips& flips, Source source,
                 Planes (Sorter::*finish)() const) {
  const size_t keys = flips.size();
  return InShares(context, keys, planes - keys, [&](size_t first, size_t count) {
    std::vector<Pieces> sources;
    sources.reserve(keys + count);
    for (size_t i = 0; i < keys + count; ++i) sources.push_back(source(i < keys ? i : first + i));
    return (Sorter(context, std::move(sources), rows, flips).*finish)();
  });
}

}  // namespace

Planes SortPlanes(Context& context, const Planes& planes, const KeyFlips& flips) {
  const auto source = [&](size_t plane) { return Pieces{Piece::All(planes[plane])}; };
  return RunSorter(context, planes.size(), planes[0].rows(), flips, source, &Sorter::Sorted);
}

Planes MergePlanes(Context& context, const Planes& first, const Planes& second,
                   const KeyFlips& flips) {
  const auto source = [&](size_t plane) {
    return Pieces{Piece::Backwards(first[plane]), Piece::All(second[plane])};
  };
  const size_t rows = first[0].rows() + second[0].rows();
  return RunSorter(context, first.size(), rows, flips, source, &Sorter::Merged);
}

}  // namespace tacit
