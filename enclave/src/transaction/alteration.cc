#include "transaction/alteration.h"

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

#include "operators/keys.h"
#include "platform/error.h"
#include "transaction/constraints.h"
#include "transaction/generated.h"
#include "transaction/protection.h"
#include "transaction/references.h"

namespace tacit {
namespace {

template <typename Rule>
void Erase(std::vector<Rule>& rules, const std::vector<size_t>& dropped) {
  const std::set<size_t> positions(dropped.begin(), dropped.end());
  for (auto position = positions.rbegin(); position != positions.rend(); ++position) {
    RequireWellFormed(*position < rules.size(), "no such index, constraint or default");
    rules.erase(rules.begin() + static_cast<std::ptrdiff_t>(*position));
  }
}

template <typename Rule>
void Extend(std::vector<Rule>& rules, const std::vector<Rule>& added) {
  rules.insert(rules.end(), added.begin(), added.end());
  if (rules.size() > kMaxRules) {
    throw Error(sqlstate::kLimitExceeded, "A table can have at most " + std::to_string(kMaxRules) +
                                              " indexes, and as many checks and foreign keys");
  }
}

void RequireKeyOf(const Table& table, const Ordinals& key) {
  if (key.size() > kMaxKeyColumns) {
    throw Error(sqlstate::kTooManyColumns, "An index or a foreign key can have at most " +
                                               std::to_string(kMaxKeyColumns) + " columns");
  }
  RequireWellFormed(IsKeyOf(table, key), "a key names no column, a missing one, or one twice");
}

void RequireFits(const Table& child, const ForeignKey& key, const Table& parent) {
  RequireKeyOf(child, key.columns);
  RequireKeyOf(parent, key.parent_columns);
  RequireWellFormed(MatchesParent(child, key, parent), "a foreign key does not match its parent's");
}

void DropRules(Transaction& transaction, const Alteration& alteration) {
  Table table = transaction.table(alteration.table);
  const auto rules = std::make_shared<Rules>(*table.rules);
  Erase(table.indexes, alteration.dropped_indexes);
  Erase(rules->checks, alteration.dropped_checks);
  Erase(rules->foreign_keys, alteration.dropped_foreign_keys);
  Erase(rules->defaults, alteration.dropped_defaults);
  table.rules = rules;
  transaction.Redefine(std::move(table));
}

std::vector<Word> WordsOf(const Name* names, size_t count) {
  std::vector<Word> words(count * kNameWords);
  std::memcpy(words.data(), names, count * sizeof(Name));
  return words;
}

void Rename(Table& table, Rules& rules, const std::vector<Name>& names) {
  const size_t own = 1 + table.declared_columns();
  RequireWellFormed(names.size() == own + 1 + table.indexes.size() + rules.checks.size() +
                                        rules.foreign_keys.size(),
                    "a table has another number of names");
  table.names = std::make_shared<const std::vector<Word>>(WordsOf(names.data(), own));
  const Name* next = names.data() + own;
  rules.key_name = *next++;
  for (IndexDefinition& index : table.indexes) index.name = *next++;
  for (Formula& check : rules.checks) check.label = WordsOf(next++, 1);
  for (ForeignKey& key : rules.foreign_keys) key.name = *next++;
}

void AddRules(Transaction& transaction, const Alteration& alteration) {
  Table table = transaction.table(alteration.table);
  for (const IndexDefinition& index : alteration.indexes) RequireKeyOf(table, index.columns);
  for (const ForeignKey& key : alteration.foreign_keys) {
    RequireFits(table, key, transaction.table(key.parent));
  }
  for (const ColumnDefault& rule : alteration.defaults) {
    RequireWellFormed(rule.column < table.declared_columns() &&
                          rule.value.expr.type == table.columns[rule.column].type,
                      "a default does not suit its column");
  }
  const auto rules = std::make_shared<Rules>(*table.rules);
  Extend(table.indexes, alteration.indexes);
  Extend(rules->checks, alteration.checks);
  Extend(rules->foreign_keys, alteration.foreign_keys);
  Extend(rules->defaults, alteration.defaults);
  if (alteration.rewrite || !alteration.names.empty()) Rename(table, *rules, alteration.names);
  table.rules = rules;
  transaction.Redefine(std::move(table));
}

// Tests the table's rows against what has just been added, and gives whether there were any to
// test.
bool Validate(const Draft& draft, const Alteration& added) {
  Context& context = draft.context();
  const Table& table = draft.transaction().table(added.table);
  const Rules& rules = *table.rules;
  bool constrained = !added.checks.empty() || !added.foreign_keys.empty();
  if (!added.checks.empty()) {
    const Relation rows = draft.Read(table, ColumnRange(0, table.declared_columns()));
    for (size_t i = rules.checks.size() - added.checks.size(); i < rules.checks.size(); ++i) {
      EnforceCheck(context, table, i, rows, rules.checks[i].constants);
    }
  }
  if (table.slots() == 0) return false;
  for (size_t i = table.indexes.size() - added.indexes.size(); i < table.indexes.size(); ++i) {
    if (!table.indexes[i].unique) continue;
    constrained = true;
    context.faults().Raise(Repeats(context, draft.Read(table, table.indexes[i].columns)),
                           Fault::kDuplicateKey, FaultDetail(table.id, i + 1));
  }
  const std::vector<ForeignKey>& keys = rules.foreign_keys;
  for (size_t i = keys.size() - added.foreign_keys.size(); i < keys.size(); ++i) {
    context.faults().Raise(AnyOrphan(draft, keys[i], draft.Read(table, keys[i].columns)),
                           Fault::kMissingParent, FaultDetail(table.id, i));
  }
  return constrained;
}

bool HasUniqueKey(const Table& table, const Ordinals& columns) {
  const auto is_it = [&](const Ordinals& key) {
    return Covers(key, columns) && Covers(columns, key);
  };
  return is_it(table.key) ||
         std::any_of(table.indexes.begin(), table.indexes.end(),
                     [&](const auto& index) { return index.unique && is_it(index.columns); });
}

void RequireNothingDangles(const Transaction& transaction, const Table& table) {
  for (const ForeignKey& key : table.rules->foreign_keys) {
    const Table* parent = transaction.FindTable(key.parent);
    if (parent == nullptr || !HasUniqueKey(*parent, key.parent_columns)) {
      throw Error(sqlstate::kDependentObjects,
                  "A foreign key would be left without the key it refers to");
    }
  }
  for (const ColumnDefault& rule : table.rules->defaults) {
    for (const Expr* call : GeneratedCalls(rule.value.expr)) {
      RequireWellFormed(call->op == Operator::kNextval, "a default does more than call nextval");
      if (transaction.sequences().count(SubjectOf(*call)) == 0) {
        throw Error(sqlstate::kDependentObjects, "A default would be left without its sequence");
      }
    }
  }
}

// False if the rows do not fit a new capacity.
bool SetOptions(Context& context, Transaction& transaction, TableId id,
                const TableOptions& options) {
  const auto has_capacity = [&] {
    return transaction.table(id).options.capacity == options.capacity;
  };
  if (options.capacity != 0 && !has_capacity()) {
    transaction.SetCapacity(context, id, options.capacity);
    if (!has_capacity()) return false;
  }
  // Plain steps would show where deleted rows and an oblivious write's dummies lie among the keys.
  const Table& old = transaction.table(id);
  if (options.encrypted() && !old.options.encrypted() && old.slots() != 0) {
    transaction.GatherRows(context, id);
  }
  Table table = transaction.table(id);
  table.options = options;
  transaction.Redefine(std::move(table));
  return true;
}

// New bounds that leave out the sequence's position are a fault.
void AlterSequence(Context& context, Transaction& transaction, const SequenceAlteration& change) {
  const std::shared_ptr<Sequence> old = transaction.sequence(change.id);
  const SequenceOptions options = change.options.value_or(old->options);
  auto counter = old->counter;
  if (change.restart) {
    counter = std::make_shared<Counter>();
  } else if (change.options) {
    // This also marks the position, which would otherwise follow a new start.
    transaction.SetSequence(context, change.id, [&](SequencePosition& position) {
      context.faults().Raise(MoveTo(options, !SecretBool(), position, position),
                             Fault::kNumberOutOfRange);
    });
  }
  transaction.RedefineSequence(
      change.id, std::make_shared<Sequence>(change.name, options, change.owner, counter));
  if (const std::optional<uint64_t> value = change.restart) {
    transaction.SetSequence(context, change.id, [&](SequencePosition& position) {
      position = {*value, 0};
    });
  }
}

// False if there was a fault.
bool Apply(Context& context, Transaction& transaction, const SchemaChange& change,
           const ComputeColumn& compute) {
  if (change.new_table) transaction.CreateTable(*change.new_table);
  for (const auto& sequence : change.new_sequences) transaction.CreateSequence(sequence);
  bool tested = false;
  for (const SequenceAlteration& sequence : change.altered_sequences) {
    AlterSequence(context, transaction, sequence);
    tested |= sequence.options.has_value();
  }
  Truncate(context, transaction, change.truncated_tables);
  for (const Alteration& alteration : change.alterations) DropRules(transaction, alteration);
  for (const Alteration& alteration : change.alterations) {
    if (!alteration.rewrite) continue;
    RequireEncodingsAllowed(transaction.table(alteration.table), alteration);
    RewriteTable(context, transaction, alteration.table, *alteration.rewrite, compute);
    tested |= transaction.table(alteration.table).slots() != 0;
  }
  for (const Alteration& alteration : change.alterations) {
    AddRules(transaction, alteration);
    tested |= Validate(transaction.NewDraft(context), alteration);
    if (alteration.options &&
        !SetOptions(context, transaction, alteration.table, *alteration.options)) {
      return false;
    }
  }
  if (!change.notes.empty()) transaction.SetNotes(change.notes);
  if (!change.dropped_tables.empty()) transaction.DropTables(context, change.dropped_tables);
  if (!change.dropped_sequences.empty()) transaction.DropSequences(change.dropped_sequences);
  transaction.ForEachTable([&](const Table& table) {
    RequireNothingDangles(transaction, table);
    RequireProtectionHolds(transaction, table);
    RequireGeneratedFit(transaction, table);
  });
  if (tested && context.Reveal(context.faults().any(), Reason::kWriteFailed)) return false;
  for (const Alteration& alteration : change.alterations) {
    if (transaction.FindTable(alteration.table) == nullptr) continue;
    transaction.BuildDictionaries(context, alteration.table);
  }
  return true;
}

}  // namespace

std::set<TableId> TablesAffected(const Transaction& transaction, const SchemaChange& change) {
  std::set<TableId> ids(change.dropped_tables.begin(), change.dropped_tables.end());
  ids.insert(change.truncated_tables.begin(), change.truncated_tables.end());
  for (const Alteration& alteration : change.alterations) {
    ids.insert(alteration.table);
    for (const ForeignKey& key : alteration.foreign_keys) ids.insert(key.parent);
    if (!alteration.rewrite) continue;
    for (const Referrer& referrer : ReferrersOf(transaction, alteration.table)) {
      ids.insert(referrer.child->id);
    }
  }
  return ids;
}

void ChangeSchema(Context& context, Transaction& transaction, const SchemaChange& change,
                  const ComputeColumn& compute) {
  transaction.CheckBulkLoads(context);
  const Transaction::Savepoint before = transaction.Save();
  try {
    if (Apply(context, transaction, change, compute)) return;
  } catch (...) {
    transaction.RollBackTo(before);
    throw;
  }
  transaction.RollBackTo(before);
}

}  // namespace tacit
