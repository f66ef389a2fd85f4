// Hands the rows of a plan's last step to its table.
#pragma once

#include <optional>
#include <vector>

#include "plan/execute.h"
#include "session/generator.h"
#include "session/statements.h"

namespace tacit {

struct Writing {
  // The expressions' values, slot for slot.
  std::vector<Column> Compute(const Relation& rows, const std::vector<Expr>& expressions) const;
  // Counts these rows as written, and evaluates RETURNING on them. That can fail, so it comes
  // before the write.
  void Report(const Relation& rows) const;
  // As FitToWrite.
  Relation Fit(const Relation& rows) const;

  const Statement& statement;
  const Plan& plan;
  const Arguments& arguments;
  Generator& generator;
  const Moment& moment;
  Outcome& outcome;
  const Relation* known_rows;  // As for Transaction::Update.
};

// Leaks: the slots and the widths, and what the transaction's write does. Not which rows are
// written, nor how many.
void WriteRows(const Writing& writing, Relation rows);

}  // namespace tacit
