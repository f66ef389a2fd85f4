// Changes to the schema. SchemaChanges.java in the protocol module gives their meaning.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "relation/context.h"
#include "storage/table.h"
#include "transaction/rewrite.h"
#include "transaction/transaction.h"

namespace tacit {

struct Alteration {
  TableId table = 0;
  std::optional<TableOptions> options;
  // None, or all that it has afterwards: its own, and those of its columns, its primary key, its
  // indexes, its checks and its foreign keys.
  std::vector<Name> names;
  std::optional<Rewrite> rewrite;
  // Positions in the table's lists, before any goes.
  std::vector<size_t> dropped_indexes;
  std::vector<size_t> dropped_checks;
  std::vector<size_t> dropped_foreign_keys;
  std::vector<size_t> dropped_defaults;
  std::vector<IndexDefinition> indexes;
  std::vector<Formula> checks;
  std::vector<ForeignKey> foreign_keys;
  std::vector<ColumnDefault> defaults;
};

struct SequenceAlteration {
  TableId id = 0;
  TableId owner = 0;
  Name name = {};
  std::optional<SequenceOptions> options;
  std::optional<uint64_t> restart;  // Secret.
};

// Its parts take effect in this order. All alterations drop before any rewrites, and rewrite before
// any adds.
struct SchemaChange {
  std::optional<Table> new_table;
  std::vector<std::shared_ptr<Sequence>> new_sequences;
  std::vector<SequenceAlteration> altered_sequences;
  std::vector<TableId> truncated_tables;
  std::vector<Alteration> alterations;
  Notes notes;
  std::vector<TableId> dropped_tables;
  std::vector<TableId> dropped_sequences;
};

// The tables that must be locked for it, besides the schema.
std::set<TableId> TablesAffected(const Transaction& transaction, const SchemaChange& change);

// All of it, or nothing if it throws or if the tables' rows break a new constraint or capacity,
// which is a fault. It refuses to leave a foreign key or a default without what it refers to, or
// anything that protection.h rules out. Leaks: its shape; if it
// adds a constraint to a table with rows, rewrites one, takes slots away or changes the options of
// a sequence, whether there was a fault.
void ChangeSchema(Context& context, Transaction& transaction, const SchemaChange& change,
                  const ComputeColumn& compute = {});

}  // namespace tacit
