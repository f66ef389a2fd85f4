#include "plain/sort.h"

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "operators/sort.h"
#include "plain/gather.h"
#include "storage/layout.h"

namespace tacit::plain {
namespace {

// The network moves whole rows, many at a time. From this width, to move each once is cheaper.
constexpr size_t kWideRowWords = 12;

// A word of a row's key, above the row's number.
using Entry = uint64_t;
constexpr int kRowBits = 32;

// Entries whose keys agree before `word`.
struct Tie {
  Entry* first;
  Entry* end;
  size_t word;
};

// Sorts by one word, and adds the ties that are left.
void Break(const ExposedKeys& keys, const Tie& tie, Leased<Tie>& ties) {
  for (Entry* entry = tie.first; entry != tie.end; ++entry) {
    const auto row = static_cast<Word>(*entry);
    *entry = Entry{keys[row][tie.word]} << kRowBits | row;
  }
  if (!std::is_sorted(tie.first, tie.end)) std::sort(tie.first, tie.end);
  if (tie.word + 1 == keys.width()) return;
  for (Entry* first = tie.first; first != tie.end;) {
    Entry* end = std::find_if(first, tie.end,
                              [&](Entry entry) { return (entry ^ *first) >> kRowBits != 0; });
    if (end - first > 1) ties.push_back({first, end, tie.word + 1});
    first = end;
  }
}

}  // namespace

Slots SortedRows(Context& context, const ExposedKeys& keys, size_t first) {
  Leased<Entry> entries(keys.size() - first, context.pool());
  std::iota(entries.begin(), entries.end(), first);
  Leased<Tie> ties(context.pool());
  if (keys.width() > 0) ties.push_back({entries.data(), entries.data() + entries.size(), 0});
  while (!ties.empty()) {
    context.RequireNotCanceled();
    const Tie tie = ties.back();
    ties.pop_back();
    Break(keys, tie, ties);
  }
  return {entries.begin(), entries.end(), context.pool()};
}

Relation Sort(Context& context, const Relation& rows, const SortKeys& keys) {
  const SortKeys order = DistinctKeys(rows, keys);
  if (IsInOrder(rows, order) || LayoutOf(rows).planes() < kWideRowWords) {
    return tacit::Sort(context, rows, order);
  }
  const ExposedKeys exposed(context, rows, order);
  Slots slots = SortedRows(context, exposed);
  for (Word& row : slots) row = exposed.slot(row);
  Relation sorted = Gather(context, rows, slots);
  sorted.order = order;
  context.NoteMethod("comparison sort");
  return sorted;
}

}  // namespace tacit::plain
