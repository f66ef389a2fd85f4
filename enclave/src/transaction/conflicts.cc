#include "transaction/conflicts.h"

#include <utility>

#include "operators/keys.h"
#include "passes/masks.h"
#include "platform/error.h"
#include "transaction/constraints.h"
#include "transaction/repeats.h"

namespace tacit {
namespace {

// Carries these columns back.
Matches MatchStored(const Draft& draft, const Table& table, const Relation& rows,
                    const Ordinals& key, const Ordinals& carried) {
  const Relation keys = WithoutNulls(draft.context(), SelectColumns(rows, key));
  const Ordinals held = Merged(key, carried);
  Ordinals wanted = key;
  wanted.insert(wanted.end(), carried.begin(), carried.end());
  const Relation stored = draft.Find(table, {key, keys, Wanted::kAny}, held);
  return MatchKeys(draft.context(), keys, Pick(stored, held, wanted));
}

}  // namespace

std::vector<Ordinals> Arbiters(const Table& table, const Ordinals& columns) {
  std::vector<Ordinals> keys = UniqueKeys(table);
  for (const Ordinals& key : keys) {
    if (Covers(key, columns) && Covers(columns, key)) return {key};
  }
  RequireWellFormed(columns.empty(), "a conflict names no unique key");
  return keys;
}

Plane Unopposed(const Draft& draft, const Table& table, const Relation& rows,
                const std::vector<Ordinals>& arbiters) {
  Context& context = draft.context();
  Plane free = rows.live;
  for (const Ordinals& key : arbiters) {
    free = AndNot(context, free, MatchStored(draft, table, rows, key, {}).found);
  }
  std::vector<Relation> keys;
  keys.reserve(arbiters.size());
  for (const Ordinals& key : arbiters) keys.push_back(OnlyWhere(SelectColumns(rows, key), free));
  return keys.empty() ? free : FirstComers(context, keys);
}

Relation Holders(const Draft& draft, const Table& table, const Relation& rows,
                 const Ordinals& arbiter) {
  Matches matches = MatchStored(draft, table, rows, arbiter, ColumnRange(0, table.columns.size()));
  return {std::move(matches.carried), matches.found, false, {}};
}

}  // namespace tacit
