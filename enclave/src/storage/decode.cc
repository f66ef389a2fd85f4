#include "storage/decode.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <memory>
#include <utility>

#include "storage/damage.h"
#include "storage/dictionary.h"
#include "storage/soundness.h"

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
      RequireSound(table);
    }
    return changes;
  }

 private:
  uint64_t Take(uint64_t most = std::numeric_limits<uint64_t>::max()) {
    RequireIntact(facts_taken_ < record_.facts.size(), "a record ends early");
    RequireIntact(record_.facts[facts_taken_] <= most, "a record has a number out of range");
    return record_.facts[facts_taken_++];
  }
  uint32_t Take32() { return static_cast<uint32_t>(Take(std::numeric_limits<uint32_t>::max())); }
  bool TakeFlag() { return Take() != 0; }

  const Word* TakeSecrets(size_t words) {
    RequireIntact(words <= record_.secrets.size() - secrets_taken_, "a record lacks rows");
    secrets_taken_ += words;
    return record_.secrets.data() + secrets_taken_ - words;
  }

  template <typename Secret>
  std::vector<Secret> TakeList(size_t count) {
    RequireIntact(count <= record_.secrets.size(), "a record lacks rows");
    const Word* words = TakeSecrets(count * sizeof(Secret) / sizeof(Word));
    std::vector<Secret> list(count);
    std::copy_n(reinterpret_cast<const uint8_t*>(words), count * sizeof(Secret),
                reinterpret_cast<uint8_t*>(list.data()));
    return list;
  }

  template <typename Secret>
  Secret TakeSecret() {
    return TakeList<Secret>(1).front();
  }

  template <typename Enum>
  Enum TakeChoice(Enum last) {
    return static_cast<Enum>(Take(static_cast<uint64_t>(last)));
  }

  std::vector<size_t> TakeOrdinals() {
    std::vector<size_t> ordinals(Take(kMaxColumns));
    for (size_t& ordinal : ordinals) ordinal = Take();
    return ordinals;
  }

  Type TakeType() {
    const Type type{TakeChoice(TypeKind::kClock), Take32(), Take32()};
    RequireIntact(type.is_valid(), "a record has a type that cannot be");
    return type;
  }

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
    RequireIntact(!roster->users.empty(), "the roster is empty");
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
    table.options = {TakeChoice(Storage::kIndexed), Take(kMaxPaddedSlots),
                     TakeChoice(Protection::kEncrypted), TakeFlag()};
    table.indexes.resize(Take(kMaxRules));
    for (IndexDefinition& index : table.indexes) {
      index = {TakeOrdinals(), TakeFlag(), TakeFlag(), TakeSecret<Name>()};
    }
    const auto rules = std::make_shared<Rules>();
    rules->key_name = TakeSecret<Name>();
    rules->checks.resize(Take(kMaxRules));
    for (Formula& check : rules->checks) check = TakeFormula();
    rules->foreign_keys.resize(Take(kMaxRules));
    for (ForeignKey& key : rules->foreign_keys) {
      key = {TakeOrdinals(),
             Take32(),
             TakeOrdinals(),
             TakeChoice(Action::kSetDefault),
             TakeChoice(Action::kSetDefault),
             TakeSecret<Name>()};
    }
    rules->defaults.resize(Take(kMaxRules));
    for (ColumnDefault& rule : rules->defaults) {
      rule = {Take(), TakeChoice(Generated::kStored), TakeFormula()};
    }
    table.rules = rules;
  }

  Formula TakeFormula() {
    Expr expr = TakeExpr(1);
    const Part constants = TakePart();
    // No root would keep its segment.
    RequireIntact(constants.segment == nullptr, "a formula's constants are not in its record");
    return {std::move(expr), constants.rows, TakeFlag(), TakeList<Word>(Take())};
  }

  Expr TakeExpr(size_t depth) {
    RequireIntact(depth <= kMaxExpressionDepth, "a formula is nested too deeply");
    Expr expr{TakeChoice(Expr::Kind::kCall),
              TakeType(),
              Take(),
              static_cast<int64_t>(Take()),
              static_cast<Operator>(Take(std::numeric_limits<int32_t>::max())),
              {}};
    const size_t arguments = Take();
    RequireIntact(
        expr.kind == Expr::Kind::kCall ? TakesArguments(expr.op, arguments) : arguments == 0,
        "a formula has a call that cannot be");
    while (expr.arguments.size() < arguments) expr.arguments.push_back(TakeExpr(depth + 1));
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
    std::vector<ColumnLayout> columns(Take(kMaxListLength));
    for (ColumnLayout& column : columns) {
      column = {TakeType(), TakeFlag(), Take(kMaxTextBytes / sizeof(Word)), {Take32()}};
      if (column.encoding) column.encoding.largest_bucket = Take32();
    }
    return columns;
  }

  Part TakePart() {
    const Layout layout{Take(kMaxSlots), TakeColumns()};
    RequireIntact(layout.planes() <= kMaxRowWords, "a record's rows are too wide");
    const bool dense = TakeFlag();
    if (TakeFlag()) return segments_.Open(pool_, key_, TakeSegmentName(), layout, dense);
    return {AssembleRows(pool_, layout, dense, [&] {
      const Word* words = TakeSecrets(layout.count);
      Plane plane = Plane::Allocate(pool_, layout.count);
      plane.Write(0, layout.count, words);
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
