// Relations as plain rows, which plain reference code can work on.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "relation/relation.h"
#include "support/seeded.h"

namespace tacit {

using Exact = __int128;
// NULL comes last, as it does in an ascending order.
using Value = std::variant<Exact, double, std::string, std::monostate>;
using Row = std::vector<Value>;
using Rows = std::vector<Row>;

constexpr std::monostate kNull;
constexpr Type kInteger{TypeKind::kInteger};
constexpr Type kBigint{TypeKind::kBigint};
constexpr Type kWideDecimal{TypeKind::kDecimal, 38, 0};
constexpr Type kReal{TypeKind::kReal};
constexpr Type kDouble{TypeKind::kDouble};
constexpr Type kText{TypeKind::kText};

inline bool IsNull(const Value& value) { return value == Value(kNull); }

struct ColumnShape {
  Type type;
  bool nullable;
  // Values are drawn from this many, which are the same for all types of one family.
  size_t variety;
  size_t text_words = 2;
};

using Shapes = std::vector<ColumnShape>;

Rows RandomTable(Seeded& random, const Shapes& shapes, size_t rows);

// Secret planes for the rows, in their sequence. With `dead_rows`, others are strewn among them.
// Dead rows and NULLs hold garbage.
Relation ToRelation(TestMachine& test, Seeded& random, const Shapes& shapes, const Rows& rows,
                    bool dead_rows);

// Also checks what the relation claims about its order and density.
Rows LiveRows(const Relation& relation);

// As std::sort wants it.
bool Precedes(const Row& a, const Row& b, const std::vector<SortKey>& keys);

Rows Sorted(Rows rows);

Row Pick(const Row& row, const std::vector<size_t>& columns);

// A suite with random tables.
class OperatorTest : public MachineTest {
 protected:
  // Perhaps with dead rows. If `order` has keys, the rows are put in it and known to be.
  Relation Secret(const Shapes& shapes, Rows rows, const std::vector<SortKey>& order = {});

  bool Raised(Fault fault) {
    return (Unmarked(context.faults().secret_bits()) >> static_cast<int>(fault) & 1) != 0;
  }

  Seeded random{7};
};

}  // namespace tacit
