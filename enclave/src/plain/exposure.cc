#include "plain/exposure.h"

#include <algorithm>

#include "passes/masks.h"

namespace tacit::plain {

size_t ExposeCount(SecretCount count) {
  Word word = count.secret_word();
  RevealEncrypted(&word, 1);
  return word;
}

Word ExposeWord(const Plane& plane, size_t slot) {
  Word word = 0;
  ExposeWords(plane, slot, 1, &word);
  return word;
}

void ExposeWords(const Plane& plane, size_t first_slot, size_t slots, Word* into) {
  plane.Read(first_slot, slots, into);
  RevealEncrypted(into, slots);
}

Slots ExposeSlots(Context& context, const Plane& mask) {
  std::vector<size_t> starts{0};
  for (const SecretCount count : CountNonzeroByChunk(context, mask)) {
    starts.push_back(starts.back() + ExposeCount(count));
  }
  Slots slots(starts.back(), context.pool());
  context.ParallelFor(starts.size() - 1, [&](size_t chunk) {
    if (starts[chunk] == starts[chunk + 1]) return;
    std::vector<Word> set(mask.chunking().RowsIn(chunk));
    ExposeWords(mask, chunk * kChunkRows, set.size(), set.data());
    for (size_t row = 0, next = starts[chunk]; row < set.size() && next < starts[chunk + 1];
         ++row) {
      slots[next] = static_cast<Word>(chunk * kChunkRows + row);
      next += set[row] != 0 ? 1 : 0;
    }
  });
  return slots;
}

ExposedKeys::ExposedKeys(Context& context, const Relation& rows, const SortKeys& keys)
    : slots_(rows.dense ? Slots(context.pool()) : ExposeSlots(context, rows.live)),
      size_(rows.dense ? rows.slots() : slots_.size()),
      words_(context.pool()) {
  const KeyPlanes planes = KeyPlanesOf(context, rows, keys);
  width_ = planes.planes.size();
  words_.resize(size() * width_);
  context.ParallelFor(rows.chunking().chunks(), [&](size_t chunk) { CopyChunk(planes, chunk); });
  RevealEncrypted(words_.data(), words_.size());
}

void ExposedKeys::CopyChunk(const KeyPlanes& keys, size_t chunk) {
  const auto first_row_of = [&](size_t of) -> size_t {
    if (slots_.empty()) return std::min(of * kChunkRows, size_);
    return std::lower_bound(slots_.begin(), slots_.end(), of * kChunkRows) - slots_.begin();
  };
  const size_t first = first_row_of(chunk);
  const size_t end = first_row_of(chunk + 1);
  for (size_t i = 0; i < width_ && first < end; ++i) {
    const ReadPins pins(keys.planes[i], chunk);
    const Word* from = pins[0];
    const Word flip = keys.flips[i] ^ kTopBit;
    for (size_t row = first; row < end; ++row) {
      words_[row * width_ + i] = from[slot(row) % kChunkRows] ^ flip;
    }
  }
}

}  // namespace tacit::plain
