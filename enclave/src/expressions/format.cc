#include "expressions/format.h"

#include <algorithm>

#include "expressions/calendar.h"
#include "expressions/text.h"
#include "platform/sizes.h"

namespace tacit::expressions {
namespace {

// From a wire for each byte.
Wires Pack(const Wires& bytes) {
  Wires text(DivideUp(bytes.size(), sizeof(Word)), bytes[0].circuit->zero());
  for (size_t i = 0; i < bytes.size(); ++i) {
    Wire& word = text[i / sizeof(Word)];
    word = word | bytes[i] << (kWordBits - kByteBits * (1 + i % sizeof(Word)));
  }
  return text;
}

// The last digits of a number, a byte each. Nine at a time keeps most divisions to one word.
Wires Digits(Number number, size_t count) {
  constexpr size_t kGroupDigits = 9;
  const Number unit = Number::PowerOfTen(number.circuit(), kGroupDigits);
  Wires digits(count);
  for (; count > 0; number = number / unit) {
    Number group = number % unit;
    for (size_t i = 0; i < kGroupDigits && count > 0; ++i, group = group / 10) {
      digits[--count] = (group % 10).Limb(0) | '0';
    }
  }
  return digits;
}

void AppendField(Wires& bytes, char separator, const Number& field) {
  bytes.push_back(field.circuit().Constant(separator));
  for (const Wire digit : Digits(field, 2)) bytes.push_back(digit);
}

// With no trailing zeros, and so with no point if it is zero.
void AppendFraction(Wires& bytes, const Number& microseconds) {
  Wires digits = Digits(microseconds, kFractionDigits);
  Wire needed = microseconds.circuit().zero();
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
    needed = needed | ~Equal(*digit, '0');
    *digit = *digit & needed;
  }
  bytes.push_back(needed & '.');
  bytes.insert(bytes.end(), digits.begin(), digits.end());
}

}  // namespace

Wires FormatBoolean(const Value& value) {
  Circuit& circuit = value.circuit();
  return Select(value.words[0], ConstantText(circuit, "true"), ConstantText(circuit, "false"));
}

// Lays out every digit, with a minus for each leading zero, then skips all or all but one of those.
Wires FormatExact(const Exact& exact) {
  Circuit& circuit = exact.unscaled.circuit();
  const Wires digits = Digits(Abs(exact.unscaled), std::max(exact.digits, exact.scale + 1));
  const size_t whole_digits = digits.size() - exact.scale;
  const Wire minus = circuit.Constant('-');
  Wires bytes = {minus};
  Wire skipped = ~exact.unscaled.sign() & 1;
  Wire leading = circuit.ones();
  for (size_t i = 0; i < digits.size(); ++i) {
    if (i == whole_digits) bytes.push_back(circuit.Constant('.'));
    leading = i + 1 < whole_digits ? leading & Equal(digits[i], '0') : circuit.zero();
    skipped = skipped - leading;
    bytes.push_back(Select(leading, minus, digits[i]));
  }
  return ShiftLeft(Pack(bytes), skipped, kByteBits);
}

Wires FormatDatetime(const Value& value) {
  Wires bytes = Digits(DatetimeField(Operator::kYear, value), kYearDigits);
  AppendField(bytes, '-', DatetimeField(Operator::kMonth, value));
  AppendField(bytes, '-', DatetimeField(Operator::kDay, value));
  if (value.type.kind == TypeKind::kTimestamp) {
    const Number microseconds = DatetimeField(Operator::kMicrosecond, value);
    AppendField(bytes, ' ', DatetimeField(Operator::kHour, value));
    AppendField(bytes, ':', DatetimeField(Operator::kMinute, value));
    AppendField(bytes, ':', microseconds / kMicrosecondsPerSecond);
    AppendFraction(bytes, microseconds % kMicrosecondsPerSecond);
  }
  return Pack(bytes);
}

}  // namespace tacit::expressions
