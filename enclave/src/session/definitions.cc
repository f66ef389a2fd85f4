#include "session/definitions.h"

#include <cstring>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "plan/parse.h"
#include "platform/error.h"
#include "session/generator.h"
#include "transaction/alteration.h"

namespace tacit {
namespace {

constexpr Privileges kMayTruncate = 16;

TableOptions ParseOptions(const Json& json) {
  return {json["storage"].OneOf<Storage>({"AUTO", "LINEAR", "INDEXED"}),
          json["capacity"].Natural(kMaxPaddedSlots),
          json["protection"].OneOf<Protection>({"OBLIVIOUS", "ENCRYPTED"}),
          json["requiresPadded"].Boolean()};
}

// Takes each secret from the body as it comes to its place in the header.
class ChangeReader {
 public:
  ChangeReader(Context& context, const Request& request) : context_(context), request_(request) {}

  SchemaChange Read() {
    const Json& header = request_.header;
    SchemaChange change;
    if (header["type"].Text() == "createTable") change.new_table = ReadTable(header);
    if (header["type"].Text() == "dropTables") change.dropped_tables = NamedTables(request_);
    if (header["type"].Text() == "truncate") change.truncated_tables = NamedTables(request_);
    if (header.Has("changes")) {
      const Json changes = header["changes"];
      change.new_sequences = Each(changes["newSequences"], &ChangeReader::ReadSequence);
      change.alterations = Each(changes["alterations"], &ChangeReader::ReadAlteration);
      change.dropped_sequences = changes["droppedSequences"].Map(ParseTableId);
      if (changes.Has("alteredSequences")) {
        change.altered_sequences =
            Each(changes["alteredSequences"], &ChangeReader::ReadSequenceAlteration);
      }
      if (changes.Has("notes")) change.notes = ReadNotes(changes["notes"]);
    }
    RequireWellFormed(taken_ == request_.body.size(), "the body is longer than the header says");
    return change;
  }

 private:
  template <typename Item>
  std::vector<Item> Each(const Json& list, Item (ChangeReader::*read)(const Json&)) {
    return list.Map([&](const Json& item) { return (this->*read)(item); });
  }

  const Word* Skip(size_t words) {
    RequireWellFormed(words <= request_.body.size() - taken_,
                      "the body is shorter than the header says");
    taken_ += words;
    return request_.body.data() + taken_ - words;
  }

  std::vector<Word> TakeWords(size_t count) {
    const Word* words = Skip(count);
    return {words, words + count};
  }

  template <typename Secret>
  Secret Take() {
    Secret secret{};
    std::memcpy(&secret, Skip(sizeof secret / sizeof(Word)), sizeof secret);
    return secret;
  }

  Table ReadTable(const Json& json) {
    std::vector<ColumnLayout> columns = json["columns"].Map(ParseDeclaration);
    std::vector<Word> names = TakeWords((1 + columns.size()) * kNameWords);
    return NewTable(context_.pool(), std::move(columns), json["primaryKey"].Naturals(),
                    std::move(names));
  }

  std::shared_ptr<Sequence> ReadSequence(const Json& json) {
    const TableId owner = json["owner"].Natural(INT32_MAX);
    const auto name = Take<Name>();
    return std::make_shared<Sequence>(name, Take<SequenceOptions>(), owner);
  }

  SequenceAlteration ReadSequenceAlteration(const Json& json) {
    SequenceAlteration sequence;
    sequence.id = ParseTableId(json["id"]);
    sequence.owner = json["owner"].Natural(INT32_MAX);
    sequence.name = Take<Name>();
    if (json["changesOptions"].Boolean()) sequence.options = Take<SequenceOptions>();
    if (json["restarts"].Boolean()) sequence.restart = Take<uint64_t>();
    return sequence;
  }

  Notes ReadNotes(const Json& list) {
    Notes notes;
    for (const Json& json : list.Elements()) {
      notes[json["id"].Natural(INT32_MAX)] = std::make_shared<const std::vector<Word>>(
          TakeWords(json["words"].Natural(kMaxBodyBytes / sizeof(Word))));
    }
    return notes;
  }

  Rewrite::NewColumn ReadNewColumn(const Json& json) {
    if (json.Has("value")) return {ParseDeclaration(json), ReadFormula(json["value"])};
    return {ParseDeclaration(json), json["kept"].Natural()};
  }

