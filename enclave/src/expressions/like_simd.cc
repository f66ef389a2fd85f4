// LIKE as a bit-parallel automaton (shift-and). Bit i of the state is set while the text so far
// matches the pattern up to token i. A table of each byte's tokens would be indexed by a secret, so
// the tokens are bit-sliced instead, and a byte is compared with 32 of them at once.
#ifdef __AVX2__
#include <immintrin.h>
#endif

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

// The tokens whose literals differ from the top byte of `bytes`, in kCount bits from `first` down.
template <size_t kCount>
TACIT_INLINE Vec DifferingBits(const Vec* masks, size_t first, Vec bytes) {
  Vec differing{};
#pragma GCC unroll 8
  for (size_t slice = first; slice < first + kCount; ++slice) {
    differing |= masks[kFirstLiteralBit + slice] ^ Negative(bytes << slice);
  }
  return differing;
}

// For a pattern that may differ from row to row.
class SlicedLiterals {
 public:
  explicit SlicedLiterals(const Vec* masks) : masks_(masks) {}

  TACIT_INLINE Vec Differing(Vec bytes) const { return DifferingBits<kByteBits>(masks_, 0, bytes); }

 private:
  const Vec* masks_;
};

#ifdef __AVX2__
// Where all rows have one pattern, a vector's lanes can hold the answer for each value of three
// bits. Choosing among the lanes of a register uses no address.
class UniformLiterals {
 public:
  explicit UniformLiterals(const Vec* masks)
      : top_(Table(masks, kTop)), middle_(Table(masks, kMiddle)), bottom_(Table(masks, kBottom)) {}

  TACIT_INLINE Vec Differing(Vec bytes) const {
    return LookUp(top_, kTop, bytes) | LookUp(middle_, kMiddle, bytes) |
           LookUp(bottom_, kBottom, bytes);
  }

 private:
  static constexpr size_t kBits = 3;
  static constexpr size_t kTop = 0;
  static constexpr size_t kMiddle = kBits;
  static constexpr size_t kBottom = kByteBits - kBits;

  static TACIT_INLINE Vec Table(const Vec* masks, size_t first) {
    return DifferingBits<kBits>(masks, first, LaneNumbers() << (kWordBits - kBits - first));
  }

  // The instructions ignore the higher bits of a lane's number.
  static TACIT_INLINE Vec LookUp(Vec table, size_t first, Vec bytes) {
    const Vec lanes = bytes >> (kWordBits - kBits - first);
#ifdef __AVX512F__
    return Vec(_mm512_maskz_permutexvar_epi32(0xffff, __m512i(lanes), __m512i(table)));
#else
    return Vec(_mm256_permutevar8x32_epi32(__m256i(table), __m256i(lanes)));
#endif
  }

  Vec top_;
  Vec middle_;
  Vec bottom_;
};
#endif

// The state after the top byte of `bytes`. `entering` is 1 if all the tokens before these matched.
TACIT_INLINE Vec Advance(const Vec* masks, Vec state, Vec entering, Vec bytes, Vec differs) {
  const Mask padding = Equal(bytes >> (kWordBits - kByteBits), Vec{});
  // A `_` takes the first byte of a character, then stays put for the others.
  const Mask continuation = Negative(bytes) & ~Negative(bytes << 1);
  const Vec stays = masks[kAnyCharacter] & continuation;
  const Vec matches = (~differs | (masks[kAnyCharacter] ^ stays)) & ~padding;
  return ((state << 1 | entering) & matches) | (state & (masks[kThenAnyText] | stays | padding));
}

// Runs the text past one word of the state. The scratch carries that word's top bit to the next,
// four bits to a word of text. Tells whether the pattern's last token is here, and matched.
template <typename Literals, bool kFirst, bool kCarriesOut>
Mask MatchTokens(const Call& call, size_t row, size_t first_mask) {
  Vec masks[kPatternMasks];
  for (size_t i = 0; i < kPatternMasks; ++i) masks[i] = Input(call, first_mask + i, row);
  const Literals literals(masks);
  const Vec restarts = Input(call, call.inputs - kPatternFlags + kStartsWithAnyText, row) & 1;
  Vec entering = Splat(1);
  Vec state{};
  for (size_t word = 0; word < call.immediate; ++word) {
    const Vec bytes = Input(call, word, row);
    // These are more planes than the processor follows by itself.
    __builtin_prefetch(InputAt(call, word, row) + kGroupRows, 0, 2);
    const Vec carried_in = kFirst ? Vec{} : Load(Output(call, 1 + word) + row);
    Vec carried_out{};
#pragma GCC unroll 4
    for (size_t i = 0; i < sizeof(Word); ++i) {
      carried_out |= state >> (kWordBits - 1) << i;
      const Vec rest = bytes << i * kByteBits;
      state = Advance(masks, state, kFirst ? entering : carried_in >> i & 1, rest,
                      literals.Differing(rest));
      entering = restarts;
    }
    if (kCarriesOut) Store(Output(call, 1 + word) + row, carried_out);
  }
  return Nonzero(state & masks[kLastToken]);
}

template <typename Literals>
void MatchWith(const Call& call) {
  const size_t first_mask = call.immediate;
  const size_t first_flag = call.inputs - kPatternFlags;
  for (size_t row = 0; row < call.rows; row += kLanes) {
    Mask matches = call.outputs == 1 ? MatchTokens<Literals, true, false>(call, row, first_mask)
                                     : MatchTokens<Literals, true, true>(call, row, first_mask);
    for (size_t mask = first_mask + kPatternMasks; mask < first_flag; mask += kPatternMasks) {
      matches |= MatchTokens<Literals, false, true>(call, row, mask);
    }
    const Vec first_word = Input(call, 0, row);
    // Not by Equal, which GCC turns into a masked load here.
    const Mask empty = ~Negative(first_word | -first_word);
    matches |= Input(call, first_flag + kHasNoTokens, row) &
               (Input(call, first_flag + kStartsWithAnyText, row) | empty);
    Store(Output(call, 0) + row, matches);
  }
}

void Match(const Call& call) {
#ifdef __AVX2__
  const bool uniform = call.operands[call.in[call.inputs - 1]].row_mask == 0;
  if (uniform) return MatchWith<UniformLiterals>(call);
#endif
  MatchWith<SlicedLiterals>(call);
}

constexpr LikeKernels kKernels = {Compile, Match};

}  // namespace
}  // namespace TACIT_ISA

template <>
const expressions::LikeKernels& BuiltFor<expressions::LikeKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
