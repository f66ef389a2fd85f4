// A SQL value in a circuit, and the rows for which computing one may fail.
#pragma once

#include <cstddef>

#include "expressions/number.h"
#include "relation/faults.h"
#include "relation/type.h"

namespace tacit::expressions {

struct Value {
  Circuit& circuit() const { return *null.circuit; }

  Type type;
  // As in a Column, except that a BOOLEAN is a mask.
  Wires words;
  // The circuit's zero if the value cannot be NULL.
  Wire null;
  // As in a Number, and often less than the type allows. Text has no use for it.
  size_t bits;
};

// The bits that any value of the type fits in.
size_t BitsOf(const Type& type);

// The words of any value but text, as the integer that it is stored as.
Number NumberOf(const Value& value);

// Its words as a Column has them.
Wires StoredWords(const Value& value);

// None of these is NULL. The number must fit the type.
Value NumberValue(const Type& type, const Number& number);
Value BooleanValue(Wire mask);
Value TextValue(Wires words);

// In a circuit's word of faults, the kinds of invalid argument come after this many others.
constexpr int kPlainFaults = static_cast<int>(kWordBits) - kArgumentFaults;

// The rows that take a branch of an expression.
class Branch {
 public:
  // `faults` gathers the bit of each row's first fault. Its later ones come of garbage.
  explicit Branch(Wire& faults) : faults_(&faults), guard_(faults.circuit->ones()) {}

  Branch Where(Wire mask) const;
  void Raise(Wire happened, Fault fault) const;

 private:
  Wire* faults_;
  Wire guard_;
};

}  // namespace tacit::expressions
