#include "kernels/slices.h"

#include "kernels/vec.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

// Swaps the two blocks off the diagonal of each square, for squares of every size.
void Transpose(Tile tile) {
  Word low_halves = kAllOnes;
  for (size_t half = kSliceRows / 2; half > 0; half /= 2) {
    low_halves ^= low_halves << half;
    for (size_t plane = 0; plane < kSliceRows; ++plane) {
      if ((plane & half) != 0) continue;
      Word* upper = tile.planes[plane];
      Word* lower = tile.planes[plane + half];
      for (size_t row = 0; row < tile.rows; row += kLanes) {
        const Vec moved = ((Load(upper + row) >> half) ^ Load(lower + row)) & low_halves;
        Store(upper + row, Load(upper + row) ^ (moved << half));
        Store(lower + row, Load(lower + row) ^ moved);
      }
    }
  }
}

// The borrow out of one bit of a subtraction. Past the top bit, it says that the number is less.
TACIT_INLINE Vec Borrow(Vec bits, Vec bound, Vec borrow) {
  return Select(bits ^ bound, bound, borrow);
}

void MarkRun(ConstTile slices, NumberRun run, Word* found) {
  Vec firsts[kSliceRows];
  Vec ends[kSliceRows];
  for (size_t bit = 0; bit < slices.count; ++bit) {
    firsts[bit] = Negative(Splat(run.first << (kSliceRows - 1 - bit)));
    ends[bit] = Negative(Splat(run.end << (kSliceRows - 1 - bit)));
  }
  for (size_t row = 0; row < slices.rows; row += kLanes) {
    Vec below_first{};
    Vec below_end{};
    for (size_t bit = 0; bit < slices.count; ++bit) {
      const Vec bits = Load(slices.planes[bit] + row);
      below_first = Borrow(bits, firsts[bit], below_first);
      below_end = Borrow(bits, ends[bit], below_end);
    }
    Store(found + row, Load(found + row) | (below_first ^ below_end ^ run.wraps));
  }
}

constexpr SliceKernels kKernels{Transpose, MarkRun};

}  // namespace
}  // namespace TACIT_ISA

template <>
const SliceKernels& BuiltFor<SliceKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
