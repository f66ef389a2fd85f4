#include "plain/partners.h"

#include <algorithm>
#include <array>
#include <utility>

#include "plain/key_table.h"

namespace tacit::plain {
namespace {

// With so many right rows for each left one, searching beats reading them all.
constexpr size_t kSearchedRatio = 4;
// So many searches go step by step together, and wait for memory at once.
constexpr size_t kBatchRows = 32;

SortKeys AllOf(const Relation& keys) { return Ascending(ColumnRange(0, keys.columns.size())); }

// With no branch on the words, which no processor could predict.
size_t OneIfLess(const Word* a, const Word* b, size_t width) {
  uint64_t borrow = 0;
  for (size_t i = width; i-- > 0;) borrow = (uint64_t{a[i]} - b[i] - borrow) >> 63;
  return borrow;
}

}  // namespace

Partners::Partners(Context& context, const Relation& left, const Relation& right)
    : left_(context, left, AllOf(left)),
      right_(context, right, AllOf(right)),
      runs_(left_.size(), context.pool()),
      by_key_(context.pool()) {
  const bool in_order = IsInOrder(right, AllOf(right));
  if (in_order && kSearchedRatio * left_.size() <= right_.size()) {
    const Chunking chunking{left_.size()};
    context.ParallelFor(chunking.chunks(), [&](size_t chunk) {
      for (size_t done = 0; done < chunking.RowsIn(chunk); done += kBatchRows) {
        Search(chunk * kChunkRows + done, std::min(kBatchRows, chunking.RowsIn(chunk) - done));
      }
    });
    context.NoteMethod("binary search");
  } else if (in_order && IsInOrder(left, AllOf(left))) {
    Merge();
    context.NoteMethod("plain merge");
  } else {
    Hash(context);
    context.NoteMethod("hash join");
  }
}

// The smaller side goes into the table.
void Partners::Hash(Context& context) {
  const bool of_left = left_.size() < right_.size();
  const KeyTable table(context, of_left ? left_ : right_);
  const Slots others = table.Find(of_left ? right_ : left_);
  RowsByKey right(context, of_left ? others : table.numbers(), table.size());
  const Slots& keys = of_left ? table.numbers() : others;
  for (size_t row = 0; row < keys.size(); ++row) {
    if (keys[row] == kNoSlot) continue;
    const Word first = right.starts[keys[row]];
    runs_[row] = {first, right.starts[keys[row] + 1] - first};
  }
  by_key_ = std::move(right.rows);
}

void Partners::Merge() {
  size_t first = 0;
  for (size_t row = 0; row < left_.size(); ++row) {
    while (first < right_.size() && right_.Compare(first, left_[row]) < 0) ++first;
    runs_[row] = RunFrom(first, left_[row]);
  }
}

void Partners::Search(size_t first_row, size_t rows) {
  std::array<size_t, kBatchRows> lows{};
  const auto step_up = [&](size_t looks_ahead, size_t step) {
    for (size_t i = 0; i < rows; ++i) {
      lows[i] +=
          step * OneIfLess(right_[lows[i] + looks_ahead], left_[first_row + i], left_.width());
    }
  };
  for (size_t span = right_.size(); span > 1; span -= span / 2) step_up(span / 2, span / 2);
  step_up(0, 1);
  for (size_t i = 0; i < rows; ++i) runs_[first_row + i] = RunFrom(lows[i], left_[first_row + i]);
}

// Of right rows in order, none of which from `first` on is less than the key. Most runs are short,
// so the step doubles from one and then halves.
Partners::Run Partners::RunFrom(size_t first, const Word* key) const {
  const auto has_rows = [&](size_t count) {
    return first + count <= right_.size() && right_.Compare(first + count - 1, key) == 0;
  };
  size_t count = 0;
  size_t step = 1;
  for (; has_rows(count + step); step *= 2) count += step;
  while ((step /= 2) > 0) count += has_rows(count + step) ? step : 0;
  return {static_cast<Word>(first), static_cast<Word>(count)};
}

}  // namespace tacit::plain
