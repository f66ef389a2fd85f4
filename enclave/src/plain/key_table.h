// A hash table that numbers the distinct keys of some rows, as they first appear.
// Leaks: which keys are equal. Each table hashes with a seed of its own, so that a bucket's address
// does not name a key. Cost: O(n).
#pragma once

#include <cstddef>
#include <cstdint>

#include "plain/exposure.h"

namespace tacit::plain {

class KeyTable {
 public:
  // It must not outlive the keys.
  KeyTable(Context& context, const ExposedKeys& keys);

  size_t size() const { return first_rows_.size(); }
  // For each of its own rows, the number of its key.
  const Slots& numbers() const { return numbers_; }
  // For each key, the slot of the first row that has it.
  Slots FirstSlots() const;
  // As numbers, for keys of the same width. kNoSlot for one that is not here.
  Slots Find(const ExposedKeys& others) const;

 private:
  struct Bucket {
    Word hash;
    Word number;  // kNoSlot if it is empty.
  };

  template <typename Visit>
  void ForEachHash(const ExposedKeys& keys, size_t chunk, Visit visit) const;
  size_t BucketOf(Word hash, const Word* key) const;
  void Grow();

  Context& context_;
  const ExposedKeys& keys_;
  uint64_t seed_ = 0;
  size_t shift_ = 0;  // A hash's top bits choose its bucket, so that growth keeps their order.
  Leased<Bucket> buckets_;
  Slots first_rows_;
  Slots numbers_;
};

// Rows, key by key. Those of key k are from starts[k] up to starts[k + 1].
struct RowsByKey {
  // Leaves out the rows whose number is kNoSlot.
  RowsByKey(Context& context, const Slots& numbers, size_t keys);

  Slots starts;
  Slots rows;
};

}  // namespace tacit::plain
