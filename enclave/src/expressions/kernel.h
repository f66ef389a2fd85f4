// The kernels that circuits are made of. Each computes some planes from others, row by row.
// Leaks: the rows, the numbers of inputs and outputs, and the immediate.
#pragma once

#include <cstddef>
#include <cstdint>

#include "platform/limits.h"

namespace tacit::expressions {

constexpr size_t kWordBits = 32;
// These kernels handle rows in multiples of this.
constexpr size_t kGroupRows = 32;
static_assert(kBlockRows % kGroupRows == 0);

// Where a wire's words are. A wire that is the same in all rows has one group, and a mask of zero.
struct Operand {
  Word* words;
  size_t row_mask;
};

// No output overlaps an input.
struct Call {
  const Operand* operands;  // Indexed by `in` and `out`.
  const uint32_t* in;
  const uint32_t* out;
  size_t inputs;
  size_t outputs;
  Word immediate;
  size_t rows;
};

using Kernel = void (*)(const Call&);

struct WordKernels {
  Kernel fill;  // The immediate.
  Kernel bit_not;
  Kernel bit_and;
  Kernel bit_and_not;
  Kernel bit_or;
  Kernel bit_xor;
  Kernel select;  // (mask, if set, if clear)
  Kernel add;
  Kernel subtract;
  Kernel multiply;
  Kernel shift_left;  // By the immediate.
  Kernel shift_right;
  Kernel negative;
  Kernel equal;
  Kernel signed_less;
  Kernel equal_step;        // (a, b, whether the words before were equal)
  Kernel less_step;         // (a, b, whether the less significant words were less)
  Kernel signed_less_step;  // Likewise.
  Kernel first_fault;       // (fault, happened, guard): the immediate, if the row had no fault.
  Word (*or_of_rows)(const Word* words, size_t rows);  // Exactly these rows.
};

// The most limbs in a divisor: 76 digits, and a bit to spare.
constexpr size_t kMaxDivisorLimbs = 9;

struct LimbKernels {
  Kernel add_with_carry;        // (a, b, mask) -> (sum, mask)
  Kernel subtract_with_borrow;  // (a, b, mask) -> (difference, mask)
  Kernel multiply_add;          // (a, b, c, d) -> the low and high words of a * b + c + d
  // (dividend..., divisor...) -> quotient, least significant first and unsigned. The dividend has
  // `immediate` bits and as many limbs as the quotient. The divisor's top bit is clear.
  Kernel divide;
  // (word, length): `immediate` plus the bits that the word needs, or `length` if it is zero.
  Kernel bit_length_step;
  // (words..., distance), most significant first. The distance is in units of `immediate` bits.
  Kernel barrel_left;
  Kernel barrel_right;
};

// On IEEE 754 bits. A double is two words, high then low.
struct FloatKernels {
  Kernel add;
  Kernel multiply;
  Kernel divide;
  Kernel widen;
  Kernel narrow;
};

// A LIKE pattern has these masks for every 32 of its bytes. Bit i of each describes token i, which
// is a literal byte or a `_`.
enum PatternMask : size_t {
  kFirstLiteralBit = 0,  // Eight of these, for the bits of the literal from the top down.
  kAnyCharacter = 8,
  kThenAnyText,  // A `%` follows the token.
  kLastToken,
  kPatternMasks,
};

// Whole masks, which come after those.
enum PatternFlag : size_t { kStartsWithAnyText, kHasNoTokens, kEndsInEscape, kPatternFlags };

struct TextKernels {
  Kernel count_bytes;       // (word, total so far)
  Kernel count_characters;  // Likewise.
  Kernel keep_characters;   // (word, characters left to keep) -> the same, after this word
  Kernel trim_spaces;       // (word, whether a later word holds more than spaces) -> the same
  Kernel pad_with_spaces;
  Kernel flip_case;  // Of the 26 letters from `immediate` on.
};

struct LikeKernels {
  Kernel compile;  // (pattern...) -> (masks..., flags...)
  // (text..., masks..., flags...) -> (matches, scratch...). The text has `immediate` words. A
  // pattern of over 32 bytes needs as many of scratch.
  Kernel match;
};

}  // namespace tacit::expressions
