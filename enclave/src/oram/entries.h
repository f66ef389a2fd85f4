// The entries of a tree's node, in order. How many there are is secret, and so is every index.
// Leaks: the capacity and the width. Cost: O(capacity × width), unless a call says otherwise.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "kernels/moving.h"
#include "platform/secret.h"

namespace tacit {

// An index that no node has.
constexpr SecretCount kNowhere(kMaxSlots);

// A place among keys, which compare as unsigned words: before or `after` all that start with these.
struct KeyBound {
  const Word* words;
  size_t count;
  SecretBool after;
};

// Some of an entry's words.
struct Field {
  size_t first;
  size_t words;
};

class Entries {
 public:
  Entries(const MovingKernels& kernels, size_t capacity, size_t width);

  size_t capacity() const { return capacity_; }
  size_t width() const { return width_; }
  SecretCount count() const { return SecretCount(words_.front()); }
  void set_count(SecretCount count) { words_.front() = count.secret_word(); }

  // The count and then the entries, which is how a node is stored.
  Word* stored() { return words_.data(); }
  // The words of an entry past the count are unspecified.
  Word* operator[](size_t index) { return words_.data() + 1 + index * width_; }
  const Word* operator[](size_t index) const { return words_.data() + 1 + index * width_; }

  SecretCount CountBefore(const KeyBound& bound) const;
  // Of one word of the entries before `end`.
  SecretCount Sum(size_t word, SecretCount end) const;
  // The entries up to which, themselves included, one word adds up to `most` or less.
  SecretCount CountWithin(size_t word, SecretCount most) const;

  // These two do nothing if there is no such entry. The index may have wrapped below zero.
  void Read(SecretCount index, Field field, Word* into) const;
  void Write(SecretCount index, Field field, const Word* from);
  void Set(size_t index, const Word* entry) { std::copy_n(entry, width_, (*this)[index]); }

  void InsertIf(SecretBool inserts, SecretCount index, const Word* entry);
  void EraseIf(SecretBool erases, SecretCount index);

  // These two cost log capacity times more. All that they keep must fit.
  void Append(Entries later);
  // Removes the entries from `index` on, and gives them.
  Entries SplitOff(SecretCount index);

 private:
  // The index, or one that no entry has.
  SecretCount IfHeld(SecretCount index) const;
  // Among all the entries' words.
  Word PlaceOf(SecretCount index, size_t word) const;
  // Each entry in [first, end) is replaced by that of `from`, among `entries` of them.
  void Copy(const Word* from, Word* into, size_t entries, SecretCount first, SecretCount end) const;

  const MovingKernels* kernels_;
  size_t capacity_;
  size_t width_;
  std::vector<Word> words_;
};

}  // namespace tacit
