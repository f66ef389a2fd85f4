#include "plain/key_table.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "crypto/key.h"

namespace tacit::plain {
namespace {

constexpr size_t kHashBits = 32;
constexpr size_t kFirstBuckets = 256;
constexpr size_t kGrowth = 8;
// So many buckets are fetched from memory at once.
constexpr size_t kBatchRows = 32;

// One to one for each seed, so keys of one word are equal if their hashes are.
Word Mix(Word bits, Word seed) {
  constexpr Word kGoldenRatio = 0x9E3779B1;
  bits *= kGoldenRatio;
  return ((bits ^ bits >> kHashBits / 2) + seed) * kGoldenRatio;
}

}  // namespace

// Calls visit(row, its hash) for each row of a chunk in turn.
template <typename Visit>
void KeyTable::ForEachHash(const ExposedKeys& keys, size_t chunk, Visit visit) const {
  const size_t end = chunk * kChunkRows + Chunking{keys.size()}.RowsIn(chunk);
  std::array<Word, kBatchRows> hashes{};
  for (size_t first = chunk * kChunkRows; first < end; first += kBatchRows) {
    const size_t rows = std::min(kBatchRows, end - first);
    for (size_t i = 0; i < rows; ++i) {
      const Word* key = keys[first + i];
      auto hash = static_cast<Word>(seed_ >> kHashBits);
      for (size_t word = 0; word < keys.width(); ++word) {
        hash = Mix(hash ^ key[word], static_cast<Word>(seed_));
      }
      hashes[i] = hash;
      __builtin_prefetch(&buckets_[hash >> shift_]);
    }
    for (size_t i = 0; i < rows; ++i) visit(first + i, hashes[i]);
  }
}

// The one that has the key, or else the empty one where it belongs.
inline size_t KeyTable::BucketOf(Word hash, const Word* key) const {
  for (size_t at = hash >> shift_;; at = (at + 1) & (buckets_.size() - 1)) {
    const Bucket& bucket = buckets_[at];
    if (bucket.number == kNoSlot) return at;
    if (bucket.hash != hash) continue;
    if (keys_.width() == 1 || keys_.Compare(first_rows_[bucket.number], key) == 0) return at;
  }
}

KeyTable::KeyTable(Context& context, const ExposedKeys& keys)
    : context_(context),
      keys_(keys),
      shift_(kHashBits - Log2Up(kFirstBuckets)),
      buckets_(kFirstBuckets, {0, kNoSlot}, context.pool()),
      first_rows_(context.pool()),
      numbers_(keys.size(), context.pool()) {
  FillRandom(&seed_, sizeof seed_);
  for (size_t chunk = 0; chunk < Chunking{keys.size()}.chunks(); ++chunk) {
    context.RequireNotCanceled();
    ForEachHash(keys, chunk, [&](size_t row, Word hash) {
      Bucket& bucket = buckets_[BucketOf(hash, keys[row])];
      if (bucket.number == kNoSlot) {
        bucket = {hash, static_cast<Word>(size())};
        first_rows_.push_back(static_cast<Word>(row));
      }
      numbers_[row] = bucket.number;
      if (2 * size() > buckets_.size()) Grow();
    });
  }
}

Slots KeyTable::FirstSlots() const {
  Slots slots = first_rows_;
  for (Word& row : slots) row = keys_.slot(row);
  return slots;
}

Slots KeyTable::Find(const ExposedKeys& others) const {
  Slots numbers(others.size(), context_.pool());
  context_.ParallelFor(Chunking{others.size()}.chunks(), [&](size_t chunk) {
    ForEachHash(others, chunk, [&](size_t row, Word hash) {
      numbers[row] = buckets_[BucketOf(hash, others[row])].number;
    });
  });
  return numbers;
}

void KeyTable::Grow() {
  const size_t count = std::min(kGrowth * buckets_.size(), PowerOfTwoUp(2 * keys_.size()));
  Leased<Bucket> grown(count, {0, kNoSlot}, context_.pool());
  shift_ = kHashBits - Log2Up(count);
  for (const Bucket& bucket : buckets_) {
    if (bucket.number == kNoSlot) continue;
    size_t at = bucket.hash >> shift_;
    while (grown[at].number != kNoSlot) at = (at + 1) & (count - 1);
    grown[at] = bucket;
  }
  buckets_.swap(grown);
}

RowsByKey::RowsByKey(Context& context, const Slots& numbers, size_t keys)
    : starts(keys + 1, context.pool()), rows(context.pool()) {
  for (const Word number : numbers) {
    if (number != kNoSlot) ++starts[number];
  }
  // Each is now the end of its rows, and counts down to their start.
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  rows.resize(starts.back());
  for (size_t row = numbers.size(); row-- > 0;) {
    if (numbers[row] != kNoSlot) rows[--starts[numbers[row]]] = static_cast<Word>(row);
  }
}

}  // namespace tacit::plain
