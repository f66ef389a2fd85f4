// A table's constraints and defaults, besides its keys. Their shapes are public. Their names and
// constants are secret.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "access/names.h"
#include "expressions/expr.h"
#include "relation/relation.h"

namespace tacit {

// A stored expression.
struct Formula {
  Expr expr;
  Relation constants;  // Its parameters, in one row.
  bool timed = false;  // Whether the first of those stands for the time of the transaction.
  // For clients: a check's name, or a default's text.
  std::vector<Word> label;
};

enum class Action { kNoAction, kRestrict, kCascade, kSetNull, kSetDefault };

struct ForeignKey {
  std::vector<size_t> columns;
  TableId parent = 0;
  std::vector<size_t> parent_columns;  // In step with those, and unique in the parent.
  Action on_delete = Action::kNoAction;
  Action on_update = Action::kNoAction;
  Name name = {};
};

// The last is no default and no identity: its formula reads the row, at every write.
enum class Generated { kNo, kByDefault, kAlways, kStored };

struct ColumnDefault {
  size_t column = 0;
  Generated identity = Generated::kNo;
  Formula value;
};

struct Rules {
  static std::shared_ptr<const Rules> None() {
    static const auto none = std::make_shared<const Rules>();
    return none;
  }

  // Null if the default is NULL.
  const Formula* DefaultOf(size_t column) const {
    for (const ColumnDefault& rule : defaults) {
      if (rule.column == column) return &rule.value;
    }
    return nullptr;
  }

  Name key_name = {};
  std::vector<Formula> checks;
  std::vector<ForeignKey> foreign_keys;
  std::vector<ColumnDefault> defaults;
};

}  // namespace tacit
