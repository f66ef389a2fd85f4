#include "session/upsert.h"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "expressions/evaluate.h"
#include "operators/keys.h"
#include "operators/scrub.h"
#include "operators/union.h"
#include "passes/masks.h"
#include "platform/error.h"
#include "session/text_growth.h"
#include "transaction/conflicts.h"
#include "transaction/conform.h"
#include "transaction/constraints.h"
#include "transaction/generated.h"
#include "transaction/repeats.h"
#include "transaction/writes.h"

namespace tacit {
namespace {

// The live rows of the first, and in its other slots those of the second.
Relation Either(Context& context, const Relation& first, const Relation& second) {
  std::vector<Relation> both{first, second};
  Conform(context, both);
  const auto choose = [&](Plane& plane, const Plane& other) {
    plane = Or(context, And(context, plane, first.live), AndNot(context, other, first.live));
  };
  for (size_t i = 0; i < first.columns.size(); ++i) {
    Column& column = both[0].columns[i];
    const Column& other = both[1].columns[i];
    if (column.nullable()) choose(column.nulls, other.nulls);
    for (size_t word = 0; word < column.words.size(); ++word) {
      choose(column.words[word], other.words[word]);
    }
  }
  return OnlyWhere(both[0], Or(context, first.live, second.live));
}

class Upserter {
 public:
  Upserter(const Writing& writing, const Conflict& conflict, const Relation& rows,
           const std::vector<Column>& carried)
      : writing_(writing),
        conflict_(conflict),
        carried_(carried),
        assigned_(writing.plan.sink.assigned),
        context_(writing.statement.context),
        transaction_(writing.statement.transaction),
        table_(transaction_.table(writing.plan.sink.table)),
        draft_(transaction_.NewDraft(context_, writing.moment)),
        declared_(ColumnRange(0, table_.declared_columns())),
        arbiters_(Arbiters(table_, conflict.key)),
        proposed_(ConformToTable(context_, table_, rows, declared_)),
        least_words_(declared_.size()) {}

  void Run() {
    // As in PostgreSQL, a row that will not be inserted has to pass these too.
    EnforceChecks(draft_, table_, proposed_);
    const UpsertRows rows = assigned_.empty() ? Skipping() : Updating();
    draft_.MakeRoom(table_, proposed_, least_words_);
    transaction_.Append(context_, PrepareUpsert(draft_, table_, rows));
  }

 private:
  UpsertRows Skipping() {
    const Relation inserted = OnlyWhere(proposed_, Unopposed(draft_, table_, proposed_, arbiters_));
    Report(inserted);
    return {writing_.Fit(inserted), arbiters_, {}, {}};
  }

  UpsertRows Updating() {
    RequireWellFormed(Covers(declared_, assigned_), "an update assigns a missing column");
    const Ordinals& key = arbiters_.front();
    const Relation keys = SelectColumns(proposed_, key);
    const bool folds = conflict_.in_turn && proposed_.slots() > 1;
    if (folds) RequireNoGeneratedInput(key);
    const Relation holders = Scrub(context_, Holders(draft_, table_, proposed_, key));
    Relation inserted = OnlyWhere(proposed_, AndNot(context_, proposed_.live, holders.live));
    Relation old_rows = SelectColumns(holders, declared_);
    if (folds) {
      const Plane first = And(context_, inserted.live, FirstOfEachKey(context_, keys));
      const Relation later = OnlyWhere(keys, AndNot(context_, inserted.live, first));
      inserted.live = first;
      old_rows = Either(context_, old_rows, WithKeys(later, keys, inserted));
    }

    Relation pairs = WithColumns(WithColumns(old_rows, proposed_.columns), carried_);
    pairs.live =
        EvaluateCondition(context_, pairs, writing_.arguments.parameters, conflict_.condition);
    const std::vector<Column> values = NewValues(pairs);
    Relation updated = SelectColumns(pairs, declared_);
    for (size_t i = 0; i < assigned_.size(); ++i) updated.columns[assigned_[i]] = values[i];
    const Ordinals shown = writing_.plan.sink.returning.empty() ? Ordinals() : declared_;
    const Relation written =
        Either(context_, SelectColumns(inserted, shown), SelectColumns(updated, shown));
    Report(written);

    if (folds) {
      inserted = KeepLastUpdates(keys, inserted, updated);
    } else {
      const Plane followed = AndNot(context_, written.live, LastOfEachKey(context_, keys));
      context_.faults().Raise(AnyNonzero(context_, followed), Fault::kRowTwice, 0);
    }
    const Relation replaced = OnlyWhere(holders, And(context_, holders.live, updated.live));
    return {writing_.Fit(inserted), Overlap(key, assigned_) ? std::vector<Ordinals>() : arbiters_,
            writing_.Fit(WithColumns(replaced, values)), assigned_};
  }

