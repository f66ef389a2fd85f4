// These work on the four bytes of a word at once. A byte's flag is its top bit.
#include "expressions/lanes.h"

namespace tacit {
namespace TACIT_ISA {
namespace {

constexpr Word kEachByte = 0x01010101;
constexpr Word kFlags = 0x80 * kEachByte;
constexpr Word kSpaces = ' ' * kEachByte;

TACIT_INLINE Vec FlagNonzero(Vec word) { return (((word & ~kFlags) + ~kFlags) | word) & kFlags; }

TACIT_INLINE Vec FlagCharacterStarts(Vec word) { return FlagNonzero(word) & (~word | word << 1); }

// Each byte counts the flags up to and including its own.
TACIT_INLINE Vec RunningCounts(Vec flags) {
  Vec counts = flags >> 7;
  counts += counts >> 8;
  return counts + (counts >> 16);
}

TACIT_INLINE Vec FlaggedBytes(Vec flags) { return (flags << 1) - (flags >> 7); }

TACIT_INLINE Vec CountBytes(Vec word, Vec total) {
  return total + (RunningCounts(FlagNonzero(word)) & 0xff);
}

TACIT_INLINE Vec CountCharacters(Vec word, Vec total) {
  return total + (RunningCounts(FlagCharacterStarts(word)) & 0xff);
}

TACIT_INLINE TwoVecs KeepCharacters(Vec word, Vec left) {
  const Vec counts = RunningCounts(FlagCharacterStarts(word));
  Vec allowed = Select(SignedLess(left, Splat(4)), left, Splat(4));
  allowed |= allowed << 8;
  allowed |= allowed << 16;
  const Vec kept = ((allowed | kFlags) - counts) & kFlags & ~Negative(left);
  return {word & FlaggedBytes(kept), left - (counts & 0xff)};
}

TACIT_INLINE TwoVecs TrimSpaces(Vec word, Mask more_follows) {
  Vec kept = FlagNonzero(word & ~kSpaces);
  kept |= kept << 8;
  kept |= kept << 16;
  return {word & (FlaggedBytes(kept) | more_follows), more_follows | Negative(kept)};
}

TACIT_INLINE Vec PadWithSpaces(Vec word) {
  return word | (~FlaggedBytes(FlagNonzero(word)) & kSpaces);
}

void FlipCase(const Call& call) {
  constexpr Word kLetters = 26;
  Map<1>(call, [first = call.immediate](Vec word) {
    const Vec flagged = word | kFlags;
    const Vec letters = (flagged - first * kEachByte) & ~(flagged - (first + kLetters) * kEachByte);
    return word ^ (letters & ~word & kFlags) >> 2;
  });
}

constexpr expressions::TextKernels kKernels = {
    Mapped<2, CountBytes>, Mapped<2, CountCharacters>, Mapped<2, KeepCharacters>,
    Mapped<2, TrimSpaces>, Mapped<1, PadWithSpaces>,   FlipCase,
};

}  // namespace
}  // namespace TACIT_ISA

template <>
const expressions::TextKernels& BuiltFor<expressions::TextKernels, TACIT_ISA::kThisIsa>() {
  return TACIT_ISA::kKernels;
}

}  // namespace tacit
