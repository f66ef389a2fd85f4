// Gives a plan the rows of tables, as its transaction and its client may see them.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "plan/execute.h"
#include "session/statements.h"

namespace tacit {

class StatementReader : public TableReader {
 public:
  // It notes the slots of each table that is read in the outcome.
  StatementReader(const Statement& statement, Outcome& outcome, const Sink& sink)
      : statement_(statement), outcome_(outcome), sink_(sink) {}

  Relation Read(const ScanStep& scan) override;
  Relation Find(const ScanStep& scan, const KeyProbe& probe) override;
  Relation Find(const ScanStep& scan, const KeyRange& range) override;
  std::optional<Edition> EditionOf(TableId table) const override;
  Relation ReadPlainly(TableId table, const std::function<Relation(const Table&)>& read) override;

  // The last few whole rows that a probe has found in the table that is written, or null.
  const Relation* RowsFoundInTarget() const { return found_ ? &*found_ : nullptr; }

 private:
  Relation Deliver(TableId table, Relation rows);

  const Statement& statement_;
  Outcome& outcome_;
  const Sink& sink_;
  std::optional<Relation> found_;
};

}  // namespace tacit
