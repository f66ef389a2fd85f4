#include "platform/secret.h"

#include "platform/sizes.h"
#include "platform/taint.h"

namespace tacit {

uint64_t Reveal(Host* host, SecretCount value, Reason reason, int step) {
  uint64_t bits = value.secret_bits();
  MarkPublic(&bits, sizeof bits);
  if (host != nullptr) host->Observe(reason, step, bits);
  return bits;
}

void RevealEncrypted(const Word* words, size_t count) { MarkPublic(words, count * sizeof(Word)); }

SecretCount RoundForReveal(SecretCount size, uint64_t bound) {
  SecretCount rounded(kMinRevealedSize);
  // Padmé keeps as many bits below the top one as the exponent has. Every exponent is tried.
  for (size_t exponent = Log2Up(kMinRevealedSize); exponent < 62; ++exponent) {
    const uint64_t dropped = (uint64_t{1} << (exponent - Log2Up(exponent + 1))) - 1;
    rounded = SecretCount::Select(size < SecretCount(uint64_t{1} << exponent), rounded,
                                  SecretCount((size.secret_bits() + dropped) & ~dropped));
  }
  return SecretCount::Select(rounded < SecretCount(bound), rounded, SecretCount(bound));
}

}  // namespace tacit
