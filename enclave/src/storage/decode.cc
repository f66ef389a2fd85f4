#include "storage/decode.h"

#include <array>
#include <cstring>
#include <memory>

#include "storage/damage.h"
#include "storage/dictionary.h"

namespace tacit {
namespace {

class Decoder {
 public:
  Decoder(PagePool& pool, Segments& segments, const Key& key, const Record& record)
      : pool_(pool), segments_(segments), key_(key), record_(record) {}

  ChangeSet TakeChanges(const Snapshot& before) {
    ChangeSet changes;
    changes.schema.version = Take();
    changes.schema.next_table_id = Take32();
    changes.schema.roster = TakeFlag() ? TakeRoster() : before.schema.roster;
    changes.schema.sequences = TakeFlag() ? TakeSequences() : before.schema.sequences;
    changes.schema.notes = TakeNotes(before.schema.notes);
    for (uint64_t left = Take(); left > 0; --left) {
      const TableId id = Take32();
      changes.marks[id] = {TakeSecret<SequencePosition>()};
    }
    for (uint64_t left = Take(); left > 0; --left) {
      const TableId id = Take32();
      const auto known = before.tables.find(id);
      Table& table = changes.written[id];
      table = known != before.tables.end() ? *known->second : TakeDefinition(id);
      if (changes.schema.version != before.schema.version) TakeRules(table);
      TakeWrites(table);
    }
    return changes;
  }

 private:
  uint64_t Take() {
    RequireIntact(facts_taken_ < record_.facts.size(), "a record ends early");
    return record_.facts[facts_taken_++];
  }
  uint32_t Take32() { return static_cast<uint32_t>(Take()); }
  bool TakeFlag() { return Take() != 0; }

  const Word* TakeSecrets(size_t words) {
    RequireIntact(words <= record_.secrets.size() - secrets_taken_, "a record lacks rows");
    secrets_taken_ += words;
    return record_.secrets.data() + secrets_taken_ - words;
  }

  template <typename Secret>
  std::vector<Secret> TakeList(size_t count) {
    const Word* words = TakeSecrets(count * sizeof(Secret) / sizeof(Word));
    std::vector<Secret> list(count);
    std::memcpy(list.data(), words, count * sizeof(Secret));
    return list;
  }

  template <typename Secret>
  Secret TakeSecret() {
    return TakeList<Secret>(1).front();
  }

  template <typename Enum>
  Enum TakeChoice() {
    return static_cast<Enum>(Take());
  }

  std::vector<size_t> TakeOrdinals() {
    std::vector<size_t> ordinals(Take());
    for (size_t& ordinal : ordinals) ordinal = Take();
    return ordinals;
  }

  Type TakeType() { return {TakeChoice<TypeKind>(), Take32(), Take32()}; }

  std::shared_ptr<const Sequences> TakeSequences() {
    const auto sequences = std::make_shared<Sequences>();
    for (uint64_t left = Take(); left > 0; --left) {
      const TableId id = Take32();
      const TableId owner = Take32();
      const auto name = TakeSecret<Name>();
      (*sequences)[id] = std::make_shared<Sequence>(name, TakeSecret<SequenceOptions>(), owner);
    }
    return sequences;
  }

  std::shared_ptr<const Notes> TakeNotes(const std::shared_ptr<const Notes>& before) {
    uint64_t left = Take();
    if (left == 0) return before;
    const auto notes = std::make_shared<Notes>(*before);
    for (; left > 0; --left) {
      const TableId id = Take32();
      notes->erase(id);
      if (const size_t words = Take(); words != 0) {
        notes->emplace(id, std::make_shared<const std::vector<Word>>(TakeList<Word>(words)));
      }
    }
    return notes;
  }

  std::shared_ptr<const Roster> TakeRoster() {
    const auto roster = std::make_shared<Roster>();
    roster->users = TakeList<User>(Take());
    for (uint64_t left = Take(); left > 0; --left) {
      const TableId table = Take32();
      roster->grants[table] = TakeList<Privileges>(roster->users.size());
    }
    return roster;
  }

