#include "plain/find.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "index/indexes.h"
#include "operators/sort.h"
#include "plain/decode.h"
#include "plain/part_index.h"
#include "plain/scan.h"
#include "storage/fold.h"

namespace tacit::plain {
namespace {

// Work is counted in the slots that a scan would get through meanwhile.
constexpr size_t kSearchWork = 512;
constexpr size_t kRowWork = 8;
constexpr size_t kFreeWork = 256 * kSearchWork;

struct Interval {
  Edge lower;
  Edge upper;
  size_t limit = kMaxSlots;
  bool descending = false;
};

// Gathers the rows of some intervals of one index, until a scan would have been cheaper.
class IndexSearch {
 public:
  IndexSearch(Context& context, const Table& table, const ColumnList& key)
      : context_(context),
        table_(table),
        parts_(PartsOf(table)),
        found_(parts_.size(), Slots(context.pool())) {
    for (const Part* part : parts_) {
      indexes_.emplace_back(context, *part, key, part == &table.base && key == table.key);
      if (!table.overwritten()) continue;
      by_row_key_.emplace_back(context, *part, table.key, part == &table.base);
    }
  }

  bool pays() const { return work_ <= kFreeWork + table_.slots(); }

  // Any part may have all of the rows within a limit, so each gives that many.
  void Add(const Interval& interval) {
    context_.RequireNotCanceled();
    for (size_t part = 0; part < parts_.size(); ++part) {
      const size_t first = indexes_[part].RankOf(interval.lower);
      const size_t end = std::max(first, indexes_[part].RankOf(interval.upper));
      const size_t count = std::min(end - first, interval.limit);
      work_ += 2 * kSearchWork + count * kRowWork;
      if (!pays()) return;
      if (table_.overwritten()) {
        AddCurrent(part, first, end, interval);
      } else {
        indexes_[part].AppendSlots(interval.descending ? end - count : first, count, found_[part]);
      }
    }
  }

  Relation Rows(const ColumnList& columns) {
    if (!pays()) return plain::Scan(context_, table_, columns);
    const Projection projection(table_, columns);
    std::vector<Relation> pieces;
    for (size_t part = 0; part < parts_.size(); ++part) {
      Slots& slots = found_[part];
      if (part > 0 && slots.empty()) continue;
      if (!std::is_sorted(slots.begin(), slots.end())) std::sort(slots.begin(), slots.end());
      slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
      pieces.push_back(RowsAt(context_, *parts_[part], projection.carried(), slots));
    }
    const bool only_base = pieces.size() == 1;
    Relation rows = Concatenate(context_, std::move(pieces));
    if (!only_base) rows = tacit::Sort(context_, rows, projection.key());
    context_.NoteMethod("plain index");
    return projection.Finish(context_, std::move(rows));
  }

 private:
  void AddCurrent(size_t part, size_t first, size_t end, const Interval& interval) {
    for (size_t i = 0, taken = 0; i < end - first && taken < interval.limit && pays(); ++i) {
      const Word slot = indexes_[part].SlotAt(interval.descending ? end - 1 - i : first + i);
      if (!IsCurrent(part, slot)) continue;
      found_[part].push_back(slot);
      ++taken;
    }
  }

  // Whether it is no tombstone, and the last record with its key.
  bool IsCurrent(size_t part, Word slot) {
    work_ += kSearchWork * (parts_.size() - part);
    if (part > 0 && ExposeWord(parts_[part]->rows.columns.back().words[0], slot) != 0) return false;
    const size_t length = table_.key.size();
    const Edge after{by_row_key_[part].KeyAt(slot, length), true};
    for (size_t later = std::max<size_t>(part, 1); later < parts_.size(); ++later) {
      const PartIndex& index = by_row_key_[later];
      const size_t rank = index.RankOf(after);
      if (rank == 0) continue;
      const Word last = index.SlotAt(rank - 1);
      if ((later > part || last != slot) && index.KeyAt(last, length) == after.prefix) return false;
    }
    return true;
  }

  Context& context_;
  const Table& table_;
  const std::vector<const Part*> parts_;
  // These three have an element for each part.
  std::vector<Slots> found_;
  std::vector<PartIndex> indexes_;
  std::vector<PartIndex> by_row_key_;  // Empty unless a record may replace a row.
  size_t work_ = 0;
};

// Nothing if the slot is dead or has a NULL, so that no row can match it.
std::optional<SearchKey> ValuesAt(const Relation& values, size_t slot) {
  if (ExposeWord(values.live, slot) == 0) return std::nullopt;
  SearchKey key;
  for (const Column& column : values.columns) {
    key.push_back(ValueAt(column, slot));
    if (key.back().first) return std::nullopt;
  }
  return key;
}

Interval IntervalOf(const KeyRange& range, const SearchKey& values) {
  const RangeShape& shape = range.shape;
  auto next = values.begin() + static_cast<std::ptrdiff_t>(shape.equalities);
  const SearchKey equal(values.begin(), next);
  Interval interval{{equal, shape.lower == RangeEnd::kExclusive},
                    {equal, shape.upper != RangeEnd::kExclusive},
                    std::min<uint64_t>(range.limit.value_or(kMaxSlots), kMaxSlots),
                    shape.descending};
  if (shape.lower != RangeEnd::kOpen) interval.lower.prefix.push_back(*next++);
  if (shape.upper != RangeEnd::kOpen) {
    interval.upper.prefix.push_back(*next);
  } else if (shape.lower != RangeEnd::kOpen) {
    interval.upper.prefix.push_back({true, {}});  // The range ends where the NULLs begin.
    interval.upper.after = false;
  }
  return interval;
}

// The primary key, if that will do.
std::optional<ColumnList> IndexStartingWith(const Table& table, const ColumnList& columns) {
  const auto suits = [&](const ColumnList& key) {
    return key.size() >= columns.size() &&
           std::is_permutation(columns.begin(), columns.end(), key.begin());
  };
  const TreeKeys keys = TreeKeysOf(table);
  if (!keys.empty() && suits(table.key)) return table.key;
  const auto found = std::find_if(keys.begin(), keys.end(), suits);
  return found == keys.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

Relation Find(Context& context, const Table& table, const KeyProbe& probe,
              const std::vector<size_t>& columns) {
  RequireSuits(table, probe);
  const std::optional<ColumnList> key = IndexStartingWith(table, probe.key);
  const bool few = 2 * kSearchWork * probe.keys.slots() <= kFreeWork + table.slots();
  if (!key || !few || !probe.paths.index) return plain::Scan(context, table, columns);

  ColumnList given = probe.key;
  ColumnList start = *key;
  start.resize(given.size());
  const Relation keys = SelectColumns(probe.keys, Carry(start, given));
  IndexSearch search(context, table, *key);
  for (size_t slot = 0; slot < keys.slots() && search.pays(); ++slot) {
    if (const auto values = ValuesAt(keys, slot)) search.Add({{*values, false}, {*values, true}});
  }
  return search.Rows(columns);
}

Relation Find(Context& context, const Table& table, const KeyRange& range,
              const std::vector<size_t>& columns) {
  RequireSuits(table, range);
  const ColumnList key = TreeKeyOf(table, range.shape.key);
  if (TreeKeysOf(table).count(key) == 0 || !(range.paths.index || range.paths.continuous)) {
    return plain::Scan(context, table, columns);
  }
  IndexSearch search(context, table, key);
  if (const auto values = ValuesAt(range.values, 0)) search.Add(IntervalOf(range, *values));
  return search.Rows(columns);
}

}  // namespace tacit::plain
