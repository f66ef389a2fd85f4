#include "index/base_range.h"

#include <algorithm>
#include <utility>

#include "index/key_values.h"
#include "operators/compact.h"
#include "operators/keys.h"
#include "operators/packing.h"
#include "passes/masks.h"
#include "passes/scans.h"

namespace tacit {
namespace {

Plane Below(Context& context, const Plane& numbers, SecretCount bound) {
  return Apply(context, WordOp::kSignedLess, numbers, bound.secret_word());
}

}  // namespace

BaseRange::BaseRange(Context& context, const Table& table, const KeyRange& range,
                     const ColumnList& columns)
    : context_(context), whole_(WholeTable(context, table, columns)) {
  Relation& base = whole_.rows;
  base.order = Ascending(ColumnRange(0, table.key.size()));
  // The base's text may be narrower than the table's is now.
  std::vector<ColumnLayout> stored = table.columns;
  for (size_t i = 0; i < table.key.size(); ++i) {
    stored[table.key[i]].words = base.columns[i].words.size();
  }
  KeyInterval interval = IntervalOf(range, {std::move(stored), table.key});
  const KeyPlanes key = KeyPlanesOf(context, base, base.order);
  run_ = LocateRun(context, base.live, key.planes, key.flips, EdgeOf(interval.lower),
                   EdgeOf(interval.upper));
  run_.count = SecretCount::Select(interval.possible, run_.count, {});
}

size_t BaseRange::RevealSlots() const {
  return context_.RevealSize(run_.count, whole_.rows.slots(), Reason::kIndexRange);
}

Candidates BaseRange::All(size_t slots) const { return {Slots(run_, slots), whole_.records}; }

Candidates BaseRange::End(size_t rows, bool last) const {
  if (rows >= whole_.rows.slots()) return whole_;
  if (!whole_.rows.dense) return {LiveEnd(rows, last), whole_.records};
  const SecretCount most(rows);
  const SecretCount count = SecretCount::Select(run_.count < most, run_.count, most);
  return {Slots({last ? run_.first + run_.count - count : run_.first, count}, rows),
          whole_.records};
}

Relation BaseRange::Slots(RowRun run, size_t slots) const {
  const Relation& base = whole_.rows;
  if (slots >= base.slots()) return base;
  const Routed found = ContinuousSelect(context_, base.live, PackColumns(context_, base.columns),
                                        run, std::max<size_t>(slots, 1));
  return {UnpackColumns(context_, found.planes, base.columns), found.occupied, false, base.order};
}

// Any number of dead slots may lie among those rows, so they are no run of a public length.
Relation BaseRange::LiveEnd(size_t rows, bool last) const {
  Relation base = whole_.rows;
  const Plane numbers = RowNumbers(context_, base.slots());
  const Plane inside = AndNot(context_, Below(context_, numbers, run_.first + run_.count),
                              Below(context_, numbers, run_.first));
  base.live = And(context_, base.live, inside);
  if (last) {
    const Plane ranks = SumsBefore(context_, Apply(context_, WordOp::kAnd, base.live, 1));
    const SecretCount skipped = CountLive(context_, base) - SecretCount(rows);
    base.live = AndNot(context_, base.live, Below(context_, ranks, skipped));
  }
  return CompactTo(context_, base, rows);
}

}  // namespace tacit
