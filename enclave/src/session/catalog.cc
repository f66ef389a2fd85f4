#include "session/catalog.h"

#include <array>
#include <cstring>
#include <set>
#include <utility>
#include <vector>

#include "session/header_text.h"

namespace tacit {
namespace {

using nlohmann::json;

constexpr std::array kStorages{"AUTO", "LINEAR", "INDEXED"};
constexpr std::array kProtections{"OBLIVIOUS", "ENCRYPTED"};
constexpr std::array kActions{"NO_ACTION", "RESTRICT", "CASCADE", "SET_NULL", "SET_DEFAULT"};
constexpr std::array kIdentities{"NONE", "BY_DEFAULT", "ALWAYS", "STORED"};

// Puts each secret in the body as it comes to its place in the header.
class CatalogWriter {
 public:
  Message Write(const Transaction& transaction, const Roster& roster) && {
    json tables = json::array();
    transaction.ForEachTable([&](const Table& table) { tables.push_back(Shape(table)); });
    json sequences = json::array();
    for (const auto& [id, sequence] : transaction.sequences()) {
      Put(sequence->name);
      Put(sequence->options);
      sequences.push_back({{"id", id}, {"owner", sequence->owner}});
    }
    json notes = json::array();
    for (const auto& [id, note] : transaction.notes()) {
      Put(*note);
      notes.push_back({{"id", id}, {"words", note->size()}});
    }
    const size_t grantees = roster.grants.empty() ? 0 : roster.users.size();
    for (size_t i = 0; i < grantees; ++i) Put(roster.users[i].name);
    json granted = json::array();
    for (const auto& [id, privileges] : roster.grants) {
      Put(privileges);
      granted.push_back(id);
    }
    return {Print({{"type", "catalog"},
                   {"version", transaction.schema_version()},
                   {"nextId", transaction.next_id()},
                   {"tables", tables},
                   {"sequences", sequences},
                   {"notes", notes},
                   {"grantees", grantees},
                   {"granted", granted}}),
            std::move(body_)};
  }

 private:
  void Put(const std::vector<Word>& words) {
    body_.insert(body_.end(), words.begin(), words.end());
  }

  template <typename Secret>
  void Put(const Secret& secret) {
    const size_t at = body_.size();
    body_.resize(at + sizeof secret / sizeof(Word));
    std::memcpy(body_.data() + at, &secret, sizeof secret);
  }

  template <typename Rule>
  json Shapes(const std::vector<Rule>& rules) {
    json shapes = json::array();
    for (const Rule& rule : rules) shapes.push_back(Shape(rule));
    return shapes;
  }

  json Shape(const Table& table) {
    Put(*table.names);
    Put(table.rules->key_name);
    json columns = Describe(table.columns, table.declared_columns());
    for (const auto& [column, encoding] : EncodingsOf(table)) {
      columns[column]["encoding"] = {{"kind", encoding.kind},
                                     {"largestBucket", encoding.largest_bucket}};
    }
    return {{"id", table.id},
            {"columns", columns},
            {"primaryKey", table.has_row_id ? json::array() : json(table.key)},
            {"slots", table.slots()},
            {"options", Shape(table.options)},
            {"indexes", Shapes(table.indexes)},
            {"checks", Shapes(table.rules->checks)},
            {"foreignKeys", Shapes(table.rules->foreign_keys)},
            {"defaults", Shapes(table.rules->defaults)}};
  }

  static json Shape(const TableOptions& options) {
    return {{"storage", kStorages.at(static_cast<size_t>(options.storage))},
            {"capacity", options.capacity},
            {"protection", kProtections.at(static_cast<size_t>(options.protection))},
            {"requiresPadded", options.requires_padded}};
  }

  json Shape(const IndexDefinition& index) {
    Put(index.name);
    return {{"columns", index.columns}, {"unique", index.unique}, {"constraint", index.constraint}};
  }

  json Shape(const Formula& formula) {
    Put(formula.label);
    json sequences = json::array();
    for (const Expr* call : GeneratedCalls(formula.expr)) sequences.push_back(SubjectOf(*call));
    std::set<size_t> columns;
    AddColumns(formula.expr, columns);
    return {{"timed", formula.timed},
            {"labelWords", formula.label.size()},
            {"sequences", sequences},
            {"columns", columns}};
  }

  json Shape(const ForeignKey& key) {
    Put(key.name);
    return {{"columns", key.columns},
            {"parent", key.parent},
            {"parentColumns", key.parent_columns},
            {"onDelete", kActions.at(static_cast<size_t>(key.on_delete))},
            {"onUpdate", kActions.at(static_cast<size_t>(key.on_update))}};
  }

  json Shape(const ColumnDefault& rule) {
    return {{"column", rule.column},
            {"identity", kIdentities.at(static_cast<size_t>(rule.identity))},
            {"value", Shape(rule.value)}};
  }

  std::vector<Word> body_;
};

}  // namespace

Message CatalogReply(const Transaction& transaction, const Principal& principal) {
  return CatalogWriter().Write(transaction, principal.VisiblePartOf(transaction.roster()));
}

}  // namespace tacit
