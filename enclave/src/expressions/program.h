// Runs a circuit over the rows of a relation.
#pragma once

#include <functional>

#include "expressions/circuit.h"
#include "kernels/tile.h"
#include "memory/plane.h"
#include "relation/context.h"

namespace tacit::expressions {

// A plane for each output. `faults` has each row's bits for Faults, and these are raised.
// Leaks: the circuit and the number of rows.
Planes Run(Context& context, const Circuit& circuit, size_t rows, const Wires& outputs,
           Wire faults);

// Takes one chunk of the outputs, with its exact rows, on any thread.
using ChunkSink = std::function<void(ConstTile outputs, size_t chunk)>;

// As Run, but each chunk's outputs last only until the sink has had them.
void Stream(Context& context, const Circuit& circuit, size_t rows, const Wires& outputs,
            Wire faults, const ChunkSink& sink);

}  // namespace tacit::expressions
