#include "index/costs.h"

#include <algorithm>

#include "index/limits.h"
#include "operators/keys.h"

namespace tacit {
namespace {

// A word on a path that is sealed and unsealed counts as so many.
constexpr double kSpillFactor = 25;
// Memory that is touched for the first time.
constexpr double kNanosPerNewWord = 1.5;

}  // namespace

TreeCosts::TreeCosts(const Table& table, const TreeKey& key, size_t budget_bytes)
    : slots_(table.slots()),
      primary_(key == table.key),
      shape_(slots_ + IndexHeadroom(slots_), WordsOf(table, key), PlanesOf(table.columns)),
      spills_(shape_.words() * sizeof(Word) > budget_bytes) {}

double TreeCosts::Run(size_t rows) const {
  costs::TreeReads reads;
  for (const LevelShape& level : shape_.levels) {
    AddAccesses(level, level.NodesOver(std::max<size_t>(rows, 1)), reads);
  }
  return costs::TreeRead(reads, slots_, rows, shape_.levels.front().entry_words);
}

double TreeCosts::Change() const { return (primary_ ? 2 : 4) * Seek(); }

double TreeCosts::Build() const {
  const LevelShape& leaves = shape_.levels.front();
  costs::TreeReads writes;
  AddAccesses(leaves, slots_ / leaves.fanout + 1, writes);
  return costs::TreeRead(writes, slots_, slots_, leaves.entry_words) +
         static_cast<double>(shape_.words()) * kNanosPerNewWord +
         (primary_ ? 0
                   : costs::Sort(slots_, shape_.key_words, leaves.entry_words - shape_.key_words));
}

void TreeCosts::AddAccesses(const LevelShape& level, size_t count, costs::TreeReads& reads) const {
  const bool sealed = spills_ && &level == &shape_.levels.front();
  reads.accesses += static_cast<double>(count);
  reads.words +=
      static_cast<double>(count * level.oram().path_words()) * (sealed ? kSpillFactor : 1);
}

PassCosts::PassCosts(const Table& table, const ColumnList& columns, size_t threads)
    : slots_(table.slots()),
      base_slots_(table.base.rows.slots()),
      records_(table.delta.slots() + table.pending.slots()),
      key_planes_(WordsOf(table, table.key)),
      planes_(WordsOf(table, columns)),
      speedup_(costs::Speedup(threads, slots_)) {}

double PassCosts::Fold() const { return FoldInto(base_slots_); }

double PassCosts::Pick(size_t keys) const {
  return costs::Pick(base_slots_ + records_, keys, key_planes_, planes_ - key_planes_) / speedup_;
}

double PassCosts::Scan(size_t rows) const {
  const size_t kept = std::max(rows, kMinRevealedSize);
  const double shedding = costs::ShedsEnough(slots_, kept)
                              ? std::min(costs::SmallSelect(slots_, kept, planes_),
                                         costs::RoutingSelect(slots_, kept, planes_))
                              : 0;
  return Fold() +
         (costs::Rowwise(slots_, 2 * key_planes_) + costs::LargeSelect(slots_) + shedding) /
             speedup_;
}

double PassCosts::Sort() const {
  return costs::Sort(slots_, key_planes_, planes_ - key_planes_) / speedup_;
}

double PassCosts::Join(size_t keys) const {
  const size_t carried = planes_ - key_planes_;
  const double merging = costs::MergeByBlocks(keys, slots_, key_planes_, carried);
  return Fold() + std::min(merging, costs::AllPairs(keys, slots_, key_planes_, carried)) / speedup_;
}

double PassCosts::Locate() const { return costs::Locate(base_slots_, key_planes_) / speedup_; }

// The plan's filter still runs on those slots.
double PassCosts::Continuous(size_t slots) const {
  const size_t kept = std::min(slots, base_slots_);
  return FoldInto(kept) + (costs::ContinuousSelect(base_slots_, kept, planes_) +
                           costs::Rowwise(kept + records_, 2 * key_planes_)) /
                              speedup_;
}

// It is much like a join's merge.
double PassCosts::FoldInto(size_t slots) const {
  if (records_ == 0) return 0;
  const size_t others = planes_ - key_planes_;
  return (costs::Sort(records_, key_planes_, others) +
          costs::Merge(slots, records_, key_planes_, others)) /
         speedup_;
}

size_t WordsOf(const Table& table, const ColumnList& columns) {
  size_t words = 0;
  for (const size_t column : columns) words += table.columns[column].planes();
  return words;
}

}  // namespace tacit
