#include "operators/naive_select.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "oram/oram.h"
#include "passes/chunks.h"
#include "passes/network.h"
#include "passes/rows.h"
#include "passes/splice.h"

namespace tacit {
namespace {

// The kept rows, as a stack. Each block has the address of the one below, so there is no position
// map.
class RowStack {
 public:
  RowStack(Context& context, size_t capacity, size_t row_words)
      : oram_(context.machine(), {capacity, kLinkWords + row_words}),
        block_(kLinkWords + row_words) {}

  SecretCount size() const { return size_; }
  SecretBool overflowed() const { return oram_.overflowed(); }

  void PushIf(SecretBool pushes, const Word* row) {
    block_[0] = top_.id.secret_word();
    block_[1] = top_.leaf.secret_word();
    std::copy_n(row, block_.size() - kLinkWords, block_.begin() + kLinkWords);
    SetTopIf(pushes, oram_.Put(pushes, block_.data()));
    size_ = size_ + SecretCount::OneIf(pushes);
  }

  // The row, or zeros. They last until the next call.
  const Word* PopIf(SecretBool pops) {
    oram_.Take({SecretCount::Select(pops, top_.id, {}), top_.leaf}, block_.data());
    SetTopIf(pops, {SecretCount(block_[0]), SecretCount(block_[1])});
    size_ = size_ - SecretCount::OneIf(pops);
    return block_.data() + kLinkWords;
  }

 private:
  static constexpr size_t kLinkWords = 2;

  void SetTopIf(SecretBool sets, BlockAddress address) {
    top_ = {SecretCount::Select(sets, address.id, top_.id),
            SecretCount::Select(sets, address.leaf, top_.leaf)};
  }

  Oram oram_;
  std::vector<Word> block_;
  BlockAddress top_;
  SecretCount size_;
};

}  // namespace

Routed NaiveSelect(Context& context, const Plane& keep, const Planes& planes, size_t slots) {
  SecretBool overflowed;
  const auto select = [&](size_t first, size_t count) {
    RowStack stack(context, slots, 1 + count);
    RowReader reader(Joined({keep}, Slice(planes, first, count)));
    for (size_t row = 0; row < keep.rows(); ++row) {
      context.RequireNotCanceled();
      const Word* words = reader.Next();
      stack.PushIf(SecretBool::Nonzero(words[0]) & (stack.size() < SecretCount(slots)), words);
    }
    RowWriter writer(context.pool(), 1 + count, slots);
    for (size_t slot = slots; slot-- > 0;) {
      context.RequireNotCanceled();
      writer.Add(stack.PopIf(SecretCount(slot) < stack.size()));
    }
    overflowed = overflowed | stack.overflowed();
    Planes rows = writer.planes();
    for (Plane& plane : rows) plane = Reversed(context, plane);
    return rows;
  };
  const Planes rows = InShares(context, 1, planes.size(), select);
  if (context.Reveal(overflowed, Reason::kStashOverflow)) {
    return CompactPlanes(context, keep, planes, slots);
  }
  return {rows[0], From(rows, 1)};
}

}  // namespace tacit
