// The operators in this folder are for encrypted tables, and are not oblivious. Any of them may
// throw OverBudget. docs/reference/encrypted.md lists what they leak.
//
// All that they branch on comes through this file: masks, and the keys of live rows. They move any
// other word without looking at it, and never look at a dead row's words or a NULL's.
#pragma once

#include <cstddef>
#include <vector>

#include "memory/leased.h"
#include "operators/keys.h"
#include "relation/context.h"
#include "relation/relation.h"

namespace tacit::plain {

// Positions in a relation.
using Slots = Leased<Word>;
constexpr Word kNoSlot = kAllOnes;

// Each of these leaks what it returns.
size_t ExposeCount(SecretCount count);
Word ExposeWord(const Plane& plane, size_t slot);
void ExposeWords(const Plane& plane, size_t first_slot, size_t slots, Word* into);
// Where the mask is set, ascending.
Slots ExposeSlots(Context& context, const Plane& mask);

// The keys of a relation's live rows, as words that compare unsigned in the keys' order.
class ExposedKeys {
 public:
  ExposedKeys(Context& context, const Relation& rows, const SortKeys& keys);

  size_t size() const { return size_; }
  size_t width() const { return width_; }
  Word slot(size_t row) const { return slots_.empty() ? static_cast<Word>(row) : slots_[row]; }
  const Word* operator[](size_t row) const { return words_.data() + row * width_; }

  // Negative, zero or positive.
  int Compare(size_t row, const Word* key) const {
    const Word* own = (*this)[row];
    for (size_t i = 0; i < width_; ++i) {
      if (own[i] != key[i]) return own[i] < key[i] ? -1 : 1;
    }
    return 0;
  }

 private:
  void CopyChunk(const KeyPlanes& keys, size_t chunk);

  const Slots slots_;  // Empty if every slot is live.
  const size_t size_;
  size_t width_ = 0;
  Leased<Word> words_;
};

}  // namespace tacit::plain
