#include "plain/part_index.h"

#include <mutex>
#include <numeric>

#include "operators/compact.h"
#include "operators/sort.h"
#include "passes/masks.h"
#include "storage/dictionary.h"

namespace tacit::plain {
namespace {

constexpr size_t kWidestNumberWords = 4;

std::vector<Word> TextAt(const Planes& planes, size_t slot) {
  std::vector<Word> words;
  for (const Plane& plane : planes) {
    const Word word = ExposeWord(plane, slot);
    if (word == 0) break;
    words.push_back(word);
  }
  return words;
}

std::vector<Word> NumberAt(const Planes& planes, size_t slot) {
  std::vector<Word> words(std::max(kWidestNumberWords, planes.size()));
  const size_t first = words.size() - planes.size();
  for (size_t i = 0; i < planes.size(); ++i) words[first + i] = ExposeWord(planes[i], slot);
  std::fill_n(words.begin(), first, Word{0} - words[first] / kTopBit);
  words.front() ^= kTopBit;
  return words;
}

}  // namespace

KeyValue ValueAt(const Column& column, size_t slot) {
  if (column.nullable() && ExposeWord(column.nulls, slot) != 0) return {true, {}};
  return {false, (column.type.is_text() ? TextAt : NumberAt)(column.words, slot)};
}

PartIndex::PartIndex(Context& context, const Part& part, const std::vector<size_t>& columns,
                     bool in_order)
    : rows_(ColumnsOf(context, part, columns)) {
  if (rows_.dense && (in_order || rows_.slots() <= 1)) return;
  const std::lock_guard lock(part.orders->mutex);
  Plane& kept = part.orders->by_key[columns];
  if (!kept) kept = SortedSlots(context, in_order);
  slots_ = kept;
}

size_t PartIndex::RankOf(const Edge& edge) const {
  size_t low = 0;
  for (size_t high = size(); low < high;) {
    const size_t middle = low + (high - low) / 2;
    const SearchKey key = KeyAt(SlotAt(middle), edge.prefix.size());
    if (edge.after ? key <= edge.prefix : key < edge.prefix) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

Word PartIndex::SlotAt(size_t rank) const {
  return slots_ ? ExposeWord(slots_, rank) : static_cast<Word>(rank);
}

void PartIndex::AppendSlots(size_t first_rank, size_t count, Slots& into) const {
  into.resize(into.size() + count);
  Word* added = into.data() + into.size() - count;
  if (slots_) return ExposeWords(slots_, first_rank, count, added);
  std::iota(added, added + count, first_rank);
}

SearchKey PartIndex::KeyAt(size_t slot, size_t length) const {
  SearchKey key(length);
  for (size_t i = 0; i < length; ++i) key[i] = ValueAt(rows_.columns[i], slot);
  return key;
}

// The network is as quick as any sort for rows this narrow, and needs no table to fit in memory.
Plane PartIndex::SortedSlots(Context& context, bool in_order) const {
  Relation keys = rows_;
  keys.columns.push_back(IntegerColumn(RowNumbers(context, keys.slots())));
  keys.order.clear();
  if (!in_order) keys = tacit::Sort(context, keys, Ascending(ColumnRange(0, keys.columns.size())));
  const size_t live = ExposeCount(CountLive(context, keys));
  return CompactTo(context, SelectColumns(keys, {rows_.columns.size()}), live).columns[0].words[0];
}

}  // namespace tacit::plain
