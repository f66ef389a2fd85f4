#include "expressions/scanner.h"

#include <algorithm>

#include "expressions/text.h"
#include "platform/sizes.h"

namespace tacit::expressions {
namespace {

Wire Within(Wire byte, Word first, Word last) {
  Circuit& circuit = *byte.circuit;
  return Less({byte - circuit.Constant(first)}, {circuit.Constant(last + 1 - first)}, false);
}

Number ByteCount(Wire count) {
  return Number::OfLimbs({count}, Log2Up(kMaxScannedBytes + 1), false);
}

}  // namespace

Scanner::Scanner(const Wires& text) : text_(text) {
  text_.resize(std::min(text.size(), kMaxScannedBytes / sizeof(Word)));
  well_formed_ = ~LosesMoreThanSpaces(text, text_);
  text_ = Lower(text_);
  TakeRun(true);
}

Wire Scanner::Byte(size_t index) const {
  return text_[index / sizeof(Word)] << (index % sizeof(Word) * kByteBits) >>
         (kWordBits - kByteBits);
}

Number Scanner::TakeRun(bool of_spaces) {
  Wire running = text_[0].circuit->ones();
  Wire count = text_[0].circuit->zero();
  for (size_t i = 0; i < bytes(); ++i) {
    const Wire space = Equal(Byte(i), ' ') | Within(Byte(i), '\t', '\r');
    running = running & (of_spaces ? space : ~space);
    count = count - running;
  }
  text_ = ShiftLeft(text_, count, kByteBits);
  return ByteCount(count);
}

Wire Scanner::Take(char character, Wire rows) {
  const Wire taken = rows & Equal(Byte(0), character);
  const size_t words = text_.size();
  const Number shifted = Number::OfWords(text_, words * kWordBits, false) << kByteBits;
  text_ = Select(taken, shifted.Words(words), text_);
  return taken;
}

Wire Scanner::TakeSign(Wire rows) {
  const Wire minus = Take('-', rows);
  Take('+', rows & ~minus);
  return minus;
}

ScannedDigits Scanner::TakeDigits(size_t most, const Number& before) {
  Circuit& circuit = before.circuit();
  Number value = before;
  Wire running = circuit.ones();
  Wire count = circuit.zero();
  for (size_t i = 0; i < std::min(most, bytes()); ++i) {
    running = running & Within(Byte(i), '0', '9');
    count = count - running;
    const Number base = Number::OfLimbs({(running & 9) + circuit.Constant(1)}, 4, false);
    const Number digit = Number::OfLimbs({Byte(i) & running & 0xf}, 4, false);
    value = (value * base + digit)
                .Unsigned(std::min(before.bits() + BitsOfDigits(i + 1), BitsOfDigits(bytes())));
  }
  text_ = ShiftLeft(text_, count, kByteBits);
  return {value, ByteCount(count)};
}

ScannedDigits Scanner::TakeDigits(size_t most) {
  return TakeDigits(most, Number::Constant(*text_[0].circuit, 0));
}

Wire Scanner::TakeFourBytes() {
  const Wire taken = text_.front();
  text_.erase(text_.begin());
  text_.push_back(taken.circuit->zero());
  return taken;
}

Wires Scanner::TakeWord() {
  const Wires text = text_;
  const Number length = TakeRun(false);
  return FirstCharacters(text, length);
}

Wire Scanner::AtDigit() const { return Within(Byte(0), '0', '9'); }

void Scanner::Finish(const Branch& branch, Fault fault) {
  TakeRun(true);
  branch.Raise(~(Equal(text_[0], 0) & well_formed_), fault);
}

}  // namespace tacit::expressions
