#include "expressions/format.h"

#include <algorithm>
#include <string>
#include <utility>

#include "expressions/calendar.h"
#include "expressions/interval.h"
#include "expressions/text.h"
#include "platform/sizes.h"

namespace tacit::expressions {
namespace {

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
  Wires digits = Digits(microseconds, kSecondPlaces);
  Wire needed = microseconds.circuit().zero();
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
    needed = needed | ~Equal(*digit, '0');
    *digit = *digit & needed;
  }
  bytes.push_back(needed & '.');
  bytes.insert(bytes.end(), digits.begin(), digits.end());
}

void AppendAfterHours(Wires& bytes, const Number& microseconds) {
  const Number in_minute = microseconds % kMicrosecondsPerMinute;
  AppendField(bytes, ':', microseconds / kMicrosecondsPerMinute % 60);
  AppendField(bytes, ':', in_minute / kMicrosecondsPerSecond);
  AppendFraction(bytes, in_minute % kMicrosecondsPerSecond);
}

// Empty in the other rows.
Wires OnlyWhere(Wire rows, const Wires& text) { return Select(rows, text, {rows.circuit->zero()}); }

// A space, and the sign of a part of an interval. One that follows a negative part has a plus.
Wires PartSign(const Number& part, Wire after_negative) {
  Circuit& circuit = part.circuit();
  return Select(part.sign(), ConstantText(circuit, " -"),
                Select(after_negative, ConstantText(circuit, " +"), ConstantText(circuit, " ")));
}

}  // namespace

Wires PackBytes(const Wires& bytes) {
  Wires text(DivideUp(bytes.size(), sizeof(Word)), bytes[0].circuit->zero());
  for (size_t i = 0; i < bytes.size(); ++i) {
    Wire& word = text[i / sizeof(Word)];
    word = word | bytes[i] << (kWordBits - kByteBits * (1 + i % sizeof(Word)));
  }
  return text;
}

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
  return ShiftLeft(PackBytes(bytes), skipped, kByteBits);
}

Wires FormatDatetime(const Value& value) {
  Wires bytes;
  if (value.type.kind != TypeKind::kTime) {
    bytes = Digits(DatetimeField(Operator::kYear, value), kYearDigits);
    AppendField(bytes, '-', DatetimeField(Operator::kMonth, value));
    AppendField(bytes, '-', DatetimeField(Operator::kDay, value));
  }
  if (value.type.kind != TypeKind::kDate) {
    AppendField(bytes, ' ', DatetimeField(Operator::kHour, value));
    AppendAfterHours(bytes, DatetimeField(Operator::kMinute, value) * kMicrosecondsPerMinute +
                                DatetimeField(Operator::kMicrosecond, value));
  }
  if (value.type.kind == TypeKind::kTime) bytes.erase(bytes.begin());
  return PackBytes(bytes);
}

Wires FormatOffset(const Number& offset) {
  Circuit& circuit = offset.circuit();
  const Number seconds = Abs(offset);
  Wires bytes;
  AppendField(bytes, '+', seconds / 3600);
  bytes[0] = Select(offset.sign(), circuit.Constant('-'), bytes[0]);
  for (const int64_t unit : {60, 1}) {
    const Number rest = seconds % (unit * 60);
    Wires field;
    AppendField(field, ':', rest / unit);
    for (const Wire byte : field) bytes.push_back(byte & ~Equal(rest, 0));
  }
  return PackBytes(bytes);
}

Wires FormatInterval(const Value& value) {
  Circuit& circuit = value.circuit();
  const Interval interval = IntervalOf(value);
  const Number years = SignedQuotient(interval.months, 12);
  const std::pair<Number, std::string> parts[] = {
      {years, " year"},
      {(interval.months - years * 12).Narrow(4), " mon"},
      {interval.days, " day"}};
  Wires text = {circuit.zero()};
  Wire empty = circuit.ones();
  Wire after_negative = circuit.zero();
  for (const auto& [count, unit] : parts) {
    const Wire shown = ~Equal(count, 0);
    const Wires name =
        Select(Equal(count, 1), ConstantText(circuit, unit), ConstantText(circuit, unit + "s"));
    const Wires number = Concat(PartSign(count, after_negative), FormatExact(Exact(Abs(count))));
    text = Concat(text, OnlyWhere(shown, Concat(number, name)));
    empty = empty & ~shown;
    after_negative = Select(shown, count.sign(), after_negative);
  }
  const Number time = Abs(interval.microseconds);
  const Number hours = time / kMicrosecondsPerHour;
  Wires rest;
  AppendAfterHours(rest, time % kMicrosecondsPerHour);
  const Wires start = Concat(PartSign(interval.microseconds, after_negative),
                             OnlyWhere(Less(hours, 10), ConstantText(circuit, "0")));
  const Wires clock = Concat(Concat(start, FormatExact(Exact(hours))), PackBytes(rest));
  return ShiftLeft(Concat(text, OnlyWhere(empty | ~Equal(time, 0), clock)), circuit.Constant(1),
                   kByteBits);
}

}  // namespace tacit::expressions
