// Functions of text that treat each character by itself.
#include <algorithm>

#include "expressions/bytes.h"
#include "expressions/family.h"
#include "expressions/text.h"

namespace tacit::expressions {
namespace {

constexpr Word kEachByte = 0x01010101;
constexpr Word kFlags = 0x80 * kEachByte;

// The top bit of each byte that lies between two ASCII characters.
Wire FlagsWithin(Wire word, Word first, Word last) {
  const auto from = [&](Word least) {
    return (word | kFlags) - word.circuit->Constant(least * kEachByte);
  };
  return from(first) & ~from(last + 1) & ~word & kFlags;
}

Value Initcap(const Invocation& in) {
  Wires text = Lower(in.Text(0));
  Wire earlier = in.circuit.zero();
  for (Wire& word : text) {
    const Wire letters = FlagsWithin(word, 'a', 'z');
    const Wire in_words = letters | FlagsWithin(word, '0', '9');
    const Wire follows = in_words >> kByteBits | earlier << (kWordBits - kByteBits);
    word = word ^ (letters & ~follows) >> 2;
    earlier = in_words;
  }
  return in.TextResult(text);
}

Wires TextOfCharacters(const Wires& characters, size_t words) {
  Wires bytes = Squeeze(BytesOf(characters));
  bytes.resize(words * sizeof(Word));
  return TextOfBytes(bytes);
}

Value Reverse(const Invocation& in) {
  RequireNarrowerThan(in.Text(0), kMaxTextBytes);
  Wires characters = CharactersOf(in.Text(0));
  std::reverse(characters.begin(), characters.end());
  return in.TextResult(TextOfCharacters(characters, in.Text(0).size()));
}

Value Translate(const Invocation& in) {
  // Each byte may become a character of a whole word.
  RequireTextFits(in.Text(0).size() * sizeof(Word));
  const Wires from = CharactersOf(in.Text(1));
  const Wires to = CharactersOf(in.Text(2));
  // A place within a character has that character's ordinal, but comes after it.
  Wires changes = LookUp(Ordinals(from), Ordinals(to), to);
  for (size_t i = 0; i < from.size(); ++i) changes[i] = (changes[i] ^ from[i]) & Nonzero(from[i]);
  Wires characters = CharactersOf(in.Text(0));
  changes = LookUp(characters, from, changes);
  for (size_t i = 0; i < characters.size(); ++i) characters[i] = characters[i] ^ changes[i];
  return in.TextResult(TextOfCharacters(characters, characters.size()));
}

// At each place, a mask of whether a character starts there that trimming stops at.
Wires Untrimmed(const Invocation& in, const Wires& characters) {
  const Wires trimmed =
      in.arguments.size() == 1 ? ConstantText(in.circuit, " ") : CharactersOf(in.Text(1));
  Wires stops = LookUp(characters, trimmed, Wires(trimmed.size(), in.circuit.ones()));
  for (size_t i = 0; i < stops.size(); ++i) stops[i] = Nonzero(characters[i]) & ~stops[i];
  return stops;
}

Value TrimLeft(const Invocation& in) {
  const Wires stops = Untrimmed(in, CharactersOf(in.Text(0)));
  Wire stopped = in.circuit.zero();
  Wire bytes = in.circuit.zero();
  for (const Wire stop : stops) {
    stopped = stopped | stop;
    bytes = bytes - ~stopped;
  }
  return in.TextResult(ShiftLeft(in.Text(0), bytes, kByteBits));
}

Value TrimRight(const Invocation& in) {
  const Wires characters = CharactersOf(in.Text(0));
  const Wires stops = Untrimmed(in, characters);
  const Wires ordinals = Ordinals(characters);
  Wire kept = in.circuit.zero();
  for (size_t i = 0; i < stops.size(); ++i) kept = Select(stops[i], ordinals[i], kept);
  return in.TextResult(FirstCharacters(in.Text(0), Number::OfLimbs({kept}, kLengthBits, false)));
}

Value OctetLength(const Invocation& in) {
  RequireTypes(in.arguments[0].type.is_text());
  return in.IntegerResult(CountBytes(WithPadding(in.arguments[0])));
}

Value Ascii(const Invocation& in) {
  constexpr size_t kCodeBits = 21;
  const Wires bytes = BytesOf({CharactersOf({in.Text(0)[0]})[0]});
  Wire code = bytes[0];
  // Each further byte adds six bits, and makes the first byte's prefix longer.
  for (size_t i = 1; i < bytes.size(); ++i) {
    const Wire longer = (code << 6 | (bytes[i] & 0x3f)) & ((Word{1} << (6 + 5 * i)) - 1);
    code = Select(Nonzero(bytes[i]), longer, code);
  }
  return in.IntegerResult(Number::OfLimbs({code}, kCodeBits, false));
}

Value Chr(const Invocation& in) {
  const Number code = in.Integer(0);
  in.branch.Raise(code.sign(), Fault::kNegativeCode);
  in.branch.Raise(Outside(code, 1, 0x10ffff) | ~Outside(code, 0xd800, 0xdfff),
                  Fault::kCharacterCode);
  const Wire bits = code.Limb(0);
  const Wire sixes =
      (bits & 0x3f) | (bits << 2 & 0x3f00) | (bits << 4 & 0x3f0000) | (bits << 6 & 0x7000000);
  Wire word = sixes | 0xf0808080;
  word = Select(Less(code, 0x10000), sixes << 8 | 0xe0808000, word);
  word = Select(Less(code, 0x800), sixes << 16 | 0xc0800000, word);
  return in.TextResult({Select(Less(code, 0x80), bits << 24, word)});
}

Value ConcatWithSeparator(const Invocation& in) {
  const auto present = [&](size_t argument, Wire mask) {
    return Select(mask & ~in.arguments[argument].null, WithPadding(in.arguments[argument]),
                  {in.circuit.zero()});
  };
  for (const Value& argument : in.arguments) RequireTypes(argument.type.is_text());
  const bool separates = in.arguments[0].null != in.circuit.ones();
  std::vector<Wires> pieces;
  Wire begun = in.circuit.zero();
  size_t words = 0;
  for (size_t i = 1; i < in.arguments.size(); ++i) {
    const Wire given = ~in.arguments[i].null;
    if (separates && i > 1) words += pieces.emplace_back(present(0, begun & given)).size();
    RequireTextFits(words += pieces.emplace_back(present(i, given)).size());
    begun = begun | given;
  }
  return in.TextResult(Concat(pieces.data(), pieces.size()));
}

}  // namespace

const Family& CharacterFunctions() {
  static const Family functions = {
      {"INITCAP", 1, 1, Initcap},
      {"REVERSE", 1, 1, Reverse},
      {"TRANSLATE", 3, 3, Translate},
      {"LTRIM", 1, 2, TrimLeft},
      {"RTRIM", 1, 2, TrimRight},
      {"OCTET_LENGTH", 1, 1, OctetLength},
      {"ASCII", 1, 1, Ascii},
      {"CHR", 1, 1, Chr},
      {"CONCAT_WS", 2, kManyArguments, ConcatWithSeparator, false},
  };
  return functions;
}

}  // namespace tacit::expressions
