// Which block each place of a stash holds. The blocks have copies of these words, but these lie
// side by side, where a few vectors cover them.
// Leaks: the number of places.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/isa.h"
#include "kernels/stashing.h"
#include "platform/secret.h"

namespace tacit {

constexpr size_t kMostStashPlaces = kBlockRows;
// No block has this id, nor zero.
constexpr Word kUnusableId = ~Word{0};
// That of a free place, whose id is zero.
constexpr Word kNoLeaf = 2 * kMaxSlots;

class StashHeaders {
 public:
  StashHeaders(Isa isa, size_t places);

  SecretCount CountBlocks() const;
  // The least XOR of a leaf with that of a block. With no block, it has more bits than any leaf.
  SecretCount LeastDistance(size_t leaf) const;

  // Each of these writes a mask for every place, and sets that of the one that it changes, if any.
  void Remove(SecretCount id, Word* masks);
  // One of the places that have `old_leaf`. Says false if there was none to replace.
  SecretBool ReplaceIf(SecretBool replaces, SecretCount old_leaf, Word id, Word leaf, Word* masks);

 private:
  using Words = std::array<Word, kMostStashPlaces>;

  SecretBool Replace(SecretBool wanted, const Words& among, Word sought, Word id, Word leaf,
                     Word* masks);

  const StashingKernels& kernels_;
  const size_t places_;
  Words ids_;
  Words leaves_;
};

}  // namespace tacit
