#include "expressions/text.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "platform/error.h"
#include "platform/sizes.h"

namespace tacit::expressions {
namespace {

constexpr Word kSpaces = 0x20202020;

const TextKernels& KernelsOf(const Wires& text) { return text[0].circuit->kernels<TextKernels>(); }

Wires Widened(Wires text, size_t words) {
  RequireTextFits(words);
  text.resize(words, text[0].circuit->zero());
  return text;
}

Number Count(Kernel kernel, const Wires& text) {
  Wire total = text[0].circuit->zero();
  for (const Wire word : text) total = word.circuit->Emit(kernel, {word, total});
  return Number::OfLimbs({total}, Log2Up(text.size() * sizeof(Word) + 1), false);
}

Wires MapWords(Kernel kernel, Wires text, Word immediate = 0) {
  for (Wire& word : text) word = word.circuit->Emit(kernel, {word}, immediate);
  return text;
}

Wires WithoutTrailingSpaces(Wires text) {
  Circuit& circuit = *text[0].circuit;
  const Kernel kernel = KernelsOf(text).trim_spaces;
  Wire more_follows = circuit.zero();
  for (auto word = text.rbegin(); word != text.rend(); ++word) {
    std::tie(*word, more_follows) = circuit.EmitPair(kernel, {*word, more_follows});
  }
  return text;
}

size_t MostCharacters(const Value& value) {
  const size_t bytes = value.words.size() * sizeof(Word);
  return value.type.kind == TypeKind::kText ? bytes : std::min<size_t>(bytes, value.type.precision);
}

}  // namespace

void RequireTextFits(size_t words) {
  if (words * sizeof(Word) > kMaxTextBytes) {
    throw Error(sqlstate::kLimitExceeded,
                "A text result could be " + std::to_string(words * sizeof(Word)) +
                    " bytes long. The limit is " + std::to_string(kMaxTextBytes) +
                    ". Cast its operands to a shorter VARCHAR.");
  }
}

Wires ConstantText(Circuit& circuit, std::string_view text) {
  Wires words;
  for (size_t first = 0; first < text.size(); first += sizeof(Word)) {
    Word word = 0;
    for (size_t i = first; i < first + sizeof(Word); ++i) {
      word = word << kByteBits | (i < text.size() ? static_cast<uint8_t>(text[i]) : 0);
    }
    words.push_back(circuit.Constant(word));
  }
  return words;
}

Wires WithPadding(const Value& value) {
  if (value.type.kind != TypeKind::kChar) return value.words;
  const size_t length = value.type.precision;
  // It is longest if each word holds one character, and spaces stand for the others.
  const size_t full_words = std::min(value.words.size(), length);
  const Wires wide = Widened(value.words, full_words + DivideUp(length - full_words, sizeof(Word)));
  return FirstCharacters(MapWords(KernelsOf(wide).pad_with_spaces, wide),
                         Number::Constant(value.circuit(), value.type.precision));
}

Wires FirstCharacters(Wires text, const Number& count) {
  Circuit& circuit = count.circuit();
  Wire left = Select(Less(count, kMaxTextBytes), count.Limb(0) & ~count.sign(),
                     circuit.Constant(kMaxTextBytes));
  const Kernel kernel = KernelsOf(text).keep_characters;
  for (Wire& word : text) std::tie(word, left) = circuit.EmitPair(kernel, {word, left});
  return text;
}

Wire LosesMoreThanSpaces(const Wires& text, const Wires& start) {
  Wire lost = text[0].circuit->zero();
  for (size_t i = 0; i < text.size(); ++i)
    lost = lost | (i < start.size() ? text[i] ^ start[i] : text[i]);
  return Nonzero(lost & ~kSpaces);
}

Number CountBytes(const Wires& text) { return Count(KernelsOf(text).count_bytes, text); }

Number CountCharacters(const Wires& text) { return Count(KernelsOf(text).count_characters, text); }

Wires ConcatWithin(const Wires& a, const Wires& b, size_t words) {
  Wires text = ShiftRight(Widened(b, words), CountBytes(a).Limb(0), kByteBits);
  for (size_t i = 0; i < a.size(); ++i) text[i] = text[i] | a[i];
  return text;
}

Wires Concat(const Wires& a, const Wires& b) { return ConcatWithin(a, b, a.size() + b.size()); }

// In halves, so that no word is moved more than log n times.
Wires Concat(const Wires* texts, size_t count) {
  if (count == 1) return *texts;
  const Wires first_half = Concat(texts, count / 2);
  return Concat(first_half, Concat(texts + count / 2, count - count / 2));
}

Wires Substring(const Wires& text, const Number& skipped, const Number& last) {
  const Number skipped_bytes = CountBytes(FirstCharacters(text, skipped));
  return ShiftLeft(FirstCharacters(text, last), skipped_bytes.Limb(0), kByteBits);
}

Wires Upper(Wires text) {
  const Kernel kernel = KernelsOf(text).flip_case;
  return MapWords(kernel, std::move(text), 'a');
}

Wires Lower(Wires text) {
  const Kernel kernel = KernelsOf(text).flip_case;
  return MapWords(kernel, std::move(text), 'A');
}

Wire Like(const Branch& branch, const Value& text, const Wires& pattern) {
  Circuit& circuit = text.circuit();
  const auto& kernels = circuit.kernels<LikeKernels>();
  const size_t state_words = DivideUp(pattern.size() * sizeof(Word), kWordBits);
  const size_t masks = state_words * kPatternMasks;
  const Wires compiled = circuit.EmitMany(kernels.compile, pattern, masks + kPatternFlags);
  branch.Raise(compiled[masks + kEndsInEscape], Fault::kTrailingEscape);

  Wires inputs = WithPadding(text);
  const size_t words = inputs.size();
  inputs.insert(inputs.end(), compiled.begin(), compiled.end());
  return circuit.EmitMany(kernels.match, inputs, state_words == 1 ? 1 : 1 + words,
                          static_cast<Word>(words))[0];
}

Value FitText(const Branch& branch, const Value& value, const Type& type, bool assignment) {
  Value result{type, value.words, value.null, 0};
  if (type.kind == TypeKind::kText) return result;
  result.words.resize(std::min<size_t>(value.words.size(), type.precision));
  const bool cuts = MostCharacters(value) > type.precision;
  if (cuts) {
    result.words = FirstCharacters(result.words, Number::Constant(value.circuit(), type.precision));
    if (assignment)
      branch.Raise(LosesMoreThanSpaces(value.words, result.words), Fault::kTextTooLong);
  }
  if (type.kind == TypeKind::kChar && (cuts || value.type.kind != TypeKind::kChar)) {
    result.words = WithoutTrailingSpaces(result.words);
  }
  return result;
}

}  // namespace tacit::expressions