  Table TakeDefinition(TableId id) {
    Table table;
    table.id = id;
    table.has_row_id = TakeFlag();
    table.key = TakeOrdinals();
    table.base = TakePart();
    for (uint64_t left = Take(); left > 0; --left) {
      const size_t column = Take();
      table.base.dictionaries[column] = std::make_shared<const Dictionary>(
          Dictionary{TakePart(), TakePart(), SecretCount(TakeSecret<Word>())});
    }
    return table;
  }

  void TakeRules(Table& table) {
    table.names = std::make_shared<const std::vector<Word>>(TakeList<Word>(Take()));
    table.options = {TakeChoice<Storage>(), Take(), TakeChoice<Protection>(), TakeFlag()};
    table.indexes.resize(Take());
    for (IndexDefinition& index : table.indexes) {
      index = {TakeOrdinals(), TakeFlag(), TakeFlag(), TakeSecret<Name>()};
    }
    const auto rules = std::make_shared<Rules>();
    rules->key_name = TakeSecret<Name>();
    rules->checks.resize(Take());
    for (Formula& check : rules->checks) check = TakeFormula();
    rules->foreign_keys.resize(Take());
    for (ForeignKey& key : rules->foreign_keys) {
      key = {TakeOrdinals(),       Take32(),          TakeOrdinals(), TakeChoice<Action>(),
             TakeChoice<Action>(), TakeSecret<Name>()};
    }
    rules->defaults.resize(Take());
    for (ColumnDefault& rule : rules->defaults) {
      rule = {Take(), TakeChoice<Generated>(), TakeFormula()};
    }
    table.rules = rules;
  }

  Formula TakeFormula() {
    return {TakeExpr(), TakePart().rows, TakeFlag(), TakeList<Word>(Take())};
  }

  Expr TakeExpr() {
    Expr expr{TakeChoice<Expr::Kind>(), TakeType(), Take(), static_cast<int64_t>(Take()),
              TakeChoice<Operator>(),   {}};
    expr.arguments.resize(Take());
    for (Expr& argument : expr.arguments) argument = TakeExpr();
    return expr;
  }

  void TakeWrites(Table& table) {
    table.columns = TakeColumns();
    table.next_row_id = Take();
    if (table.options.capacity != 0) table.live_rows = SecretCount(TakeSecret<Word>());
    table.pending.inserted = Take();
    table.pending.overwrites = TakeFlag();
    table.pending.sparse = TakeFlag();
    table.pending.parts.clear();
    for (uint64_t left = Take(); left > 0; --left) table.pending.Add(TakePart());
  }

  std::vector<ColumnLayout> TakeColumns() {
    std::vector<ColumnLayout> columns(Take());
    for (ColumnLayout& column : columns) {
      column = {TakeType(), TakeFlag(), Take(), {Take32()}};
      if (column.encoding) column.encoding.largest_bucket = Take32();
    }
    return columns;
  }

  Part TakePart() {
    const Layout layout{Take(), TakeColumns()};
    const bool dense = TakeFlag();
    if (TakeFlag()) return segments_.Open(pool_, key_, TakeSegmentName(), layout, dense);
    return {AssembleRows(pool_, layout, dense, [&] {
      Plane plane = Plane::Allocate(pool_, layout.count);
      plane.Write(0, layout.count, TakeSecrets(layout.count));
      return plane;
    })};
  }

  SegmentName TakeSegmentName() {
    SegmentName name{Take(), {}};
    std::array<uint64_t, sizeof(Digest) / sizeof(uint64_t)> salt{};
    for (uint64_t& fact : salt) fact = Take();
    std::memcpy(name.salt.data(), salt.data(), sizeof salt);
    return name;
  }

  PagePool& pool_;
  Segments& segments_;
  const Key& key_;
  const Record& record_;
  size_t facts_taken_ = 0;
  size_t secrets_taken_ = 0;
};

}  // namespace

ChangeSet DecodeChanges(PagePool& pool, Segments& segments, const Key& database_key,
                        const Snapshot& before, const Record& record) {
  return Decoder(pool, segments, database_key, record).TakeChanges(before);
}

}  // namespace tacit
