// The links of a tree's root, in order. They do what Entries do, but there are thousands of them,
// so each of their words has a plane that vector kernels can pass over.
// Leaks: the bound and the width. Cost: O(bound) for each word that a call uses.
#pragma once

#include <cstddef>
#include <vector>

#include "kernels/isa.h"
#include "kernels/moving.h"
#include "kernels/ranking.h"
#include "oram/entries.h"

namespace tacit {

class RootLinks {
 public:
  RootLinks(Isa isa, size_t capacity, size_t width);
  RootLinks(const RootLinks&) = delete;
  RootLinks& operator=(const RootLinks&) = delete;
  RootLinks(RootLinks&&) = default;

  size_t capacity() const { return capacity_; }
  SecretCount count() const { return count_; }
  void set_count(SecretCount count) { count_ = count; }
  // The count will not pass this, which is at most the capacity, so no call looks further.
  void set_bound(size_t bound) { bound_ = bound; }

  SecretCount CountBefore(const KeyBound& bound) const;
  SecretCount Sum(size_t word, SecretCount end) const;
  SecretCount CountWithin(size_t word, SecretCount most) const;

  // It gives zeros if there is no such link.
  void Read(SecretCount index, Field field, Word* into) const;
  void Write(SecretCount index, Field field, const Word* from);
  void Set(size_t index, const Word* link);

  void InsertIf(SecretBool inserts, SecretCount index, const Word* link);
  void EraseIf(SecretBool erases, SecretCount index);

 private:
  Word IfHeld(SecretCount index) const;

  const MovingKernels& moving_;
  const RankingKernels& ranking_;
  const size_t capacity_;
  size_t bound_ = capacity_;
  SecretCount count_;
  std::vector<Word> words_;
  std::vector<Word*> planes_;
};

}  // namespace tacit
