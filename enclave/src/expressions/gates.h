// Operations on wires. Each adds gates to the circuit, but none where a constant decides the
// result.
#pragma once

#include <cstddef>

#include "expressions/circuit.h"

namespace tacit::expressions {

inline bool IsZero(Wire wire) { return wire == wire.circuit->zero(); }

Wire operator~(Wire a);
Wire operator&(Wire a, Wire b);
Wire operator|(Wire a, Wire b);
Wire operator^(Wire a, Wire b);
Wire operator+(Wire a, Wire b);
Wire operator-(Wire a, Wire b);
// By up to a whole word. Both fill with zeros.
Wire operator<<(Wire a, size_t bits);
Wire operator>>(Wire a, size_t bits);

inline Wire operator&(Wire a, Word b) { return a & a.circuit->Constant(b); }
inline Wire operator|(Wire a, Word b) { return a | a.circuit->Constant(b); }

Wire Select(Wire mask, Wire if_set, Wire if_clear);

// These give masks.
Wire Negative(Wire a);
Wire Equal(Wire a, Wire b);
inline Wire Equal(Wire a, Word b) { return Equal(a, a.circuit->Constant(b)); }
inline Wire Nonzero(Wire a) { return ~Equal(a, a.circuit->zero()); }

// The rest take strings of words, most significant first. The shorter of two ends in zeros.
Wires Select(Wire mask, const Wires& if_set, const Wires& if_clear);
Wire Equal(const Wires& a, const Wires& b);
// Only the first word may be signed.
Wire Less(const Wires& a, const Wires& b, bool is_signed);

// By a secret distance, in units of so many bits. Cost: O(w log w).
Wires ShiftLeft(Wires words, Wire distance, Word unit_bits);
Wires ShiftRight(Wires words, Wire distance, Word unit_bits);

}  // namespace tacit::expressions
