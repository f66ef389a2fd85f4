#include "storage/dictionary.h"

#include <algorithm>
#include <utility>

#include "crypto/key.h"
#include "operators/compact.h"
#include "operators/groups.h"
#include "operators/keys.h"
#include "operators/lookup.h"
#include "operators/scrub.h"
#include "operators/sort.h"
#include "passes/chunks.h"
#include "passes/expansion.h"
#include "passes/masks.h"
#include "passes/slices.h"
#include "platform/taint.h"

namespace tacit {
namespace {

constexpr int kWordBits = 32;

Plane RandomWords(Context& context, size_t rows) {
  return MapChunks(context, rows, {}, [](ConstTile tile, Word* words, size_t /*chunk*/) {
    FillRandom(words, tile.rows * sizeof(Word));
    MarkSecret(words, tile.rows * sizeof(Word));
  });
}

// A sort by these is a shuffle.
Column Lots(Context& context, size_t rows) {
  return {{TypeKind::kBigint}, {RandomWords(context, rows), RandomWords(context, rows)}, {}};
}

SecretCount RandomBelow(size_t end) {
  uint64_t bits = 0;
  FillRandom(&bits, sizeof bits);
  MarkSecret(&bits, sizeof bits);
  const uint64_t carry = static_cast<Word>(bits) * end >> kWordBits;
  return SecretCount(((bits >> kWordBits) * end + carry) >> kWordBits);
}

// The values, in the order of the keys.
Plane InOrderOf(Context& context, const Plane& keys, const Plane& values) {
  const Relation pairs =
      DenseRelation(context.pool(), keys.rows(), {IntegerColumn(keys), IntegerColumn(values)});
  return Sort(context, pairs, Ascending({0})).columns[1].words[0];
}

// Cuts each value's run of live rows into buckets, whose sizes are uniform from 1 to `largest`.
Plane BucketStarts(Context& context, const Plane& live, const Plane& firsts, uint64_t largest) {
  const Planes inputs{live, firsts, RandomWords(context, live.rows())};
  Plane starts = Plane::Allocate(context.pool(), live.rows());
  SecretCount room;
  for (size_t chunk = 0; chunk < live.chunking().chunks(); ++chunk) {
    const ReadPins in(inputs, chunk);
    const WritePins out(starts, chunk);
    for (size_t row = 0; row < live.chunking().RowsIn(chunk); ++row) {
      const SecretBool is_live = SecretBool::Nonzero(in[0][row]);
      const SecretBool begins =
          is_live & (SecretBool::Nonzero(in[1][row]) | (room == SecretCount()));
      const SecretCount size(1 + (in[2][row] * largest >> kWordBits));
      room = SecretCount::Select(begins, size, room) - SecretCount::OneIf(is_live);
      out[0][row] = begins.word_mask();
    }
  }
  return starts;
}

// Of rows in the order of their first column: the mask of those that begin an entry.
Plane EntryStarts(Context& context, const Relation& sorted, Encoding encoding) {
  if (encoding.hides_frequency()) return sorted.live;
  const Plane firsts = FirstOfEachGroup(context, sorted, {0});
  return encoding.splits_values()
             ? BucketStarts(context, sorted.live, firsts, encoding.largest_bucket)
             : firsts;
}

// By one more column, which it then leaves out.
Relation SortedBy(Context& context, Relation rows, std::vector<size_t> keys, Column last_key) {
  const size_t columns = rows.columns.size();
  rows.columns.push_back(std::move(last_key));
  keys.push_back(columns);
  return SelectColumns(Sort(context, rows, Ascending(keys)), ColumnRange(0, columns));
}

// Takes entries from the order of their first column to that of the dictionary.
Relation Arranged(Context& context, Relation entries, Encoding encoding, SecretCount start) {
  const size_t size = entries.slots();
  if (encoding.unsorted()) return SortedBy(context, entries, {}, Lots(context, size));
  // A value's last bucket tends to be small, and would show where the value ends.
  if (encoding.splits_values() && !encoding.hides_frequency()) {
    entries = SortedBy(context, entries, {0}, Lots(context, size));
  }
  if (!encoding.rotated()) return entries;
  // As unsigned numbers, those that have gone past the end now come first.
  const Word shift = (start - SecretCount(size)).secret_word();
  const Plane moved = Apply(context, WordOp::kAdd, RowNumbers(context, size), shift);
  return SortedBy(context, entries, {},
                  IntegerColumn(Apply(context, WordOp::kXor, moved, kTopBit)));
}

Column Decode(Context& context, const Dictionary& dictionary, size_t slots) {
  const Relation rows = DenseRelation(
      context.pool(), slots, {IntegerColumn(UnpackBits(context, dictionary.slices(), slots))});
  Relation entries =
      DenseRelation(context.pool(), dictionary.size(),
                    {IntegerColumn(RowNumbers(context, dictionary.size())), dictionary.values()});
  entries.order = Ascending({0});
  return Lookup(context, rows, entries, {{{0, 0, false}}, {1}}).carried.front();
}

}  // namespace

Dictionary BuildDictionary(Context& context, const Relation& rows, Encoding encoding) {
  Relation sorted = Scrub(context, rows);
  sorted.order.clear();
  sorted.columns.push_back(IntegerColumn(RowNumbers(context, rows.slots())));
  sorted = encoding.splits_values() ? SortedBy(context, sorted, {0}, Lots(context, rows.slots()))
                                    : Sort(context, sorted, Ascending({0}));
  const Plane starts = EntryStarts(context, sorted, encoding);
  const size_t size = std::max<size_t>(
      1, context.Reveal(CountNonzero(context, starts), Reason::kDictionaryEntries));

  Relation entries{{sorted.columns[0]}, starts, size == rows.slots() && rows.dense, {}};
  entries = Scrub(context, CompactTo(context, entries, size));
  sorted.columns[0] = {};
  const Plane ranks = RowNumbers(context, size);
  entries = DenseRelation(context.pool(), size, {entries.columns[0], IntegerColumn(ranks)});
  const SecretCount start =
      encoding.rotated() ? RandomBelow(size) + SecretCount(1) : SecretCount(size);
  entries = Arranged(context, std::move(entries), encoding, start);

  const Plane places = InOrderOf(context, entries.columns[1].words[0], ranks);
  const Plane named = And(context, Spreader(context, starts).Run({places}).front(), sorted.live);
  const Plane vector = InOrderOf(context, sorted.columns[1].words[0], named);
  std::vector<Column> slices;
  for (const Plane& slice : PackBits(context, vector, std::max<size_t>(1, Log2Up(size)))) {
    slices.push_back(IntegerColumn(slice));
  }
  return {{DenseRelation(context.pool(), size, {entries.columns[0]})},
          {DenseRelation(context.pool(), DivideUp(rows.slots(), kSliceRows), std::move(slices))},
          start};
}

Part Encoded(Context& context, const std::vector<ColumnLayout>& columns, const Relation& rows) {
  Part base{rows};
  for (size_t i = 0; i < columns.size() && rows.slots() > 0; ++i) {
    if (!columns[i].encoding) continue;
    base.dictionaries[i] = std::make_shared<const Dictionary>(
        BuildDictionary(context, SelectColumns(rows, {i}), columns[i].encoding));
    base.rows.columns[i] = {columns[i].type, {}, {}};
  }
  return base;
}

Relation ColumnsOf(Context& context, const Part& part, const std::vector<size_t>& columns) {
  Relation rows = SelectColumns(part.rows, columns);
  for (size_t i = 0; i < columns.size(); ++i) {
    const auto found = part.dictionaries.find(columns[i]);
    if (found == part.dictionaries.end()) continue;
    Dictionary::Decoded& decoded = *found->second->decoded;
    const std::lock_guard lock(decoded.mutex);
    if (!decoded.column) decoded.column = Decode(context, *found->second, rows.slots());
    rows.columns[i] = *decoded.column;
  }
  return rows;
}

}  // namespace tacit
