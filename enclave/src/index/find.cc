// Indexes::Find: answers a probe or a range by the cheapest path that the plan approves.
#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "index/base_range.h"
#include "index/costs.h"
#include "index/indexes.h"
#include "index/limits.h"
#include "operators/compact.h"
#include "operators/keys.h"
#include "operators/union.h"
#include "platform/error.h"
#include "storage/fold.h"

namespace tacit {
namespace {

// An indexed table's trees take any search that a pass would beat by less than this.
constexpr double kNegligibleNanos = 50e3;
// Any other table's are worth their upkeep only for a search that they speed up by this much.
constexpr double kLeastGainNanos = 10e3;
constexpr double kBarred = std::numeric_limits<double>::infinity();

ColumnList Prefix(ColumnList columns, size_t count) {
  columns.resize(std::min(count, columns.size()));
  return columns;
}

// The primary key's, if that will do.
template <typename Suits>
std::optional<TreeKey> TreeThat(const Table& table, Suits suits) {
  if (MayHaveTrees(table) && suits(table.key)) return table.key;
  const TreeKeys keys = TreeKeysOf(table);
  const auto found = std::find_if(keys.begin(), keys.end(), suits);
  return found == keys.end() ? std::nullopt : std::optional(*found);
}

void RequireComparable(const Table& table, const ColumnList& columns, const Relation& values) {
  RequireWellFormed(columns.size() == values.columns.size(), "a key has the wrong values");
  for (size_t i = 0; i < columns.size(); ++i) {
    RequireWellFormed(IsComparable(values.columns[i].type, table.columns[columns[i]].type),
                      "a key's value has the wrong type");
  }
}

void RequireKeyOf(const Table& table, const ColumnList& key) {
  ColumnList distinct;
  Carry(key, distinct);
  RequireWellFormed(!distinct.empty() && distinct == key, "a key is empty, or repeats a column");
  RequireWellFormed(*std::max_element(key.begin(), key.end()) < table.columns.size(),
                    "a key names a missing column");
}

// One statement's read of one table.
class Reading {
 public:
  Reading(Context& context, Indexes& indexes, const Table& table, const ColumnList& columns,
          Paths paths)
      : context_(context),
        indexes_(indexes),
        table_(table),
        columns_(columns),
        paths_(paths),
        carried_(table.key) {
    outputs_ = Carry(columns, carried_);
    RequireWellFormed(*std::max_element(carried_.begin(), carried_.end()) < table.columns.size(),
                      "a scan names a missing column");
  }

  Relation Probe(const KeyProbe& probe) {
    const bool by_own_key = SameColumns(table_.key, probe.key);
    const bool unique = by_own_key || Uniqueness(table_).Has(probe.key);
    const size_t slots = probe.keys.slots();
    const auto starts_with_key = [&](const TreeKey& each) {
      return SameColumns(Prefix(each, probe.key.size()), probe.key);
    };
    const auto key = TreeThat(table_, starts_with_key);
    // A linear table has no tree, but its base is in order.
    const auto sorted = key || !starts_with_key(table_.key) ? key : table_.key;
    ColumnList order = probe.key;
    const Relation keys =
        sorted ? SelectColumns(probe.keys, Carry(Prefix(*sorted, order.size()), order))
               : probe.keys;
    if (!unique && probe.wanted == Wanted::kAll) {
      if (sorted && slots == 1) return Range({{*sorted, probe.key.size()}, keys, {}});
      return key && !context_.padding() ? AllOfEach(*key, keys) : Scan();
    }

    const bool picks = slots <= kMaxPickedKeys;
    const bool pick_folds = !by_own_key && table_.overwritten();
    const ColumnList positions = Carry(probe.key, carried_);
    const PassCosts passes = Passes();
    const double pass =
        IfScans(picks ? passes.Pick(slots) + (pick_folds ? passes.Fold() : 0) : passes.Join(slots));
    std::optional<Candidates> found = key ? SeekEach(*key, keys, unique, pass) : std::nullopt;

    if (!found && !picks) return Scan();
    if (found && (!picks || found->records.empty())) {
      const bool exact = found->records.empty();
      Relation rows = Finish(Folded(std::move(*found)));
      rows.exact = exact;
      return rows;
    }
    if (!found) context_.NoteMethod("scan");
    if (!found && pick_folds) found = {ScanTable(context_, table_, carried_), {}};
    if (!found) {
      found = WholeTable(context_, table_, carried_);
    } else if (!by_own_key) {
      found = {Folded(std::move(*found)), {}};
    }
    return Finish(Ordered(Pick(context_, std::move(*found), positions, probe.keys)));
  }

