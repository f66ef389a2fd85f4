#include "expressions/bytes.h"

#include <string>

#include "expressions/text.h"
#include "platform/error.h"

namespace tacit::expressions {
namespace {

constexpr Word kByteMask = 0xff;

const ByteKernels& KernelsOf(const Wires& wires) {
  return wires[0].circuit->kernels<ByteKernels>();
}

// At each place, the four bytes from there on.
Wires Windows(const Wires& text) {
  Wires windows;
  for (size_t i = 0; i < text.size(); ++i) {
    const Wire next = i + 1 < text.size() ? text[i + 1] : text[i].circuit->zero();
    for (size_t bits = 0; bits < kWordBits; bits += kByteBits) {
      windows.push_back(text[i] << bits | next >> (kWordBits - bits));
    }
  }
  return windows;
}

Wires Move(Kernel kernel, const Wires& payloads, const Wires& distances, size_t places) {
  Wires items(payloads.size());
  for (size_t i = 0; i < items.size(); ++i) {
    items[i] = (payloads[i] | distances[i] << kPayloadBits) & Nonzero(payloads[i]);
  }
  items = items[0].circuit->EmitMany(kernel, items, places);
  for (Wire& item : items) item = item & ((Word{1} << kPayloadBits) - 1);
  return items;
}

// A kernel with an output for each of its first inputs, after which come pairs.
Wires WithPairs(Kernel kernel, Wires inputs, const Wires& firsts, const Wires& seconds) {
  const size_t outputs = inputs.size();
  for (size_t i = 0; i < firsts.size(); ++i) inputs.insert(inputs.end(), {firsts[i], seconds[i]});
  return inputs[0].circuit->EmitMany(kernel, inputs, outputs);
}

}  // namespace

void RequireNarrowerThan(const Wires& text, size_t bytes) {
  if (text.size() * sizeof(Word) < bytes) return;
  throw Error(sqlstate::kTooComplex, "A function takes only text that is narrower than " +
                                         std::to_string(bytes) +
                                         " bytes. Cast its operand to a shorter VARCHAR.");
}

Wires BytesOf(const Wires& text) {
  Wires bytes;
  for (const Wire word : text) {
    for (size_t bits = kWordBits; bits > 0; bits -= kByteBits) {
      bytes.push_back(word >> (bits - kByteBits) & kByteMask);
    }
  }
  return bytes;
}

Wires TextOfBytes(const Wires& bytes) {
  Wires text(bytes.size() / sizeof(Word), bytes[0].circuit->zero());
  for (size_t i = 0; i < bytes.size(); ++i) {
    Wire& word = text[i / sizeof(Word)];
    word = word << kByteBits | (bytes[i] & kByteMask);
  }
  return text;
}

Wires CharactersOf(const Wires& text) {
  Wires characters = Windows(text);
  for (Wire& bytes : characters) bytes = bytes.circuit->Emit(KernelsOf(text).character, {bytes});
  return characters;
}

Wires Ordinals(const Wires& places) {
  Wires ordinals;
  Wire count = places[0].circuit->zero();
  for (const Wire place : places) ordinals.push_back(count = count - Nonzero(place));
  return ordinals;
}

Wires Squeeze(const Wires& payloads) {
  Wires gaps;
  Wire count = payloads[0].circuit->zero();
  for (const Wire payload : payloads) gaps.push_back(count = count - Equal(payload, 0));
  return Move(KernelsOf(payloads).move_left, payloads, gaps, payloads.size());
}

Wires Spread(const Wires& payloads, const Wires& distances, size_t places) {
  return Move(KernelsOf(payloads).move_right, payloads, distances, places);
}

Wires LookUp(const Wires& keys, const Wires& entry_keys, const Wires& entry_values) {
  return WithPairs(KernelsOf(keys).look_up, keys, entry_keys, entry_values);
}

Wires Matches(const Wires& text, const Wires& sought) {
  Wires present = BytesOf(sought);
  for (Wire& byte : present) byte = Nonzero(byte);
  return WithPairs(KernelsOf(text).match, Windows(text), sought, TextOfBytes(present));
}

}  // namespace tacit::expressions
