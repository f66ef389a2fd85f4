// LIKE as a bit-parallel automaton (shift-and). Bit i of the state is set while the text so far
// matches the pattern up to token i. A table of each byte's tokens would be indexed by a secret, so
// the tokens are bit-sliced instead, and a byte is compared with 32 of them at once.
#include "expressions/lanes.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

using namespace expressions;

constexpr size_t kByteBits = 8;

// Fills the masks of the 32 tokens from `first_token` on, and the flags.
void CompileTokens(const Call& call, size_t row, Word first_token, Vec* masks, Mask* flags) {
  Vec tokens{};
  Vec last_bit{};  // Of the latest token. Zero if that is not among these 32.
  Mask escaped{};
  Mask starts_with_any_text{};
  for (size_t word = 0; word < call.inputs; ++word) {
    Vec bytes = Input(call, word, row);
    for (size_t i = 0; i < sizeof(Word); ++i, bytes <<= kByteBits) {
      const Vec byte = bytes >> (kWordBits - kByteBits);
      const Mask escape = Equal(byte, Splat('\\')) & ~escaped;
      const Mask any_text = Equal(byte, Splat('%')) & ~escaped;
      const Mask token = Nonzero(byte) & ~escape & ~any_text;
      const Vec bit = token & (last_bit << 1 | (Equal(tokens, Splat(first_token)) & 1));
      for (size_t slice = 0; slice < kByteBits; ++slice) {
        masks[kFirstLiteralBit + slice] |= bit & Negative(bytes << slice);
      }
      masks[kAnyCharacter] |= bit & Equal(byte, Splat('_')) & ~escaped;
      masks[kThenAnyText] |= last_bit & any_text;
      starts_with_any_text |= any_text & Equal(tokens, Vec{});
      last_bit = Select(token, bit, last_bit);
      tokens -= token;
      escaped = escape | (escaped & ~token);
    }
  }
  masks[kLastToken] = last_bit;
  flags[kStartsWithAnyText] = starts_with_any_text;
  flags[kHasNoTokens] = Equal(tokens, Vec{});
  flags[kEndsInEscape] = escaped;
}

void Compile(const Call& call) {
  const size_t state_words = (call.outputs - kPatternFlags) / kPatternMasks;
  for (size_t row = 0; row < call.rows; row += kLanes) {
    Mask flags[kPatternFlags] = {};
    size_t output = 0;
    for (size_t state_word = 0; state_word < state_words; ++state_word) {
      Vec masks[kPatternMasks] = {};
      CompileTokens(call, row, static_cast<Word>(state_word * kWordBits), masks, flags);
      for (const Vec& mask : masks) Store(Output(call, output++) + row, mask);
    }
    for (const Mask& flag : flags) Store(Output(call, output++) + row, flag);
  }
}

// The state after the top byte of `bytes`. `entering` is 1 if all the tokens before these matched.
TACIT_INLINE Vec Advance(const Vec* masks, Vec state, Vec entering, Vec bytes) {
  Vec differs{};
#pragma GCC unroll 8
  for (size_t slice = 0; slice < kByteBits; ++slice) {
    differs |= masks[kFirstLiteralBit + slice] ^ Negative(bytes << slice);
  }
  const Mask padding = Equal(bytes >> (kWordBits - kByteBits), Vec{});
  // A `_` takes the first byte of a character, then stays put for the others.
  const Mask continuation = Negative(bytes) & ~Negative(bytes << 1);
  const Vec stays = masks[kAnyCharacter] & continuation;
  const Vec matches = (~differs | (masks[kAnyCharacter] ^ stays)) & ~padding;
  return ((state << 1 | entering) & matches) | (state & (masks[kThenAnyText] | stays | padding));
}

// Runs the text past one word of the state. The scratch carries that word's top bit to the next,
// four bits to a word of text. Tells whether the pattern's last token is here, and matched.
template <bool kFirst, bool kLast>
Mask MatchTokens(const Call& call, size_t row, size_t first_mask) {
  Vec masks[kPatternMasks];
  for (size_t i = 0; i < kPatternMasks; ++i) masks[i] = Input(call, first_mask + i, row);
  const Vec restarts = Input(call, call.inputs - kPatternFlags + kStartsWithAnyText, row) & 1;
  Vec entering = Splat(1);
  Vec state{};
  for (size_t word = 0; word < call.immediate; ++word) {
    const Vec bytes = Input(call, word, row);
    const Vec carried_in = kFirst ? Vec{} : Load(Output(call, 1 + word) + row);
    Vec carried_out{};
#pragma GCC unroll 4
    for (size_t i = 0; i < sizeof(Word); ++i) {
      carried_out |= state >> (kWordBits - 1) << i;
      state =
          Advance(masks, state, kFirst ? entering : carried_in >> i & 1, bytes << i * kByteBits);
      entering = restarts;
    }
    if (!kLast) Store(Output(call, 1 + word) + row, carried_out);
  }
  return Nonzero(state & masks[kLastToken]);
}

void Match(const Call& call) {
  const size_t first_mask = call.immediate;
  const size_t first_flag = call.inputs - kPatternFlags;
  for (size_t row = 0; row < call.rows; row += kLanes) {
    Mask matches = call.outputs == 1 ? MatchTokens<true, true>(call, row, first_mask)
                                     : MatchTokens<true, false>(call, row, first_mask);
    for (size_t mask = first_mask + kPatternMasks; mask < first_flag; mask += kPatternMasks) {
      matches |= MatchTokens<false, false>(call, row, mask);
    }
    const Mask empty = Equal(Input(call, 0, row), Vec{});
    matches |= Input(call, first_flag + kHasNoTokens, row) &
               (Input(call, first_flag + kStartsWithAnyText, row) | empty);
    Store(Output(call, 0) + row, matches);
  }
}

constexpr LikeKernels kKernels = {Compile, Match};

}  // namespace
}  // namespace TACIT_ISA

template <>
const expressions::LikeKernels& BuiltFor<expressions::LikeKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
