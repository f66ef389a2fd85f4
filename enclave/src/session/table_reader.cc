#include "session/table_reader.h"

#include <utility>

#include "index/limits.h"
#include "operators/compact.h"
#include "operators/keys.h"
#include "operators/scrub.h"

namespace tacit {

Relation StatementReader::Read(const ScanStep& scan) {
  return Deliver(scan.table,
                 statement_.transaction.Read(statement_.context, scan.table, scan.columns));
}

Relation StatementReader::Find(const ScanStep& scan, const KeyProbe& probe) {
  Relation rows = Deliver(
      scan.table, statement_.transaction.Find(statement_.context, scan.table, probe, scan.columns));
  const bool is_target = sink_.kind != Sink::Kind::kReply && sink_.table == scan.table;
  if (is_target && rows.slots() <= kMaxPickedKeys &&
      scan.columns == ColumnRange(0, statement_.transaction.table(scan.table).columns.size())) {
    found_ = rows;
  }
  return rows;
}

Relation StatementReader::Find(const ScanStep& scan, const KeyRange& range) {
  return Deliver(scan.table, statement_.transaction.FindRange(statement_.context, scan.table, range,
                                                              scan.columns));
}

std::optional<Edition> StatementReader::EditionOf(TableId table) const {
  const Transaction& transaction = statement_.transaction;
  const auto committed = transaction.snapshot().tables.find(table);
  if (committed == transaction.snapshot().tables.end() ||
      committed->second.get() != &transaction.table(table)) {
    return std::nullopt;
  }
  return Edition{committed->second, statement_.principal.login()};
}

Relation StatementReader::ReadPlainly(TableId table,
                                      const std::function<Relation(const Table&)>& read) {
  return Deliver(table, read(statement_.transaction.ToRead(statement_.context, table)));
}

Relation StatementReader::Deliver(TableId table, Relation rows) {
  outcome_.slots[table] = statement_.transaction.table(table).slots();
  if (statement_.principal.is_owner()) return rows;
  const bool cut_short = rows.cut_short;
  // The place of a dead slot among the live ones would show a user the rank of its key.
  if (!rows.dense) rows = CompactTo(statement_.context, rows, rows.slots());
  rows = Scrub(statement_.context, std::move(rows));
  rows.cut_short = cut_short;
  return rows;
}

}  // namespace tacit
