#include "expressions/parse.h"

#include <string_view>

#include "expressions/calendar.h"
#include "expressions/exact.h"
#include "expressions/scanner.h"
#include "expressions/text.h"

namespace tacit::expressions {
namespace {

// Whether the word is the start of a spelling, with at least `shortest` letters of it.
Wire Abbreviates(const Wires& word, std::string_view spelling, size_t shortest = 1) {
  Circuit& circuit = *word[0].circuit;
  Wire found = circuit.zero();
  for (size_t length = shortest; length <= spelling.size(); ++length) {
    found = found | Equal(word, ConstantText(circuit, spelling.substr(0, length)));
  }
  return found;
}

// The exponent is first brought within 0 to `greatest`.
Number TenToThe(const Number& exponent, size_t greatest) {
  Number power = Number::Constant(exponent.circuit(), 1);
  for (size_t digits = 1; digits <= greatest; ++digits) {
    power = Select(Less(exponent, static_cast<int64_t>(digits)), power,
                   Number::PowerOfTen(exponent.circuit(), digits));
  }
  return power;
}

Value ParseDecimal(const Branch& branch, Scanner& scanner, Wire minus, const ScannedDigits& whole,
                   const Type& type) {
  constexpr size_t kExponentDigits = 9;
  scanner.Take('.');
  const ScannedDigits fraction = scanner.TakeDigits(scanner.bytes(), whole.value);
  const Wire has_exponent = scanner.Take('e');
  const Wire exponent_minus = scanner.TakeSign(has_exponent);
  const ScannedDigits exponent = scanner.TakeDigits(kExponentDigits);
  scanner.Require(~(whole.none() & fraction.none()) & ~(has_exponent & exponent.none()));
  scanner.Finish(branch, Fault::kInvalidText);
  // Past the bounds on these powers, a value is out of range or rounds to zero all the same.
  const Number shift = NegateWhere(exponent_minus, exponent.value) - fraction.count + type.scale;
  const Number dividend = NegateWhere(minus, fraction.value * TenToThe(shift, type.precision));
  const Number divisor = TenToThe(NegateWhere(shift.circuit().ones(), shift), scanner.bytes() + 1);
  return ExactArithmetic(branch, Operator::kDivide, Exact(dividend, type.scale), Exact(divisor),
                         type);
}

// One or two digits in the `rows`, and none in the others.
Number TakeField(Scanner& scanner, Wire rows) {
  const ScannedDigits field = scanner.TakeDigits(2);
  scanner.Require(field.none() ^ rows);
  return field.value;
}

Number TakeFieldAfter(Scanner& scanner, char separator, Wire rows) {
  scanner.Require(~rows | scanner.Take(separator, rows));
  return TakeField(scanner, rows);
}

// In microseconds, rounded.
Number TakeFraction(Scanner& scanner, Wire rows) {
  constexpr size_t kMostDigits = 9;
  const Wire point = scanner.Take('.', rows);
  const ScannedDigits digits = scanner.TakeDigits(kMostDigits);
  scanner.Require(point | digits.none());
  const Number missing = Number::Constant(*rows.circuit, kMostDigits) - digits.count;
  const Number nanoseconds = digits.value * TenToThe(missing, kMostDigits);
  return RoundHalfToEven(nanoseconds.Unsigned(BitsOfDigits(kMostDigits)),
                         Number::PowerOfTen(*rows.circuit, kMostDigits - kSecondPlaces));
}

// The text ends in a time, in the `timed` rows. An offset after it is read and ignored.
Number FinishTime(const Branch& branch, Scanner& scanner, Wire timed) {
  const Number hour = TakeField(scanner, timed);
  const Number minute = TakeFieldAfter(scanner, ':', timed);
  const Wire has_seconds = scanner.Take(':', timed);
  const Number second = TakeField(scanner, has_seconds);
  const Number fraction = TakeFraction(scanner, has_seconds);
  const Wire zulu = scanner.Take('z', timed);
  const Wire west = scanner.Take('-', timed & ~zulu);
  const Wire has_offset = west | scanner.Take('+', timed & ~zulu & ~west);
  TakeField(scanner, has_offset);
  const Wire colon = scanner.Take(':', has_offset);
  TakeField(scanner, colon | (has_offset & scanner.AtDigit()));
  scanner.Finish(branch, Fault::kInvalidDatetime);
  Number time = ((hour * 60 + minute) * 60 + second) * kMicrosecondsPerSecond + fraction;
  // PostgreSQL takes a leap second, and 24:00.
  branch.Raise(Greater(minute, 59) | Greater(second, 60) | Greater(time, kMicrosecondsPerDay),
               Fault::kDatetimeOutOfRange);
  return time;
}

}  // namespace

Value ParseBoolean(const Branch& branch, const Wires& text) {
  Scanner scanner(text);
  const Wires word = scanner.TakeWord();
  const Wire yes = Abbreviates(word, "true") | Abbreviates(word, "yes") |
                   Abbreviates(word, "on", 2) | Abbreviates(word, "1");
  const Wire no = Abbreviates(word, "false") | Abbreviates(word, "no") |
                  Abbreviates(word, "off", 2) | Abbreviates(word, "0");
  scanner.Require(yes | no);
  scanner.Finish(branch, Fault::kInvalidText);
  return BooleanValue(yes);
}

Value ParseExact(const Branch& branch, const Wires& text, const Type& type) {
  Scanner scanner(text);
  const Wire minus = scanner.TakeSign(text[0].circuit->ones());
  const ScannedDigits whole = scanner.TakeDigits(scanner.bytes());
  if (!type.is_integer()) return ParseDecimal(branch, scanner, minus, whole, type);
  scanner.Require(~whole.none());
  scanner.Finish(branch, Fault::kInvalidText);
  return FitExact(branch, Exact(NegateWhere(minus, whole.value)), type);
}

Value ParseDatetime(const Branch& branch, const Wires& text, const Type& type) {
  const Wire all = text[0].circuit->ones();
  Scanner scanner(text);
  if (type.kind == TypeKind::kTime)
    return FitDatetime(branch, FinishTime(branch, scanner, all), type);
  const ScannedDigits year = scanner.TakeDigits(kYearDigits);
  scanner.Require(Equal(year.count, kYearDigits));
  const Number month = TakeFieldAfter(scanner, '-', all);
  const Number day = TakeFieldAfter(scanner, '-', all);
  const Wire lettered = scanner.Take('t');
  const Wire spaced = scanner.Take(' ', ~lettered);
  const Number time = FinishTime(branch, scanner, lettered | (spaced & scanner.AtDigit()));
  Value date = DateOfFields(branch, year.value, month, day);
  if (type == date.type) return date;
  return FitDatetime(branch, NumberOf(date) * kMicrosecondsPerDay + time, type);
}

}  // namespace tacit::expressions
