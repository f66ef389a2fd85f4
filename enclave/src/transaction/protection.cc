#include "transaction/protection.h"

#include <algorithm>
#include <set>

#include "platform/error.h"

namespace tacit {
namespace {

Error EncodedButOblivious() {
  return {sqlstate::kInvalidTableDefinition,
          "An oblivious table cannot have an encoding, since a dictionary shows the host which "
          "rows match"};
}

void RequireUnveiled(const Table& table, const std::vector<size_t>& key) {
  if (std::none_of(key.begin(), key.end(),
                   [&](size_t column) { return IsVeiled(table, column); })) {
    return;
  }
  throw Error(sqlstate::kInvalidTableDefinition,
              "A key or an index would show what the encoding of one of its columns hides");
}

void RequireHidesItsInputs(const Table& table, const ColumnDefault& rule) {
  const Encoding own = table.columns[rule.column].encoding;
  std::set<size_t> inputs;
  AddColumns(rule.value.expr, inputs);
  for (const auto& [column, encoding] : EncodingsOf(table)) {
    if (!own || inputs.count(column) == 0 || own.HidesAllOf(encoding)) continue;
    throw Error(sqlstate::kInvalidTableDefinition,
                "A generated column's encoding would show what that of one of its inputs hides");
  }
}

}  // namespace

void RequireProtectionHolds(const Transaction& transaction, const Table& table) {
  if (!table.options.encrypted()) {
    if (!EncodingsOf(table).empty()) throw EncodedButOblivious();
    return;
  }
  RequireUnveiled(table, table.key);
  for (const IndexDefinition& index : table.indexes) RequireUnveiled(table, index.columns);
  for (const ColumnDefault& rule : table.rules->defaults) RequireHidesItsInputs(table, rule);
  if (table.options.requires_padded || table.options.capacity != 0) {
    throw Error(sqlstate::kInvalidParameter,
                "An encrypted table can have neither a capacity nor mode = 'padded', since it "
                "shows the host the sizes that padding would hide");
  }
  for (const ForeignKey& key : table.rules->foreign_keys) {
    if (transaction.table(key.parent).options.encrypted()) continue;
    throw Error(sqlstate::kInvalidTableDefinition,
                "An encrypted table cannot have a foreign key to an oblivious one, whose keys it "
                "would expose");
  }
}

void RequireEncodingsAllowed(const Table& table, const Alteration& alteration) {
  if (!alteration.rewrite || alteration.options.value_or(table.options).encrypted()) return;
  for (const Rewrite::NewColumn& column : alteration.rewrite->columns) {
    if (column.declared.encoding) throw EncodedButOblivious();
  }
}

}  // namespace tacit