  Alteration ReadAlteration(const Json& json) {
    Alteration alteration;
    alteration.table = ParseTableId(json["table"]);
    if (json.Has("options")) alteration.options = ParseOptions(json["options"]);
    if (json.Has("names")) alteration.names.resize(json["names"].Natural());
    for (Name& name : alteration.names) name = Take<Name>();
    if (json.Has("rewrite")) {
      alteration.rewrite = {Each(json["rewrite"]["columns"], &ChangeReader::ReadNewColumn),
                            json["rewrite"]["primaryKey"].Naturals()};
    }
    const Json dropped = json["dropped"];
    alteration.dropped_indexes = dropped["indexes"].Naturals();
    alteration.dropped_checks = dropped["checks"].Naturals();
    alteration.dropped_foreign_keys = dropped["foreignKeys"].Naturals();
    alteration.dropped_defaults = dropped["defaults"].Naturals();
    alteration.indexes = Each(json["indexes"], &ChangeReader::ReadIndex);
    alteration.checks = Each(json["checks"], &ChangeReader::ReadCheck);
    alteration.foreign_keys = Each(json["foreignKeys"], &ChangeReader::ReadForeignKey);
    alteration.defaults = Each(json["defaults"], &ChangeReader::ReadDefault);
    return alteration;
  }

  IndexDefinition ReadIndex(const Json& json) {
    return {json["columns"].Naturals(), json["unique"].Boolean(), json["constraint"].Boolean(),
            Take<Name>()};
  }

  ForeignKey ReadForeignKey(const Json& json) {
    const auto action = [&](const char* field) {
      return json[field].OneOf<Action>(
          {"NO_ACTION", "RESTRICT", "CASCADE", "SET_NULL", "SET_DEFAULT"});
    };
    return {
        json["columns"].Naturals(), ParseTableId(json["parent"]), json["parentColumns"].Naturals(),
        action("onDelete"),         action("onUpdate"),           Take<Name>()};
  }

  Formula ReadCheck(const Json& json) {
    Formula check = ReadFormula(json);
    RequireWellFormed(check.label.size() == kNameWords, "a check's name is not as long as a name");
    return check;
  }

  ColumnDefault ReadDefault(const Json& json) {
    return {json["column"].Natural(),
            json["identity"].OneOf<Generated>({"NONE", "BY_DEFAULT", "ALWAYS", "STORED"}),
            ReadFormula(json["value"])};
  }

  Formula ReadFormula(const Json& json) {
    const Layout layout = ParseLayout(json["constants"]);
    const bool timed = json["timed"].Boolean();
    RequireWellFormed(layout.count == 1 && !(timed && layout.columns.empty()),
                      "an expression's constants are not one row, or lack the time");
    planes_ += layout.planes();
    if (planes_ > kMaxRequestPlanes) {
      throw Error(sqlstate::kLimitExceeded,
                  "The constants of the checks and defaults are too long");
    }
    const Word* constants = Skip(layout.planes());
    return {ParseExpr(json["expr"]), ReadRows(context_, layout, constants), timed,
            TakeWords(json["labelWords"].Natural())};
  }

  Context& context_;
  const Request& request_;
  size_t taken_ = 0;
  size_t planes_ = 0;
};

Outcome RunSchemaChange(const Statement& statement) {
  statement.principal.RequireOwner("change the schema");
  const SchemaChange change = ChangeReader(statement.context, statement.request).Read();
  statement.Lock({kSchemaLock});
  statement.RequireSchema(ParseSchemaVersion(statement.request.header));
  const std::set<TableId> affected = TablesAffected(statement.transaction, change);
  statement.Lock({affected.begin(), affected.end()});
  // It may test the rows of a table that requires this, and has no use for a size.
  statement.context.set_padding(Padding());
  const Sink none;
  Generator generator(statement, none, {});
  ChangeSchema(statement.context, statement.transaction, change,
               [&](const Relation& rows, const Formula& formula) {
                 return generator.Compute(rows, formula.constants, {formula.expr}).front();
               });
  return {};
}

// Unless it restarts sequences it leaves the schema alone, so a user may run it.
Outcome RunTruncate(const Statement& statement) {
  if (statement.request.header.Has("changes")) return RunSchemaChange(statement);
  const SchemaChange change = ChangeReader(statement.context, statement.request).Read();
  Needs needs;
  for (const TableId id : change.truncated_tables) needs[id] = kMayTruncate;
  // Before the locks, which hold others up, and again in case the wait has outlasted a privilege.
  statement.principal.RequirePrivileges(statement.context, needs);
  statement.Lock(change.truncated_tables);
  statement.principal.RequirePrivileges(statement.context, needs);
  statement.RequireSchema(ParseSchemaVersion(statement.request.header));
  ChangeSchema(statement.context, statement.transaction, change);
  return {};
}

Outcome RunReindex(const Statement& statement) {
  statement.principal.RequireOwner("run REINDEX");
  const Json& header = statement.request.header;
  RequireWellFormed(statement.request.body.empty(), "a body where none belongs");
  statement.RequireSchema(ParseSchemaVersion(header));
  statement.transaction.Reindex(statement.context, ParseTableId(header["table"]));
  return {};
}

}  // namespace

Run DefinitionNamed(std::string_view type) {
  if (type == "reindex") return RunReindex;
  if (type == "truncate") return RunTruncate;
  const bool known = type == "createTable" || type == "dropTables" || type == "alterSchema";
  return known ? Run(RunSchemaChange) : nullptr;
}

}  // namespace tacit
