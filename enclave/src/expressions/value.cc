#include "expressions/value.h"

#include <algorithm>
#include <utility>

namespace tacit::expressions {

size_t BitsOf(const Type& type) {
  if (type.is_text()) return 0;
  switch (type.kind) {
    case TypeKind::kSmallint:
      return 15;
    case TypeKind::kDecimal:
      return BitsOfDigits(type.precision);
    case TypeKind::kDate:
      return 22;
    case TypeKind::kTime:
      return 37;
    case TypeKind::kTimestamp:
    case TypeKind::kTimestamptz:
      return 58;
    default:
      return type.words() * kWordBits - 1;
  }
}

Number NumberOf(const Value& value) {
  if (value.type.kind == TypeKind::kBoolean) return Number::OfMask(value.words[0]);
  return Number::OfWords(value.words, value.bits, true);
}

Wires StoredWords(const Value& value) {
  return value.type.kind == TypeKind::kBoolean ? Wires{value.words[0] & 1} : value.words;
}

Value NumberValue(const Type& type, const Number& number) {
  const Number narrow = number.Narrow(BitsOf(type));
  return {type, narrow.Words(type.words()), number.circuit().zero(), narrow.bits()};
}

Value BooleanValue(Wire mask) {
  return {Type{TypeKind::kBoolean}, {mask}, mask.circuit->zero(), 0};
}

Value TextValue(Wires words) {
  const Wire zero = words[0].circuit->zero();
  return {Type{TypeKind::kText}, std::move(words), zero, 0};
}

Branch Branch::Where(Wire mask) const {
  Branch narrower = *this;
  narrower.guard_ = guard_ & mask;
  return narrower;
}

void Branch::Raise(Wire happened, Fault fault) const {
  if (IsZero(happened) || IsZero(guard_)) return;
  Circuit& circuit = *guard_.circuit;
  const int number = static_cast<int>(fault);
  const int bit = number < kPlainFaults ? number : number - kFirstArgumentFault + kPlainFaults;
  *faults_ = circuit.Emit(circuit.kernels<WordKernels>().first_fault, {*faults_, happened, guard_},
                          Word{1} << bit);
}

}  // namespace tacit::expressions
