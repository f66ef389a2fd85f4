#include "storage/encode.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "storage/dictionary.h"
#include "storage/segment.h"
#include "storage/soundness.h"

namespace tacit {
namespace {

// One that has gone is null.
Notes ChangedNotes(const std::shared_ptr<const Notes>& before,
                   const std::shared_ptr<const Notes>& after) {
  if (before == after) return {};
  Notes changed = *after;
  for (const auto& [id, note] : *before) {
    if (changed[id] == note) changed.erase(id);
  }
  return changed;
}

class Encoder {
 public:
  Record Finish() && { return std::move(record_); }

  void Put(uint64_t fact) { record_.facts.push_back(fact); }
  void PutFlag(bool flag) { Put(flag ? 1 : 0); }

  void PutSchema(const Schema& before, const Schema& schema) {
    Put(schema.version);
    Put(schema.next_table_id);
    PutFlag(schema.roster != before.roster);
    if (schema.roster != before.roster) PutRoster(*schema.roster);
    PutFlag(schema.sequences != before.sequences);
    if (schema.sequences != before.sequences) PutSequences(*schema.sequences);
    PutNotes(ChangedNotes(before.notes, schema.notes));
  }

  void PutMarks(const SequenceMarks& marks) {
    Put(marks.size());
    for (const auto& [id, mark] : marks) {
      Put(id);
      PutSecret(mark.position);
    }
  }

  // What no commit in a log can change.
  void PutDefinition(const Table& table) {
    PutFlag(table.has_row_id);
    PutOrdinals(table.key);
    PutPart(table.base);
    Put(table.base.dictionaries.size());
    for (const auto& [column, dictionary] : table.base.dictionaries) {
      Put(column);
      PutPart(dictionary->entries);
      PutPart(dictionary->vector);
      PutSecret(dictionary->start.secret_word());
    }
  }

  // What a change of the schema can.
  void PutRules(const Table& table) {
    Put(table.names->size());
    PutSecrets(*table.names);
    PutChoice(table.options.storage);
    Put(table.options.capacity);
    PutChoice(table.options.protection);
    PutFlag(table.options.requires_padded);
    Put(table.indexes.size());
    for (const IndexDefinition& index : table.indexes) {
      PutOrdinals(index.columns);
      PutFlag(index.unique);
      PutFlag(index.constraint);
      PutSecret(index.name);
    }
    const Rules& rules = *table.rules;
    PutSecret(rules.key_name);
    Put(rules.checks.size());
    for (const Formula& check : rules.checks) PutFormula(check);
    Put(rules.foreign_keys.size());
    for (const ForeignKey& key : rules.foreign_keys) PutForeignKey(key);
    Put(rules.defaults.size());
    for (const ColumnDefault& rule : rules.defaults) {
      Put(rule.column);
      PutChoice(rule.identity);
      PutFormula(rule.value);
    }
  }

  void PutWrites(const Table& table) {
    const Delta& delta = table.pending;
    PutColumns(table.columns);
    Put(table.next_row_id);
    if (table.options.capacity != 0) PutSecret(table.live_rows.secret_word());
    Put(delta.inserted);
    PutFlag(delta.overwrites);
    PutFlag(delta.sparse);
    Put(delta.parts.size());
    for (const auto& part : delta.parts) PutPart(*part);
  }

 private:
  template <typename Secret>
  void PutSecrets(const std::vector<Secret>& secrets) {
    static_assert(sizeof(Secret) % sizeof(Word) == 0);
    const size_t at = record_.secrets.size();
    record_.secrets.resize(at + secrets.size() * sizeof(Secret) / sizeof(Word));
    std::copy_n(reinterpret_cast<const uint8_t*>(secrets.data()), secrets.size() * sizeof(Secret),
                reinterpret_cast<uint8_t*>(record_.secrets.data() + at));
  }

  template <typename Secret>
  void PutSecret(const Secret& secret) {
    PutSecrets(std::vector{secret});
  }

  template <typename Enum>
  void PutChoice(Enum choice) {
    Put(static_cast<uint64_t>(choice));
  }

  void PutOrdinals(const std::vector<size_t>& ordinals) {
    Put(ordinals.size());
    for (const size_t ordinal : ordinals) Put(ordinal);
  }

