// Runs a circuit over the rows of a relation.
#pragma once

#include "expressions/circuit.h"
#include "memory/plane.h"
#include "relation/context.h"

namespace tacit::expressions {

// A plane for each output. `faults` has each row's bits for Faults, and these are raised.
// Leaks: the circuit and the number of rows.
Planes Run(Context& context, const Circuit& circuit, size_t rows, const Wires& outputs,
           Wire faults);

}  // namespace tacit::expressions
