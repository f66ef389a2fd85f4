#include "oram/stash_headers.h"

#include <algorithm>

namespace tacit {
namespace {

// Of the words past the last place. It is as far from every leaf as kNoLeaf is, or further.
constexpr Word kUnusableLeaf = kNoLeaf | kMaxSlots;

}  // namespace

StashHeaders::StashHeaders(Isa isa, size_t places)
    : kernels_(KernelsFor<StashingKernels>(isa)), places_(places) {
  ids_.fill(kUnusableId);
  std::fill_n(ids_.begin(), places, 0);
  leaves_.fill(kUnusableLeaf);
  std::fill_n(leaves_.begin(), places, kNoLeaf);
}

SecretCount StashHeaders::CountBlocks() const {
  SecretCount blocks;
  for (size_t i = 0; i < places_; ++i) {
    blocks = blocks + SecretCount::OneIf(SecretBool::Nonzero(ids_[i]));
  }
  return blocks;
}

SecretCount StashHeaders::LeastDistance(size_t leaf) const {
  return SecretCount(
      kernels_.least_distance(leaves_.data(), leaves_.size(), static_cast<Word>(leaf)));
}

void StashHeaders::Remove(SecretCount id, Word* masks) {
  Replace(SecretBool::Nonzero(id.secret_bits()), ids_, id.secret_word(), 0, kNoLeaf, masks);
}

SecretBool StashHeaders::ReplaceIf(SecretBool replaces, SecretCount old_leaf, Word id, Word leaf,
                                   Word* masks) {
  return Replace(replaces, leaves_, old_leaf.secret_word(), id, leaf, masks) | !replaces;
}

SecretBool StashHeaders::Replace(SecretBool wanted, const Words& among, Word sought, Word id,
                                 Word leaf, Word* masks) {
  Words marks;
  const Word found =
      kernels_.mark_one(among.data(), among.size(), sought, wanted.word_mask(), marks.data());
  kernels_.fill_marked(ids_.data(), ids_.size(), id, marks.data());
  kernels_.fill_marked(leaves_.data(), leaves_.size(), leaf, marks.data());
  std::copy_n(marks.begin(), places_, masks);
  return SecretBool::Nonzero(found);
}

}  // namespace tacit
