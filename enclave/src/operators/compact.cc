#include "operators/compact.h"

#include <algorithm>
#include <limits>

#include "operators/naive_select.h"
#include "operators/packing.h"
#include "passes/compaction.h"
#include "passes/hash_select.h"
#include "passes/masks.h"
#include "passes/small_select.h"
#include "relation/costs.h"

namespace tacit {
namespace {

double PriceOf(SelectMethod method, size_t slots, size_t kept, size_t planes) {
  if (method == SelectMethod::kSmall) return costs::SmallSelect(slots, kept, planes);
  if (method == SelectMethod::kRouting) return costs::RoutingSelect(slots, kept, planes);
  if (method == SelectMethod::kHash) return costs::HashSelect(slots, kept, planes);
  if (method == SelectMethod::kNaive) return costs::NaiveSelect(slots, kept, planes);
  return std::numeric_limits<double>::infinity();
}

// The baselines skip nothing.
Relation Move(Context& context, const Relation& rows, size_t skip, size_t slots,
              SelectMethod method) {
  const Planes planes = PackColumns(context, rows.columns);
  const Routed front = [&] {
    if (method == SelectMethod::kRouting || slots == 0 || slots > rows.slots()) {
      return CompactPlanes(context, rows.live, planes, slots, skip);
    }
    if (method == SelectMethod::kHash) return HashSelect(context, rows.live, planes, slots);
    if (method == SelectMethod::kNaive) return NaiveSelect(context, rows.live, planes, slots);
    return SmallSelect(context, rows.live, planes, slots, skip);
  }();
  return {UnpackColumns(context, front.planes, rows.columns), front.occupied,
          rows.dense && skip + slots <= rows.slots(), rows.order};
}

Relation Window(Context& context, const Relation& rows, size_t skip, size_t slots) {
  if (rows.dense && skip == 0 && slots <= rows.slots()) {
    Relation prefix = rows;
    prefix.live = rows.live.Prefix(slots);
    for (Column& column : prefix.columns) {
      if (column.nullable()) column.nulls = column.nulls.Prefix(slots);
      for (Plane& word : column.words) word = word.Prefix(slots);
    }
    return prefix;
  }
  return Move(context, rows, skip, slots,
              CheapestSelect(rows, slots, {SelectMethod::kSmall, SelectMethod::kRouting}));
}

}  // namespace

SecretCount CountLive(Context& context, const Relation& rows) {
  return rows.dense ? SecretCount(rows.slots()) : CountNonzero(context, rows.live);
}

Relation CompactTo(Context& context, const Relation& rows, size_t slots) {
  return Window(context, rows, 0, slots);
}

SelectMethod CheapestSelect(const Relation& rows, size_t slots,
                            const std::vector<SelectMethod>& methods) {
  const size_t planes = CountPacked(rows.columns);
  return *std::min_element(methods.begin(), methods.end(), [&](SelectMethod a, SelectMethod b) {
    return PriceOf(a, rows.slots(), slots, planes) < PriceOf(b, rows.slots(), slots, planes);
  });
}

Relation CompactBy(Context& context, const Relation& rows, size_t slots, SelectMethod method) {
  return method == SelectMethod::kLarge ? rows : Move(context, rows, 0, slots, method);
}

Relation Limit(Context& context, const Relation& rows, uint64_t offset,
               std::optional<uint64_t> count) {
  const size_t skip = std::min<uint64_t>(offset, rows.slots());
  const size_t slots = std::min<uint64_t>(count.value_or(kMaxSlots), rows.slots() - skip);
  return slots == rows.slots() ? rows : Window(context, rows, skip, slots);
}

}  // namespace tacit
