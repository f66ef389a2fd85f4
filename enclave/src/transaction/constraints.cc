#include "transaction/constraints.h"

#include <utility>

#include "expressions/evaluate.h"
#include "operators/union.h"
#include "passes/masks.h"
#include "platform/error.h"
#include "transaction/transaction.h"

namespace tacit {
namespace {

// Calls visit(columns, the detail of a fault) for each key that a write could repeat.
template <typename Visit>
void ForEachUniqueKey(const Table& table, Visit visit) {
  if (!table.has_row_id) visit(table.key, FaultDetail(table.id, 0));
  for (size_t i = 0; i < table.indexes.size(); ++i) {
    if (table.indexes[i].unique) visit(table.indexes[i].columns, FaultDetail(table.id, i + 1));
  }
}

// `stored` has no duplicates of its own.
SecretBool AnyCollision(Context& context, const Relation& keys, const Relation& stored) {
  // The keys have to be sorted anyway, and a few more are cheaper to sort than to look up.
  if (keys.slots() >= kBulkBatchSlots && keys.slots() > stored.slots()) {
    return Repeats(context, Union(context, {stored, keys}));
  }
  return Repeats(context, keys) | AnyShared(context, stored, keys);
}

}  // namespace

Relation ParametersAt(const Formula& formula, const Moment& moment) {
  Relation parameters = formula.constants;
  if (!formula.timed) return parameters;
  if (!moment) throw Error(sqlstate::kProtocolViolation, "Malformed request: it lacks the time");
  parameters.columns.front() = *moment;
  return parameters;
}

std::vector<Ordinals> UniqueKeys(const Table& table) {
  std::vector<Ordinals> keys;
  ForEachUniqueKey(table,
                   [&](const Ordinals& columns, Word /*detail*/) { keys.push_back(columns); });
  return keys;
}

Ordinals KeyedColumns(const Table& table) {
  Ordinals columns = table.key;
  for (const IndexDefinition& index : table.indexes) {
    if (index.unique) columns = Merged(std::move(columns), index.columns);
  }
  for (const ForeignKey& key : table.rules->foreign_keys) {
    columns = Merged(std::move(columns), key.columns);
  }
  return columns;
}

void EnforceCheck(Context& context, const Table& table, size_t position, const Relation& rows,
                  const Relation& parameters) {
  const Expr& holds = table.rules->checks[position].expr;
  const Expr fails{Expr::Kind::kCall, holds.type, 0, 0, Operator::kNot, {holds}};
  // After a fault the values are garbage, whose own faults would hide the first.
  const Plane sound =
      Apply(context, WordOp::kAndNot, rows.live, context.faults().any().word_mask());
  const Plane failing = EvaluateCondition(context, OnlyWhere(rows, sound), parameters, fails);
  context.faults().Raise(AnyNonzero(context, failing), Fault::kCheckFailed,
                         FaultDetail(table.id, position));
}

void EnforceChecks(const Draft& draft, const Table& table, const Relation& rows) {
  const std::vector<Formula>& checks = table.rules->checks;
  for (size_t i = 0; i < checks.size(); ++i) {
    EnforceCheck(draft.context(), table, i, rows, ParametersAt(checks[i], draft.moment()));
  }
}

void EnforceUnique(const Draft& draft, const Table& table, const Relation& rows,
                   const Ordinals& changed) {
  Context& context = draft.context();
  ForEachUniqueKey(table, [&](const Ordinals& columns, Word detail) {
    if (!Overlap(columns, changed)) return;
    const Relation keys = SelectColumns(rows, columns);
    const Relation stored = draft.Find(table, {columns, keys, Wanted::kAny}, columns);
    context.faults().Raise(AnyCollision(context, keys, stored), Fault::kDuplicateKey, detail);
  });
}

void EnforceUniqueWithin(Context& context, const Table& table, const Relation& rows) {
  ForEachUniqueKey(table, [&](const Ordinals& columns, Word detail) {
    context.faults().Raise(Repeats(context, SelectColumns(rows, columns)), Fault::kDuplicateKey,
                           detail);
  });
}

SecretBool AnyOrphan(const Draft& draft, const ForeignKey& key, const Relation& values) {
  Context& context = draft.context();
  const Relation keys = WithoutNulls(context, values);
  const Relation parents = draft.Find(draft.transaction().table(key.parent),
                                      {key.parent_columns, keys, Wanted::kAny}, key.parent_columns);
  return AnyNonzero(context, Unmatched(context, keys, parents));
}

void EnforceParents(const Draft& draft) {
  for (const auto& [id, added] : draft.added()) {
    const std::vector<ForeignKey>& keys = draft.transaction().table(id).rules->foreign_keys;
    for (size_t i = 0; i < keys.size(); ++i) {
      if (!Overlap(keys[i].columns, added.changed)) continue;
      const SecretBool orphan =
          AnyOrphan(draft, keys[i], SelectColumns(added.rows, keys[i].columns));
      draft.context().faults().Raise(orphan, Fault::kMissingParent, FaultDetail(id, i));
    }
  }
}

void EnforceLate(const Draft& draft, const UncheckedRows& load, Faults& faults) {
  Context& context = draft.context();
  const Table& table = load.before;
  const auto loaded = [&, held = KeyedColumns(table)](const Ordinals& columns) {
    std::vector<Relation> pieces = load.pieces;
    for (Relation& piece : pieces) piece = Pick(piece, held, columns);
    return Concatenate(context, std::move(pieces));
  };
  ForEachUniqueKey(table, [&](const Ordinals& columns, Word detail) {
    const Relation keys = loaded(columns);
    const Relation stored = draft.Find(table, {columns, keys, Wanted::kAny}, columns);
    faults.Raise(AnyCollision(context, keys, stored), Fault::kDuplicateKey, detail);
  });
  const std::vector<ForeignKey>& keys = table.rules->foreign_keys;
  for (size_t i = 0; i < keys.size(); ++i) {
    faults.Raise(AnyOrphan(draft, keys[i], loaded(keys[i].columns)), Fault::kMissingParent,
                 FaultDetail(table.id, i));
  }
}

}  // namespace tacit