  void PutType(const Type& type) {
    PutChoice(type.kind);
    Put(type.precision);
    Put(type.scale);
  }

  void PutSequences(const Sequences& sequences) {
    Put(sequences.size());
    for (const auto& [id, sequence] : sequences) {
      Put(id);
      Put(sequence->owner);
      PutSecret(sequence->name);
      PutSecret(sequence->options);
    }
  }

  void PutNotes(const Notes& notes) {
    Put(notes.size());
    for (const auto& [id, note] : notes) {
      Put(id);
      Put(note == nullptr ? 0 : note->size());
      if (note != nullptr) PutSecrets(*note);
    }
  }

  void PutForeignKey(const ForeignKey& key) {
    PutOrdinals(key.columns);
    Put(key.parent);
    PutOrdinals(key.parent_columns);
    PutChoice(key.on_delete);
    PutChoice(key.on_update);
    PutSecret(key.name);
  }

  void PutFormula(const Formula& formula) {
    PutExpr(formula.expr);
    PutPart({formula.constants});
    PutFlag(formula.timed);
    Put(formula.label.size());
    PutSecrets(formula.label);
  }

  void PutExpr(const Expr& expr) {
    PutChoice(expr.kind);
    PutType(expr.type);
    Put(expr.index);
    Put(static_cast<uint64_t>(expr.value));
    PutChoice(expr.op);
    Put(expr.arguments.size());
    for (const Expr& argument : expr.arguments) PutExpr(argument);
  }

  void PutRoster(const Roster& roster) {
    Put(roster.users.size());
    PutSecrets(roster.users);
    Put(roster.grants.size());
    for (const auto& [table, granted] : roster.grants) {
      Put(table);
      PutSecrets(granted);
    }
  }

  void PutColumns(const std::vector<ColumnLayout>& columns) {
    Put(columns.size());
    for (const ColumnLayout& column : columns) {
      PutType(column.type);
      PutFlag(column.nullable);
      Put(column.words);
      Put(column.encoding.kind);
      if (column.encoding) Put(column.encoding.largest_bucket);
    }
  }

  void PutPart(const Part& part) {
    Put(part.rows.slots());
    PutColumns(LayoutOf(part.rows).columns);
    PutFlag(part.rows.dense);
    PutFlag(part.segment != nullptr);
    if (part.segment != nullptr) {
      PutSegmentName(part.segment->name());
    } else {
      for (const Plane& plane : StoredPlanes(part.rows)) PutPlane(plane);
    }
  }

  void PutSegmentName(const SegmentName& name) {
    Put(name.number);
    std::array<uint64_t, sizeof(Digest) / sizeof(uint64_t)> salt{};
    std::memcpy(salt.data(), name.salt.data(), sizeof salt);
    for (const uint64_t fact : salt) Put(fact);
  }

  void PutPlane(const Plane& plane) {
    const size_t at = record_.secrets.size();
    record_.secrets.resize(at + plane.rows());
    plane.Read(0, plane.rows(), record_.secrets.data() + at);
  }

  Record record_;
};

}  // namespace

Record EncodeChanges(const Snapshot& before, const ChangeSet& changes) {
  Encoder encoder;
  encoder.PutSchema(before.schema, changes.schema);
  encoder.PutMarks(changes.marks);
  encoder.Put(changes.written.size());
  for (const auto& [id, table] : changes.written) {
    // Better to refuse a commit than to write one that a restart would refuse.
    RequireSound(table);
    encoder.Put(id);
    if (before.tables.count(id) == 0) encoder.PutDefinition(table);
    if (changes.schema.version != before.schema.version) encoder.PutRules(table);
    encoder.PutWrites(table);
  }
  return std::move(encoder).Finish();
}

Record EncodeSnapshot(const Snapshot& snapshot) {
  ChangeSet everything;
  everything.schema = snapshot.schema;
  everything.marks = snapshot.marks;
  for (const auto& [id, committed] : snapshot.tables) {
    Table& table = everything.written[id] = *committed;
    std::swap(table.delta, table.pending);
  }
  return EncodeChanges({}, everything);
}

}  // namespace tacit
