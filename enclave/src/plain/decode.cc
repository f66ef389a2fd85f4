#include "plain/decode.h"

#include <algorithm>

#include "passes/chunks.h"
#include "passes/slices.h"
#include "plain/gather.h"
#include "storage/damage.h"
#include "storage/dictionary.h"

namespace tacit::plain {
namespace {

// Past this share of a part, and past a chunk, rows are taken from whole columns.
constexpr size_t kSlotsPerDecodedRow = 8;

Slots EntriesAt(Context& context, const Dictionary& dictionary, const Slots& slots) {
  Slots words = slots;
  for (Word& word : words) word /= kSliceRows;
  const Planes slices = Gather(context, dictionary.slices(), words);
  const Plane entries =
      MapChunks(context, slots.size(), slices, [&](ConstTile tile, Word* out, size_t chunk) {
        const Word* wanted = &slots[chunk * kChunkRows];
        std::fill_n(out, tile.rows, 0);
        for (size_t bit = 0; bit < tile.count; ++bit) {
          for (size_t row = 0; row < tile.rows; ++row) {
            out[row] |= (tile.planes[bit][row] >> wanted[row] % kSliceRows & 1) << bit;
          }
        }
      });
  ExposeWords(entries, 0, words.size(), words.data());
  for (const Word entry : words) RequireEntry(dictionary, entry);
  return words;
}

}  // namespace

void RequireEntry(const Dictionary& dictionary, Word entry) {
  RequireIntact(entry < dictionary.size(), "a row names no entry of its dictionary");
}

Relation RowsAt(Context& context, const Part& part, const std::vector<size_t>& columns,
                const Slots& slots, Entries entries) {
  const bool many = slots.size() > std::max(kChunkRows, part.rows.slots() / kSlotsPerDecodedRow);
  if (many || entries == Entries::kConcealed) {
    return Gather(context, ColumnsOf(context, part, columns), slots);
  }
  Relation rows = Gather(context, SelectColumns(part.rows, columns), slots);
  for (size_t i = 0; i < columns.size(); ++i) {
    const auto found = part.dictionaries.find(columns[i]);
    if (found == part.dictionaries.end()) continue;
    const Dictionary& dictionary = *found->second;
    const Slots named = EntriesAt(context, dictionary, slots);
    rows.columns[i] = Gather(context, dictionary.entries.rows, named).columns.front();
  }
  return rows;
}

}  // namespace tacit::plain
