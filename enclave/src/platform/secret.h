// Secret scalars. Neither type converts to a plain value, so `if (secret)` does not compile.
#pragma once

#include <cstdint>

#include "platform/host.h"
#include "platform/limits.h"

namespace tacit {

// Hides a value from the optimiser, which could otherwise turn a mask back into a branch.
inline uint64_t ValueBarrier(uint64_t value) {
  __asm__("" : "+r"(value));
  return value;
}

class SecretBool {
 public:
  SecretBool() = default;

  static SecretBool TopBit(uint64_t bits) { return SecretBool(0 - (ValueBarrier(bits) >> 63)); }
  static SecretBool Nonzero(uint64_t bits) { return TopBit(bits | (0 - bits)); }

  // All ones or all zeros, and as secret as this is.
  uint64_t mask() const { return ValueBarrier(mask_); }
  Word word_mask() const { return static_cast<Word>(mask()); }

  SecretBool operator!() const { return SecretBool(~mask_); }
  SecretBool operator&(SecretBool other) const { return SecretBool(mask_ & other.mask_); }
  SecretBool operator|(SecretBool other) const { return SecretBool(mask_ | other.mask_); }

 private:
  explicit SecretBool(uint64_t mask) : mask_(mask) {}

  uint64_t mask_ = 0;
};

// A secret number below 2^63.
class SecretCount {
 public:
  SecretCount() = default;
  constexpr explicit SecretCount(uint64_t bits) : bits_(bits) {}

  static SecretCount OneIf(SecretBool which) { return SecretCount(which.mask() & 1); }

  static SecretCount Select(SecretBool which, SecretCount if_true, SecretCount if_false) {
    return SecretCount(if_false.bits_ ^ (which.mask() & (if_true.bits_ ^ if_false.bits_)));
  }

  // For kernels and ciphertext. The bits are as secret as this is.
  uint64_t secret_bits() const { return bits_; }
  Word secret_word() const { return static_cast<Word>(bits_); }

  SecretCount operator+(SecretCount other) const { return SecretCount(bits_ + other.bits_); }
  SecretCount operator-(SecretCount other) const { return SecretCount(bits_ - other.bits_); }
  // Without the barriers, a compiler may count a loop in its index less a secret.
  SecretBool operator<(SecretCount other) const {
    return SecretBool::TopBit(ValueBarrier(bits_) - ValueBarrier(other.bits_));
  }
  SecretBool operator==(SecretCount other) const {
    return SecretBool::TopBit((bits_ ^ other.bits_) - 1);
  }

 private:
  uint64_t bits_ = 0;
};

inline void CopyIf(SecretBool copies, const Word* from, Word* into, size_t words) {
  const Word mask = copies.word_mask();
  for (size_t i = 0; i < words; ++i) into[i] ^= mask & (into[i] ^ from[i]);
}

// The way from secret to public. The host, if one is given, is told.
// Leaks: the value.
uint64_t Reveal(Host* host, SecretCount value, Reason reason, int step);
inline uint64_t Reveal(Host& host, SecretCount value, Reason reason, int step) {
  return Reveal(&host, value, reason, step);
}

// The only other way, for the reason kEncryptedAccess: words of an encrypted table, or constants
// that meet no other table, on which plain operators are about to branch. Their caller then tells
// the host through Reveal. Leaks: as much of the words as those operators do.
void RevealEncrypted(const Word* words, size_t count);

// Rounds up to kMinRevealedSize at least, then by Padmé (under 12% more), and never past `bound`.
// Leaks: nothing.
SecretCount RoundForReveal(SecretCount size, uint64_t bound);

}  // namespace tacit
