// Tables, and the state of the database at one moment. Copies share their planes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "access/names.h"
#include "access/roster.h"
#include "storage/delta.h"
#include "storage/head.h"
#include "storage/layout.h"
#include "storage/notes.h"
#include "storage/part.h"
#include "storage/rules.h"
#include "storage/sequence.h"
#include "storage/table_options.h"

namespace tacit {

struct IndexDefinition {
  std::vector<size_t> columns;
  bool unique = false;
  bool constraint = false;  // For clients: whether it was declared as a UNIQUE constraint.
  Name name = {};
};

struct Table {
  size_t declared_columns() const { return columns.size() - (has_row_id ? 1 : 0); }
  // The public bound on its rows.
  size_t slots() const {
    return base.rows.slots() + (options.capacity != 0 ? 0 : delta.inserted + pending.inserted);
  }
  bool dense() const { return base.rows.dense && !delta.sparse && !pending.sparse; }
  bool overwritten() const { return delta.overwrites || pending.overwrites; }

  TableId id = 0;
  // As they are stored now: text grows, and a hidden row id comes last.
  std::vector<ColumnLayout> columns;
  bool has_row_id = false;
  std::vector<size_t> key;
  std::vector<IndexDefinition> indexes;  // Besides that of the key.
  TableOptions options;
  std::shared_ptr<const Rules> rules = Rules::None();
  // Secret: the table's name, and then each declared column's.
  std::shared_ptr<const std::vector<Word>> names;

  uint64_t next_row_id = 0;
  // Its rows. They are counted only while it has a capacity, which is then its base's slots.
  SecretCount live_rows;
  // Counts the writes since the engine started, so that transactions can detect conflicts.
  uint64_t version = 0;
  // The records that have gone into the base since the engine started. An index knows its place
  // by counting those and the deltas'.
  uint64_t folded_records = 0;

  Part base;      // In key order.
  Delta delta;    // Committed.
  Delta pending;  // One transaction's own.
};

// An empty table. Without a primary key it gets a row id. The columns' `words` are ignored.
Table NewTable(PagePool& pool, std::vector<ColumnLayout> columns, std::vector<size_t> primary_key,
               std::vector<Word> names);

// Whether these are some of its declared columns, with none twice.
bool IsKeyOf(const Table& table, const std::vector<size_t>& columns);

// Whether a foreign key's columns can be compared with its parent's. Both must be keys.
bool MatchesParent(const Table& child, const ForeignKey& key, const Table& parent);

// By column, for those that have one.
std::map<size_t, Encoding> EncodingsOf(const Table& table);

// Whether its encoding hides anything, or that of a column from which it is generated.
bool IsVeiled(const Table& table, size_t column);

// The most words that a stored text of this type can take.
size_t MaxTextWords(const Type& type);

void RequireCapacityFits(const std::vector<ColumnLayout>& columns, size_t capacity);

struct Schema {
  uint64_t version = 0;
  TableId next_table_id = kFirstTableId;
  // No plan depends on it, so a change to it leaves the version alone.
  std::shared_ptr<const Roster> roster = Roster::Empty();
  std::shared_ptr<const Sequences> sequences = NoSequences();
  std::shared_ptr<const Notes> notes = NoNotes();
};

// A sequence that has none is at its start.
using SequenceMarks = std::map<TableId, SequenceMark>;

struct Snapshot {
  Schema schema;
  std::map<TableId, std::shared_ptr<const Table>> tables;
  Head head = {};
  SequenceMarks marks = {};
};

// What a transaction commits.
struct ChangeSet {
  Schema schema;
  std::map<TableId, Table> written;  // New tables included.
  std::set<TableId> dropped;
  bool rebased = false;  // Whether any of the tables has a new base.
  SequenceMarks marks = {};
  // The tables whose rows do not follow from their earlier ones by records.
  std::set<TableId> replaced = {};
};

Snapshot ApplyChanges(Context& context, Snapshot snapshot, const ChangeSet& changes);

// Random, so that no rollback or restart can bring one back, and always of sixteen digits.
uint64_t NewSchemaVersion();

}  // namespace tacit