  // Each entry of a batch sees the row as it was before all of them. The driver has made sure that
  // none assigns what another reads, but only by the columns' names.
  void RequireNoGeneratedInput(const Ordinals& key) const {
    std::set<size_t> read(key.begin(), key.end());
    AddColumns(conflict_.condition, read);
    for (const Expr& value : conflict_.values) AddColumns(value, read);
    if (!Overlap(GeneratedColumns(table_), {read.begin(), read.end()})) return;
    throw Error(sqlstate::kFeatureNotSupported,
                "A batch of upserts cannot read a generated column of the old row, or have one in "
                "its key. Run them one at a time");
  }

  // Drops all but the last update of each key, and gives the inserted rows as that leaves them.
  Relation KeepLastUpdates(const Relation& keys, const Relation& inserted, Relation& updated) {
    updated = ConformToTable(context_, table_, updated, declared_);
    EnforceChecks(draft_, table_, updated);
    updated.live = LastOfEachKey(context_, OnlyWhere(keys, updated.live));
    return Either(context_, WithKeys(OnlyWhere(keys, inserted.live), keys, updated), inserted);
  }

  // Slot for slot, the row that has each sought key. `keys` are those of the rows.
  Relation WithKeys(const Relation& sought, const Relation& keys, const Relation& rows) {
    Matches matches =
        MatchKeys(context_, sought, WithColumns(OnlyWhere(keys, rows.live), rows.columns));
    return {std::move(matches.carried), matches.found, false, {}};
  }

  void Report(const Relation& written) {
    writing_.Report(WithColumns(written, carried_));
    if (!conflict_.in_turn || writing_.outcome.late_rows) return;
    const Column counts = IntegerColumn(Apply(context_, WordOp::kAnd, written.live, Word{1}));
    writing_.outcome.late_rows = DenseRelation(context_.pool(), written.slots(), {counts});
  }

  std::vector<Column> NewValues(const Relation& pairs) {
    std::vector<Column> values = writing_.Compute(pairs, conflict_.values);
    Relation row = SelectColumns(pairs, declared_);
    for (size_t i = 0; i < values.size(); ++i) row.columns[assigned_[i]] = values[i];
    values = SelectColumns(Regenerate(context_, table_, std::move(row)), assigned_).columns;
    const std::vector<size_t> copied =
        CopiedOnConflict(transaction_, writing_.plan, conflict_, writing_.arguments);
    for (size_t i = 0; i < values.size(); ++i) {
      const size_t column = assigned_[i];
      const ColumnLayout& stored = table_.columns[column];
      RequireWellFormed(values[i].type == stored.type, "a write has a column of the wrong type");
      if (!stored.type.is_text()) continue;
      least_words_[column] = copied[i];
      if (context_.padding() && !IsGenerated(table_, column)) {
        values[i] = NarrowText(context_, values[i], pairs.live, std::max(stored.words, copied[i]),
                               Fault::kTextGrowth, FaultDetail(table_.id, column));
      }
    }
    return values;
  }

  const Writing& writing_;
  const Conflict& conflict_;
  const std::vector<Column>& carried_;
  const Ordinals& assigned_;
  Context& context_;
  Transaction& transaction_;
  const Table& table_;
  Draft draft_;
  const Ordinals declared_;
  const std::vector<Ordinals> arbiters_;
  const Relation proposed_;
  std::vector<size_t> least_words_;
};

}  // namespace

void Upsert(const Writing& writing, const Conflict& conflict, const Relation& rows,
            const std::vector<Column>& carried) {
  writing.statement.transaction.CheckBulkLoads(writing.statement.context);
  Upserter(writing, conflict, rows, carried).Run();
}

}  // namespace tacit
