#include "expressions/uuid.h"

#include <utility>

#include "expressions/format.h"
#include "expressions/scanner.h"
#include "expressions/text.h"

namespace tacit::expressions {
namespace {

constexpr Type kUuid{TypeKind::kUuid};
constexpr size_t kGroups = 8;  // Of four digits, which are a word of text and half a word of bits.
constexpr size_t kGroupBits = 16;
constexpr Word kEachByte = 0x01010101;

Wire FlipTop(Wire word) { return word ^ word.circuit->Constant(Word{1} << (kWordBits - 1)); }

Value UuidOf(Wires words) {
  const Wire zero = words[0].circuit->zero();
  words[0] = FlipTop(words[0]);
  return {kUuid, std::move(words), zero, BitsOf(kUuid)};
}

// From the low half of a word.
Wire Digits(Wire bits) {
  Circuit& circuit = *bits.circuit;
  const Wire pairs = (bits & 0xff00) << 8 | (bits & 0xff);
  const Wire values = (pairs << 4 | pairs) & (0xf * kEachByte);
  const Wire letters = (values + circuit.Constant(6 * kEachByte)) >> 4 & kEachByte;
  static_assert('a' - '0' - 10 == 32 + 8 - 1);
  return values + circuit.Constant('0' * kEachByte) + (letters << 5) + (letters << 3) - letters;
}

// Garbage unless the four are lower-case hex digits.
Wire Bits(Wire digits) {
  const Wire letters = digits >> 6 & kEachByte;
  const Wire values = ((digits & (0xf * kEachByte)) + (letters << 3) + letters) & (0xf * kEachByte);
  const Wire pairs = values >> 4 | values;
  return (pairs >> 8 & 0xff00) | (pairs & 0xff);
}

}  // namespace

Value UuidOfRandom(Wires words) {
  words[1] = (words[1] & 0xffff0fff) | 0x4000;
  words[2] = (words[2] & 0x3fffffff) | 0x80000000;
  return UuidOf(std::move(words));
}

Wires FormatUuid(const Value& value) {
  Wires bytes;
  for (size_t group = 0; group < kGroups; ++group) {
    if (group >= 2 && group <= 5) bytes.push_back(value.circuit().Constant('-'));
    const Wire word = group < 2 ? FlipTop(value.words[0]) : value.words[group / 2];
    const Wire digits = Digits(group % 2 == 0 ? word >> kGroupBits : word);
    for (size_t left = sizeof(Word); left-- > 0;)
      bytes.push_back(digits >> left * kByteBits & 0xff);
  }
  return PackBytes(bytes);
}

Value ParseUuid(const Branch& branch, const Wires& text) {
  Scanner scanner(text);
  Wires words(kUuid.words(), text[0].circuit->zero());
  const Wire braced = scanner.Take('{');
  for (size_t group = 0; group < kGroups; ++group) {
    if (group > 0) scanner.Take('-');
    const Wire digits = scanner.TakeFourBytes();
    scanner.Require(Equal(Digits(Bits(digits)), digits));
    words[group / 2] = words[group / 2] << kGroupBits | Bits(digits);
  }
  scanner.Require(~braced | scanner.Take('}', braced));
  scanner.Finish(branch, Fault::kInvalidText);
  return UuidOf(std::move(words));
}

}  // namespace tacit::expressions
