// Text with a wire for each of its places, which are its bytes. No text holds a zero byte, so zero
// means that a place is empty. Costs are for w places.
#pragma once

#include <cstddef>

#include "expressions/byte_kernel.h"
#include "expressions/gates.h"

namespace tacit::expressions {

// Enough for any count of places, and one more.
constexpr size_t kLengthBits = 17;
static_assert(kMaxTextBytes + 1 < size_t{1} << kLengthBits);

// Refuses at once a width at which a function's circuit would be too large, since building that
// much of one takes seconds.
void RequireNarrowerThan(const Wires& text, size_t bytes);

Wires BytesOf(const Wires& text);
// Its inverse. It takes the low byte of each.
Wires TextOfBytes(const Wires& bytes);

// At each place, the bytes of the character that starts there, from the word's top down.
Wires CharactersOf(const Wires& text);
// At each place, how many up to and including it are not empty.
Wires Ordinals(const Wires& places);

// Closes the gaps between payloads. Cost: O(w log w).
Wires Squeeze(const Wires& payloads);
// Opens gaps: each payload moves right by its distance, within so many places. Cost: O(w log w).
Wires Spread(const Wires& payloads, const Wires& distances, size_t places);

// For each key, the value of the first entry that has it, or zero. Cost: O(w entries).
Wires LookUp(const Wires& keys, const Wires& entry_keys, const Wires& entry_values);

// At each place, a mask of whether `sought` starts there. Cost: O(w |sought|).
Wires Matches(const Wires& text, const Wires& sought);

}  // namespace tacit::expressions