  Relation Range(const KeyRange& range) {
    // Only a scan finds all the rows of a range without showing how many they are.
    if (!range.limit && context_.padding()) return Scan();
    // Another tree that starts with these columns would put ties, and so a limit, elsewhere.
    const TreeKey key = TreeKeyOf(table_, range.shape.key);
    paths_.continuous = paths_.continuous && key == table_.key;
    // Until its size is known, a range counts as a short one.
    size_t rows = std::min<uint64_t>(range.limit.value_or(kMinRevealedSize), kMaxSlots);
    std::optional<Candidates> found = FromTree(key, range, rows);
    if (!found) found = FromBase(range, rows);
    if (!found) return Scan();
    Relation answer = Finish(Folded(std::move(*found)));
    answer.cut_short = range.limit.has_value();
    return answer;
  }

 private:
  // It sets `rows` to any size that it reveals.
  std::optional<Candidates> FromTree(const TreeKey& key, const KeyRange& range, size_t& rows) {
    if (TreeKeysOf(table_).count(key) == 0) return std::nullopt;
    const TreeCosts costs(table_, key, context_.pool().budget_bytes());
    const auto pass = [&] { return std::min(ByScan(range, rows), ByBase(rows)); };
    const auto search = [&](KeyTree& tree, size_t doubtful,
                            const Uniqueness&) -> std::optional<Relation> {
      const KeyInterval interval = IntervalOf(range, tree.format());
      const size_t most = tree.tree().shape().most_rows;
      RankRun run;
      if (!range.limit) {
        run = tree.Locate(interval);
        if (tree.RevealOverflow(context_)) return std::nullopt;
        rows = context_.RevealSize(run.count, most, Reason::kIndexRange);
      }
      const size_t read = range.limit ? std::min(rows, most) + doubtful : rows;
      if (!Pays(costs.Run(read), pass())) return std::nullopt;
      Relation found =
          range.limit ? tree.ReadEnd(context_, interval, read, range.shape.descending, carried_)
                      : tree.Read(context_, run, read, carried_);
      if (key == table_.key) found.order = KeyOrder();
      return found;
    };
    return Ask(key, costs.Seek() + costs.Run(rows), pass(), search);
  }

  std::optional<Candidates> FromBase(const KeyRange& range, size_t rows) {
    if (ByBase(rows) >= ByScan(range, rows)) return std::nullopt;
    const BaseRange base(context_, table_, range, carried_);
    if (!range.limit) {
      rows = base.RevealSlots();
      if (Passes().Continuous(rows) >= ByScan(range, rows)) return std::nullopt;
    }
    context_.NoteMethod("continuous select");
    if (!range.limit) return base.All(rows);
    // Each record might take one of the rows away.
    const size_t doubtful =
        table_.overwritten() ? table_.delta.slots() + table_.pending.slots() : 0;
    return base.End(rows + doubtful, range.shape.descending);
  }

  Relation AllOfEach(const TreeKey& key, const Relation& keys) {
    const double pass = IfScans(Passes().Join(keys.slots()));
    const double seek = TreeCosts(table_, key, context_.pool().budget_bytes()).Seek();
    const auto slots = static_cast<double>(keys.slots());
    const auto search = [&](KeyTree& tree, size_t /*doubtful*/,
                            const Uniqueness&) -> std::optional<Relation> {
      const std::vector<RankRun> runs = tree.LocateEach(keys);
      if (tree.RevealOverflow(context_)) return std::nullopt;
      SecretCount total;
      for (const RankRun& run : runs) total = total + run.count;
      // Keys that repeat can take it to the bound, and then it is no bound.
      const size_t most = tree.tree().shape().most_rows;
      const size_t rows = context_.RevealSize(total, most, Reason::kIndexRange);
      if (rows == most || !Pays(static_cast<double>(rows) * (seek + slots), pass)) {
        return std::nullopt;
      }
      return tree.ReadEach(context_, runs, rows, carried_);
    };
    std::optional<Candidates> found = Ask(key, (2 * slots + kMinRevealedSize) * seek, pass, search);
    return found ? Finish(Folded(std::move(*found))) : Scan();
  }

  std::optional<Candidates> SeekEach(const TreeKey& key, const Relation& keys, bool unique,
                                     double pass) {
    const TreeCosts costs(table_, key, context_.pool().budget_bytes());
    const auto slots = static_cast<double>(keys.slots());
    const auto search = [&](KeyTree& tree, size_t doubtful,
                            const Uniqueness& in_tree) -> std::optional<Relation> {
      if (doubtful == 0 || (unique && in_tree.Has(Prefix(key, keys.columns.size()))))
        return tree.First(context_, keys, carried_);
      // The tree is from before the key became unique, or after it ceased to be.
      if (unique) return std::nullopt;
      if (!Pays(slots * (costs.Seek() + costs.Run(1 + doubtful)), pass)) return std::nullopt;
      return tree.RunsFrom(context_, keys, 1 + doubtful, carried_);
    };
    return Ask(key, slots * costs.Seek(), pass, search);
  }

