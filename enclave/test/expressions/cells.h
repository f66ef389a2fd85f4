// Plain values, and columns of them.
#pragma once

#include <optional>
#include <random>
#include <string>
#include <variant>
#include <vector>

#include "relation/relation.h"
#include "support/test_machine.h"

namespace tacit {

using Int = __int128;
using Random = std::mt19937_64;

constexpr Type kBoolean{TypeKind::kBoolean};
constexpr Type kSmallint{TypeKind::kSmallint};
constexpr Type kInteger{TypeKind::kInteger};
constexpr Type kBigint{TypeKind::kBigint};
constexpr Type kReal{TypeKind::kReal};
constexpr Type kDouble{TypeKind::kDouble};
constexpr Type kText{TypeKind::kText};
constexpr Type kDate{TypeKind::kDate};
constexpr Type kTimestamp{TypeKind::kTimestamp};
constexpr Type Decimal(uint32_t digits, uint32_t scale) {
  return {TypeKind::kDecimal, digits, scale};
}
constexpr Type Char(uint32_t length) { return {TypeKind::kChar, length}; }
constexpr Type Varchar(uint32_t length) { return {TypeKind::kVarchar, length}; }

constexpr Int kFirstDate = -719'162;
constexpr Int kLastDate = 2'932'896;
constexpr Int kDayMicroseconds = 86'400'000'000;

// NULL, a value, or the fault that computing it meets. All but floats and text are their stored
// integer.
struct Cell {
  Cell() = default;
  Cell(Int number) : held(number) {}
  Cell(int number) : held(Int{number}) {}
  Cell(bool truth) : held(Int{truth}) {}
  Cell(double real) : held(real) {}
  Cell(std::string text) : held(std::move(text)) {}
  Cell(const char* text) : held(std::string(text)) {}
  Cell(Fault fault) : held(fault) {}

  bool is_null() const { return held.index() == 0; }
  bool is_fault() const { return std::holds_alternative<Fault>(held); }
  Int number() const { return std::get<Int>(held); }
  double real() const { return std::get<double>(held); }
  const std::string& text() const { return std::get<std::string>(held); }

  std::variant<std::monostate, Int, double, std::string, Fault> held;
};

using Cells = std::vector<Cell>;

Int PowerOfTen(size_t exponent);
std::string DigitsOf(Int number);
// Cells that are shown alike are equal.
std::string Show(const Cell& cell);
std::string Show(const Type& type);

// The least and greatest stored integers of a type that is neither float nor text.
std::pair<Int, Int> RangeOf(const Type& type);

// Often an edge value. Text has up to `characters` of them, if its type allows.
Cell RandomCell(Random& random, const Type& type, size_t characters = 8);

// The words of NULLs, and of the rows that are not `live`, are random. Text is as narrow as it can
// be.
Column SecretColumn(TestMachine& machine, Random& random, const Type& type, const Cells& cells,
                    const std::vector<bool>& live);

Cells CellsOf(const Column& column);

}  // namespace tacit
