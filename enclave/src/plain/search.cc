#include "plain/search.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "index/indexes.h"
#include "operators/lookup.h"
#include "operators/union.h"
#include "passes/slices.h"
#include "plain/decode.h"
#include "plain/entry_search.h"
#include "plain/gather.h"
#include "plain/scan.h"
#include "platform/error.h"

namespace tacit::plain {
namespace {

// So many entries of an unsorted dictionary are sought one by one, and more in a table of bits.
constexpr size_t kFewEntries = 32;
constexpr int kByteBits = 8;
constexpr Word kByte = 0xFF;

// The least and the greatest text of so many words that start as the pattern does. Nothing if any
// text may.
std::optional<Relation> BoundsOfPattern(Context& context, const Relation& pattern, size_t words) {
  Column least = pattern.columns.front();
  least = WithTextWidth(context, least, std::max(words, least.words.size()));
  Column greatest = least;
  SecretBool ended;
  SecretBool has_prefix;
  for (size_t i = 0; i < least.words.size(); ++i) {
    Word word = 0;
    least.words[i].Read(0, 1, &word);
    Word open = 0;
    for (int shift = 3 * kByteBits; shift >= 0; shift -= kByteBits) {
      const SecretCount byte(word >> shift & kByte);
      for (const char last : {'\0', '%', '_', '\\'}) ended = ended | (byte == SecretCount(last));
      has_prefix = has_prefix | !ended;
      open |= ended.word_mask() & kByte << shift;
    }
    least.words[i] = Plane::Filled(context.pool(), 1, word & ~open);
    greatest.words[i] = Plane::Filled(context.pool(), 1, word | open);
  }
  if (least.nullable()) {
    Word null = 0;
    least.nulls.Read(0, 1, &null);
    has_prefix = has_prefix & !SecretBool::Nonzero(null);
  }
  if (ExposeCount(SecretCount::OneIf(has_prefix)) == 0) return std::nullopt;
  return Relation{{std::move(least), std::move(greatest)}, pattern.live, pattern.dense, {}};
}

std::vector<KeyRange> RangesOf(Context& context, const Table& table, const SearchShape& shape,
                               const Relation& values) {
  const size_t column = shape.column;
  std::vector<KeyRange> ranges;
  if (shape.sought == Sought::kAnyOf) {
    for (size_t i = 0; i < values.columns.size(); ++i) {
      ranges.push_back({{{column}, 1}, SelectColumns(values, {i}), {}});
    }
  } else if (shape.sought == Sought::kRange) {
    ranges.push_back({{{column}, 0, shape.lower, shape.upper}, values, {}});
  } else {
    RequireWellFormed(values.columns.size() == 1 && values.columns[0].type.is_text(),
                      "a pattern is no text");
    if (const auto bounds = BoundsOfPattern(context, values, table.columns[column].words)) {
      ranges.push_back({{{column}, 0, RangeEnd::kInclusive, RangeEnd::kInclusive}, *bounds, {}});
    }
  }
  for (const KeyRange& range : ranges) RequireSuits(table, range);
  return ranges;
}

// The base's text may be narrower than the table's is now.
KeyInterval IntervalIn(const Dictionary& dictionary, KeyRange range) {
  range.shape.key = {0};
  return IntervalOf(range, {LayoutOf(dictionary.entries.rows).columns, {0}});
}

Plane UnsortedEntries(Context& context, const Dictionary& dictionary,
                      const std::vector<KeyRange>& ranges) {
  if (ranges.size() == 1) {
    return EntriesWithin(context, dictionary, IntervalIn(dictionary, ranges.front()));
  }
  std::vector<Relation> values(ranges.size());
  std::transform(ranges.begin(), ranges.end(), values.begin(),
                 [](const KeyRange& range) { return range.values; });
  return Lookup(context, dictionary.entries.rows, Union(context, values), {{{0, 0, false}}, {}})
      .found;
}

// One bit for each of so many rows, as MarkRuns gives.
Plane RowsNaming(Context& context, const Dictionary& dictionary, const Slots& entries,
                 size_t rows) {
  if (entries.size() <= kFewEntries) {
    std::vector<NumberRun> runs;
    for (const Word entry : entries) {
      const bool last = entry + 1 == dictionary.size();
      runs.push_back({entry, last ? 0 : entry + 1, last ? kAllOnes : 0});
    }
    return MarkRuns(context, dictionary.slices(), runs);
  }
  Leased<Word> wanted(DivideUp(dictionary.size(), kSliceRows), context.pool());
  for (const Word entry : entries) wanted[entry / kSliceRows] |= Word{1} << entry % kSliceRows;
  const Plane vector = UnpackBits(context, dictionary.slices(), rows);
  Plane found = Plane::Allocate(context.pool(), DivideUp(rows, kSliceRows));
  context.ParallelFor(vector.chunking().chunks(), [&](size_t chunk) {
    std::vector<Word> named(vector.chunking().RowsIn(chunk));
    ExposeWords(vector, chunk * kChunkRows, named.size(), named.data());
    std::vector<Word> bits(DivideUp(named.size(), kSliceRows));
    for (size_t row = 0; row < named.size(); ++row) {
      RequireEntry(dictionary, named[row]);
      const Word match = wanted[named[row] / kSliceRows] >> named[row] % kSliceRows & 1;
      bits[row / kSliceRows] |= match << row % kSliceRows;
    }
    found.Write(chunk * kChunkRows / kSliceRows, bits.size(), bits.data());
  });
  return found;
}

// The live slots whose bits are set.
Slots SlotsMarked(Context& context, const Plane& marks, const Relation& rows) {
  Slots slots(context.pool());
  std::vector<Word> words(kChunkRows);
  for (size_t chunk = 0; chunk < marks.chunking().chunks(); ++chunk) {
    const size_t count = marks.chunking().RowsIn(chunk);
    ExposeWords(marks, chunk * kChunkRows, count, words.data());
    for (size_t i = 0; i < count; ++i) {
      for (Word bits = words[i]; bits != 0; bits &= bits - 1) {
        const size_t slot = (chunk * kChunkRows + i) * kSliceRows + __builtin_ctz(bits);
        if (slot < rows.slots()) slots.push_back(static_cast<Word>(slot));
      }
    }
  }
  if (rows.dense) return slots;
  Slots live = ExposeSlots(context, Gather(context, {rows.live}, slots).front());
  for (Word& position : live) position = slots[position];
  return live;
}

}  // namespace

Relation Search(Context& context, const Table& table, const SearchShape& shape,
                const Relation& values, const std::vector<size_t>& columns) {
  RequireWellFormed(shape.column < table.columns.size() && values.slots() == 1,
                    "a search names a missing column, or has the wrong values");
  const auto found = table.base.dictionaries.find(shape.column);
  const std::vector<KeyRange> ranges = RangesOf(context, table, shape, values);
  if (found == table.base.dictionaries.end() || ranges.empty()) {
    return Scan(context, table, columns);
  }
  const Dictionary& dictionary = *found->second;
  const Encoding encoding = table.columns[shape.column].encoding;
  // A range with one end starts or stops where the order does.
  const bool shows_start = encoding.rotated() && shape.sought == Sought::kRange &&
                           (shape.lower == RangeEnd::kOpen || shape.upper == RangeEnd::kOpen);
  Plane marks;
  if (encoding.unsorted()) {
    const Slots entries = ExposeSlots(context, UnsortedEntries(context, dictionary, ranges));
    marks = RowsNaming(context, dictionary, entries, table.base.rows.slots());
  } else {
    std::vector<NumberRun> runs;
    runs.reserve(ranges.size());
    for (const KeyRange& range : ranges) {
      const KeyInterval interval = IntervalIn(dictionary, range);
      runs.push_back(shows_start ? CountRun(context, dictionary, interval)
                                 : SearchRun(context, dictionary, interval));
    }
    marks = MarkRuns(context, dictionary.slices(), runs);
  }

  const std::vector<size_t> carried = Projection(table, columns).carried();
  const Relation matches =
      RowsAt(context, table.base, carried, SlotsMarked(context, marks, table.base.rows),
             shows_start ? Entries::kConcealed : Entries::kShown);
  // The delta makes of these rows what it would of the whole base.
  Table narrowed = table;
  narrowed.base = {
      DenseRelation(context.pool(), matches.slots(), std::vector<Column>(table.columns.size()))};
  for (size_t i = 0; i < carried.size(); ++i) {
    narrowed.base.rows.columns[carried[i]] = matches.columns[i];
  }
  context.NoteMethod("dictionary search");
  return Scan(context, narrowed, columns);
}

}  // namespace tacit::plain
