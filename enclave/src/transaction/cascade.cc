#include "transaction/cascade.h"

#include <algorithm>
#include <utility>

#include "expressions/evaluate.h"
#include "operators/compact.h"
#include "operators/keys.h"
#include "operators/union.h"
#include "passes/masks.h"
#include "platform/error.h"
#include "transaction/conform.h"
#include "transaction/constraints.h"
#include "transaction/descendants.h"
#include "transaction/generated.h"
#include "transaction/transaction.h"

namespace tacit {
namespace {

// The old keys of the rows whose key has changed.
Relation GivenUp(Context& context, const Relation& before, const Relation& after) {
  std::vector<Relation> both{before, after};
  Conform(context, both);
  Plane bits = Plane::Filled(context.pool(), before.slots(), 0);
  for (size_t i = 0; i < before.columns.size(); ++i) {
    const Column& a = both[0].columns[i];
    const Column& b = both[1].columns[i];
    if (b.nullable()) bits = Or(context, bits, b.nulls);
    for (size_t word = 0; word < a.words.size(); ++word) {
      bits = Or(context, bits, Apply(context, WordOp::kXor, a.words[word], b.words[word]));
    }
  }
  return OnlyWhere(before, And(context, before.live, Nonzero(context, bits)));
}

}  // namespace

Ordinals Cascade::NeededToDelete(const Table& table) const {
  return Merged(table.key, ReferencedColumns(ReferrersOf(draft_.transaction(), table.id)));
}

void Cascade::Delete(const Table& table, const Relation& rows, const ForeignKey* exhausted) {
  const Relation keys = SelectColumns(rows, ColumnRange(0, table.key.size()));
  draft_.TakeOut(table, keys);
  draft_.Bury(table, keys);
  deleted_from_.insert(table.id);
  const Ordinals referenced = ReferencedColumns(ReferrersOf(draft_.transaction(), table.id));
  if (referenced.empty()) return;

  const Relation lost = Pick(rows, Merged(table.key, referenced), referenced);
  // One loss for each table, or a round could have twice as many as the last.
  for (Loss& loss : losses_) {
    if (loss.table != &table || loss.after) continue;
    loss.before = Union(context_, {loss.before, lost});
    loss.exhausted = nullptr;
    return;
  }
  losses_.push_back({&table, lost, std::nullopt, {}, exhausted});
}

void Cascade::Update(const Table& table, const Relation& before, const Relation& after,
                     const Ordinals& assigned, bool to_null) {
  const Relation old_keys = SelectColumns(before, table.key);
  const Ordinals changed = to_null ? Ordinals() : assigned;
  draft_.TakeOut(table, old_keys);
  // The tombstones come first, since one row may take the key that another gives up.
  if (Overlap(assigned, table.key)) draft_.Bury(table, old_keys);
  EnforceChecks(draft_, table, after);
  EnforceUnique(draft_, table, after, changed);
  draft_.AddSuccessors(table, after, changed);

  const Ordinals referenced = ReferencedColumns(ReferrersOf(draft_.transaction(), table.id));
  if (!Overlap(assigned, referenced)) return;
  if (++key_updates_ > followed_.size() + kMaxRepeatedUpdates) {
    // Several foreign keys into one table multiply the updates, though most have no rows.
    if (!GoesOn(AnyNonzero(context_, before.live))) return;
    if (++late_updates_ > kMaxRepeatedUpdates) {
      throw Error(sqlstate::kTooComplex,
                  "The update goes round a cycle of foreign keys without end");
    }
  }
  losses_.push_back({&table, SelectColumns(before, referenced), SelectColumns(after, referenced),
                     assigned, nullptr});
}

void Cascade::Settle() {
  for (; !IsOver(); ++round_) {
    for (const Loss& loss : std::exchange(losses_, {})) Follow(loss);
  }
  for (const Ban& ban : bans_) Enforce(ban);
  EnforceParents(draft_);
}

// Only a cycle gives more rounds than keys. Any other cascade ends by itself.
bool Cascade::IsOver() {
  if (losses_.empty()) return true;
  if (round_ <= followed_.size()) return false;
  if (context_.padding() ? round_ <= followed_.size() + kPaddedCascadeRounds
                         : round_ % kRoundsPerReveal != 0)
    return false;
  SecretBool any;
  for (const Loss& loss : losses_) any = any | AnyNonzero(context_, loss.before.live);
  return !GoesOn(any);
}

// A padded cascade cannot ask, so it ends here.
bool Cascade::GoesOn(SecretBool has_rows) {
  if (!context_.padding()) return context_.Reveal(has_rows, Reason::kCascadedRows);
  context_.faults().Raise(has_rows, Fault::kCascadeDepth, 0);
  return false;
}

void Cascade::Follow(const Loss& loss) {
  const std::vector<Referrer> referrers = ReferrersOf(draft_.transaction(), loss.table->id);
  const Ordinals held = ReferencedColumns(referrers);
  for (const Referrer& referrer : referrers) {
    const Ordinals& columns = referrer.key().parent_columns;
    const Relation keys = Pick(loss.before, held, columns);
    if (!loss.after) {
      if (&referrer.key() != loss.exhausted) Act(referrer, keys, std::nullopt);
    } else if (Overlap(columns, loss.assigned)) {
      const Relation new_keys = Pick(*loss.after, held, columns);
      Act(referrer, GivenUp(context_, keys, new_keys), new_keys);
    }
  }
}

void Cascade::Act(const Referrer& referrer, const Relation& keys,
                  const std::optional<Relation>& new_keys) {
  const Action action = new_keys ? referrer.key().on_update : referrer.key().on_delete;
  if (action == Action::kNoAction || action == Action::kRestrict) {
    bans_.push_back({referrer, keys, new_keys && action == Action::kNoAction});
    return;
  }
  followed_.insert(&referrer.key());
  if (action != Action::kCascade) return UpdateChildren(referrer, action, keys);
  if (!new_keys) return DeleteChildren(referrer, keys);
  Relation both = keys;
  both.columns.insert(both.columns.end(), new_keys->columns.begin(), new_keys->columns.end());
  UpdateChildren(referrer, action, both);
}

void Cascade::DeleteChildren(const Referrer& referrer, const Relation& keys) {
  const Table& child = *referrer.child;
  const ForeignKey& key = referrer.key();
  const Ordinals columns = NeededToDelete(child);
  const bool may_end_early =
      !context_.padding() && child.slots() > kSmallTreeSlots && round_ < kShallowTreeRounds;
  if (key.parent != child.id || may_end_early) {
    return Delete(child, ChildrenOf(referrer, keys, columns));
  }
  const Ordinals held = Merged(columns, key.columns);
  const Relation rows = draft_.Read(child, held);
  const Plane doomed = DescendantsOf(context_, keys, Pick(rows, held, key.columns),
                                     Pick(rows, held, key.parent_columns));
  Delete(child, Shrink(child, OnlyWhere(Pick(rows, held, columns), doomed)), &key);
}

void Cascade::UpdateChildren(const Referrer& referrer, Action action, const Relation& keys) {
  const Table& child = *referrer.child;
  const Ordinals& assigned = referrer.key().columns;
  const Ordinals all = ColumnRange(0, child.columns.size());
  const Relation rows = ChildrenOf(referrer, keys, all);
  const Relation before = SelectColumns(rows, all);
  Relation after = before;
  for (size_t i = 0; i < assigned.size(); ++i) {
    after.columns[assigned[i]] = NewValue(child, assigned[i], action, rows, all.size() + i);
  }
  const Ordinals generated = GeneratedColumns(child);
  Update(child, before, ConformToTable(context_, child, Regenerate(context_, child, after), all),
         Merged(assigned, generated), action == Action::kSetNull && generated.empty());
}

Column Cascade::NewValue(const Table& child, size_t ordinal, Action action, const Relation& rows,
                         size_t carried) {
  const Formula* formula =
      action == Action::kSetDefault ? child.rules->DefaultOf(ordinal) : nullptr;
  if (formula != nullptr) {
    return Evaluate(context_, rows, ParametersAt(*formula, draft_.moment()), {formula->expr})[0];
  }
  Expr value{Expr::Kind::kNull, child.columns[ordinal].type, 0, 0, Operator::kAssign, {}};
  if (action == Action::kCascade) {
    value.kind = Expr::Kind::kCall;
    value.arguments.push_back(
        {Expr::Kind::kColumn, rows.columns[carried].type, carried, 0, {}, {}});
  }
  return Evaluate(context_, rows, DenseRelation(context_.pool(), 1, {}), {value})[0];
}

// The columns of the rows that refer to the keys, and then whatever follows their key in `keys`.
Relation Cascade::ChildrenOf(const Referrer& referrer, const Relation& keys,
                             const Ordinals& columns) {
  const Table& child = *referrer.child;
  const Ordinals& key = referrer.key().columns;
  const Ordinals held = Merged(columns, key);
  const Relation found = draft_.Find(
      child, {key, SelectColumns(keys, ColumnRange(0, key.size())), Wanted::kAll}, held);
  const Matches matches = MatchKeys(context_, Pick(found, held, key), keys);
  Relation rows = OnlyWhere(Pick(found, held, columns), matches.found);
  rows.columns.insert(rows.columns.end(), matches.carried.begin(), matches.carried.end());
  return Shrink(child, rows);
}

Relation Cascade::Shrink(const Table& child, const Relation& rows) {
  const SecretCount count = CountLive(context_, rows);
  size_t slots = 0;
  if (context_.padding()) {
    // The rows have the slots of earlier actions too, which would double with each round.
    slots = context_.padding()->ResultSlots(std::min(rows.slots(), child.slots()));
    context_.faults().RaiseIfPast(count, slots, Fault::kCascadeBound, child.id);
  } else {
    slots = context_.RevealSize(count, rows.slots(), Reason::kCascadedRows);
  }
  return slots < rows.slots() ? CompactTo(context_, rows, slots) : rows;
}

void Cascade::Enforce(const Ban& ban) {
  const Table& child = *ban.referrer.child;
  const ForeignKey& key = ban.referrer.key();
  Relation keys = ban.keys;
  if (ban.lifted_by_heirs) {
    const Relation heirs = SelectColumns(draft_.added().at(key.parent).rows, key.parent_columns);
    keys = OnlyWhere(keys, Unmatched(context_, keys, heirs));
  }
  const Relation children = draft_.Find(child, {key.columns, keys, Wanted::kAny}, key.columns);
  context_.faults().Raise(AnyShared(context_, children, keys), Fault::kStillReferenced,
                          FaultDetail(child.id, ban.referrer.position));
}

}  // namespace tacit