  // `pass` is the price of the best other path.
  std::optional<Candidates> Ask(const TreeKey& key, double cost, double pass,
                                const TableTrees::Search& search) {
    if (!paths_.index || !Pays(cost, pass)) return std::nullopt;
    if (pass == kBarred) indexes_.Demand(context_, table_.id, key);
    const std::shared_ptr<TableTrees> trees = indexes_.TreesOf(table_.id);
    std::optional<Candidates> found;
    if (trees != nullptr) found = trees->Find(context_, table_, key, carried_, search);
    if (found) context_.NoteMethod("index");
    if (!found) indexes_.Charge(context_, table_.id, key, pass);
    return found;
  }

  bool Pays(double cost, double pass) const {
    return cost < pass + (table_.options.storage == Storage::kIndexed ? kNegligibleNanos
                                                                      : -kLeastGainNanos);
  }

  PassCosts Passes() const { return {table_, carried_, context_.threads()}; }

  double IfScans(double cost) const {
    if (!paths_.scan) return kBarred;
    return cost;
  }

  // After a scan, a limit in any order but the table's needs a sort. Without an equality, that may
  // well be of every row.
  double ByScan(const KeyRange& range, size_t rows) const {
    const RangeShape& shape = range.shape;
    const bool in_order = !shape.descending && TreeKeyOf(table_, shape.key) == table_.key;
    const bool sorts = range.limit && !in_order && shape.equalities == 0;
    const PassCosts passes = Passes();
    return IfScans(passes.Scan(rows) + (sorts ? passes.Sort() : 0));
  }

  double ByBase(size_t rows) const {
    if (!paths_.continuous) return kBarred;
    const PassCosts passes = Passes();
    return passes.Locate() + passes.Continuous(rows);
  }

  Relation Scan() {
    context_.NoteMethod("scan");
    return ScanTable(context_, table_, columns_);
  }

  SortKeys KeyOrder() const { return Ascending(ColumnRange(0, table_.key.size())); }

  // Only a run of the primary key's tree is in order already, and it repeats no row.
  Relation Ordered(Relation rows) {
    if (rows.order.empty()) rows = InKeyOrder(context_, std::move(rows), table_.key.size());
    rows.order = KeyOrder();
    return rows;
  }

  // A plan's bounds count on no more slots than a scan gives.
  Relation Folded(Candidates candidates) {
    Relation rows = Ordered(std::move(candidates.rows));
    if (!candidates.records.empty()) {
      rows = ApplyRecords(context_, std::move(rows), ColumnRange(0, table_.key.size()),
                          std::move(candidates.records));
    }
    if (rows.slots() > table_.slots()) return CompactTo(context_, rows, table_.slots());
    return rows;
  }

  Relation Finish(Relation rows) {
    rows.order = KeyOrder();
    for (size_t i = 0; i < carried_.size(); ++i) {
      const size_t words = table_.columns[carried_[i]].words;
      Column& column = rows.columns[i];
      if (column.words.size() != words) column = WithTextWidth(context_, column, words);
    }
    return SelectColumns(std::move(rows), outputs_);
  }

  Context& context_;
  Indexes& indexes_;
  const Table& table_;
  const ColumnList& columns_;
  Paths paths_;
  ColumnList carried_;  // The table's key, and then whatever else is needed.
  ColumnList outputs_;  // Positions among those.
};

}  // namespace

void RequireSuits(const Table& table, const KeyProbe& probe) {
  RequireKeyOf(table, probe.key);
  RequireComparable(table, probe.key, probe.keys);
}

void RequireSuits(const Table& table, const KeyRange& range) {
  const RangeShape& shape = range.shape;
  RequireKeyOf(table, shape.key);
  ColumnList compared = Prefix(shape.key, shape.equalities);
  for (const RangeEnd end : {shape.lower, shape.upper}) {
    if (end == RangeEnd::kOpen) continue;
    RequireWellFormed(shape.equalities < shape.key.size(), "a range's end has no column");
    compared.push_back(shape.key[shape.equalities]);
  }
  RequireWellFormed(shape.equalities <= shape.key.size() && range.values.slots() == 1,
                    "a range has the wrong values");
  RequireComparable(table, compared, range.values);
}

Relation Indexes::Find(Context& context, const Table& table, const KeyProbe& probe,
                       const std::vector<size_t>& columns) {
  RequireSuits(table, probe);
  return Reading(context, *this, table, columns, probe.paths).Probe(probe);
}

Relation Indexes::Find(Context& context, const Table& table, const KeyRange& range,
                       const std::vector<size_t>& columns) {
  RequireSuits(table, range);
  return Reading(context, *this, table, columns, range.paths).Range(range);
}

}  // namespace tacit
