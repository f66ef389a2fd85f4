// What becomes of the rows of a plan's last step. Plan.java in the protocol module gives the
// meaning of each part.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "expressions/expr.h"
#include "storage/table.h"

namespace tacit {

class Json;

// What an insert does with a row whose key is taken.
struct Conflict {
  std::vector<size_t> key;   // None means every unique key.
  std::vector<Expr> values;  // For the sink's assigned columns. With none, the row is skipped.
  Expr condition;
  bool in_turn = false;
};

// The tables that a statement locks by name.
struct NamedLocks {
  std::vector<TableId> tables;
  bool waits = true;
  bool needs_transaction = false;
};

struct Sink {
  enum class Kind { kReply, kInsert, kUpdate, kDelete };

  Kind kind = Kind::kReply;
  TableId table = 0;
  std::vector<size_t> assigned;
  std::optional<size_t> clock = std::nullopt;  // The parameter that holds the time.
  std::optional<Conflict> conflict = std::nullopt;
  bool keys_repeat = false;
  std::vector<Expr> returning = {};
  NamedLocks locks = {};
};

Sink ParseSink(const Json& json);

}  // namespace tacit
