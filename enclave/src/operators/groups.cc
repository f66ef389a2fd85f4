#include "operators/groups.h"

#include "operators/keys.h"
#include "operators/sort.h"
#include "passes/masks.h"
#include "passes/splice.h"
#include "platform/error.h"

namespace tacit {
namespace {

KeyPlanes GroupKeys(Context& context, const Relation& rows, const std::vector<size_t>& keys) {
  const std::optional<SortKeys> order = OrderOn(rows, keys);
  if (!order) throw Error(sqlstate::kInternalError, "Rows are not in the order of their groups");
  return KeyPlanesOf(context, rows, *order);
}

Plane Firsts(Context& context, const Relation& rows, const KeyPlanes& keys) {
  return And(context, Changes(context, SpreadOverDead(context, rows, keys)), rows.live);
}

}  // namespace

Plane FirstOfEachGroup(Context& context, const Relation& rows, const std::vector<size_t>& keys) {
  return Firsts(context, rows, GroupKeys(context, rows, keys));
}

Plane LastOfEachGroup(Context& context, const Relation& rows, const std::vector<size_t>& keys) {
  KeyPlanes key = GroupKeys(context, rows, keys);
  key.planes = Reversed(context, key.planes);
  const Relation backwards{{}, Reversed(context, rows.live), rows.dense, {}};
  return Reversed(context, Firsts(context, backwards, key));
}

SecretBool HasDuplicates(Context& context, const Relation& rows, const std::vector<size_t>& keys) {
  const Relation only_keys = SelectColumns(rows, keys);
  const std::vector<size_t> all = ColumnRange(0, keys.size());
  const Relation sorted = Sort(context, only_keys, GroupingOrder(only_keys, all));
  return CountNonzero(context, FirstOfEachGroup(context, sorted, all)) <
         CountNonzero(context, sorted.live);
}

}  // namespace tacit
