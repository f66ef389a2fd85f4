// Functions that find one text in another, or make many copies of one.
#include <algorithm>

#include "expressions/bytes.h"
#include "expressions/family.h"
#include "expressions/text.h"
#include "platform/sizes.h"

namespace tacit::expressions {
namespace {

// As in Operator.java.
constexpr size_t kRoomBytes = 8;
constexpr size_t kSpareRoomBytes = 32;

// The occurrences of one text in another, from left to right and with no overlap. An empty text
// has none.
struct Occurrences {
  Occurrences(const Wires& text, const Wires& sought) {
    const Wire length = CountBytes(sought).Limb(0);
    Wire left = length.circuit->zero();
    for (const Wire matches : Matches(text, sought)) {
      starts.push_back(matches & Equal(left, 0) & Nonzero(length));
      left = Select(starts.back(), length, left);
      covered.push_back(Nonzero(left));
      left = left + covered.back();
    }
    ordinals = Ordinals(starts);
  }

  Number count() const { return Number::OfLimbs({ordinals.back()}, kLengthBits, false); }

  // For each place.
  Wires starts;
  Wires covered;
  Wires ordinals;
};

Value Position(const Invocation& in) {
  const Wires matches = Matches(in.Text(0), in.Text(1));
  const Wires ordinals = Ordinals(CharactersOf(in.Text(0)));
  Wire position = in.circuit.zero();
  for (size_t i = matches.size(); i-- > 1;) position = Select(matches[i], ordinals[i], position);
  position = Select(matches[0], in.circuit.Constant(1), position);
  return in.IntegerResult(Number::OfLimbs({position}, kLengthBits, false));
}

Value SplitPart(const Invocation& in) {
  RequireNarrowerThan(in.Text(0), kMaxTextBytes);
  const Occurrences delimiters(in.Text(0), in.Text(1));
  const Number position = in.Integer(2);
  in.branch.Raise(Equal(position, 0), Fault::kFieldPosition);
  const Wire wanted =
      Select(position.sign(), delimiters.count() + position + 1, position - 1).Limb(0);
  Wires bytes = BytesOf(in.Text(0));
  for (size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = bytes[i] & Equal(delimiters.ordinals[i], wanted) & ~delimiters.covered[i];
  }
  return in.TextResult(TextOfBytes(Squeeze(bytes)));
}

// How many times the text's length the call's last argument makes room for.
size_t Growth(const Invocation& in, size_t room_bytes) {
  return DivideUp(in.Text(in.arguments.size() - 1).size() * sizeof(Word), room_bytes);
}

// The words of a result that has so many bytes, which is a fault if they are too many.
size_t WordsOfResult(const Invocation& in, size_t growth, const Number& bytes) {
  const size_t words = std::min(in.Text(0).size() * growth, kMaxTextBytes / sizeof(Word));
  in.branch.Raise(Greater(bytes, static_cast<int64_t>(words * sizeof(Word))), Fault::kTextLimit);
  return words;
}

// Each occurrence shrinks to a mark. Each mark then gets room after it, which is filled.
template <size_t kBytesOfRoom>
Value Replace(const Invocation& in) {
  constexpr Word kMark = Word{1} << kByteBits;
  RequireNarrowerThan(in.Text(0), kMaxTextBytes / 2);
  const Occurrences found(in.Text(0), in.Text(1));
  const Number length = CountBytes(in.Text(2));
  const size_t words =
      WordsOfResult(in, Growth(in, kBytesOfRoom),
                    CountBytes(in.Text(0)) + found.count() * (length - CountBytes(in.Text(1))));

  const Wire mark = Nonzero(length.Limb(0)) & kMark;
  Wires places = BytesOf(in.Text(0));
  for (size_t i = 0; i < places.size(); ++i) {
    places[i] = Select(found.starts[i], mark, places[i] & ~found.covered[i]);
  }
  places = Squeeze(places);

  const Wire room = (length - 1).Limb(0);
  Wires distances = {in.circuit.zero()};
  for (const Wire place : places)
    distances.push_back(distances.back() + (Equal(place, kMark) & room));
  places = Spread(places, distances, words * sizeof(Word));

  Wires offsets;
  Wire offset = in.circuit.Constant(kMaxTextBytes);
  for (const Wire place : places) {
    offsets.push_back(offset = (offset - in.circuit.ones()) & ~Equal(place, kMark));
  }
  const Wires replacement = BytesOf(in.Text(2));
  Wires numbers;
  for (Word i = 0; i < replacement.size(); ++i) numbers.push_back(in.circuit.Constant(i));
  const Wires filling = LookUp(offsets, numbers, replacement);
  for (size_t i = 0; i < places.size(); ++i) places[i] = places[i] | filling[i];
  return in.TextResult(TextOfBytes(places));
}

// By doubling, as a power is computed by squaring.
Value Repeat(const Invocation& in) {
  const Wires& text = in.Text(0);
  const Number count = Select(in.Integer(1).sign(), Number::Constant(in.circuit, 0), in.Integer(1));
  const size_t growth = Growth(in, kRoomBytes);
  const size_t words = WordsOfResult(in, growth, CountBytes(text) * count);
  in.branch.Raise(Greater(count, static_cast<int64_t>(growth)) & Nonzero(text[0]),
                  Fault::kTextLimit);
  const auto joined = [&](const Wires& a, const Wires& b) {
    return ConcatWithin(a, b, std::min(a.size() + b.size(), words));
  };
  Wires result = {in.circuit.zero()};
  for (size_t bit = Log2Up(growth + 1); bit-- > 0;) {
    const Wire adds = Negative(count.Limb(0) << (kWordBits - 1 - bit));
    result = joined(joined(result, result), Select(adds, text, {in.circuit.zero()}));
  }
  return in.TextResult(result);
}

}  // namespace

const Family& SearchFunctions() {
  static const Family functions = {
      {"STRPOS", 2, 2, Position},
      {"SPLIT_PART", 3, 3, SplitPart},
      {"BOUNDED_REPLACE", 4, 4, Replace<kRoomBytes>},
      {"BOUNDED_REPEAT", 3, 3, Repeat},
      {"REPLACE_AGAIN", 4, 4, Replace<kSpareRoomBytes>},
  };
  return functions;
}

}  // namespace tacit::expressions
