// The elementary functions, each by a fixed number of terms of a series.
#pragma once

#include <cstdint>

#include "expressions/wide.h"

namespace tacit::expressions {

Wide Pi(Circuit& circuit);

// Of the magnitude, which is not zero.
Wide Ln(const Wide& x);
// Where it is beyond the range of a double, it is only known to be so.
Wide Exp(const Wide& x);
// Of the magnitude.
Wide Root(const Wide& x, int64_t degree);

// These three are precise enough only for doubles, and the first two take only doubles.
Wide Sine(const Wide& x);
Wide Cosine(const Wide& x);
// The angle of the point (x, y), from -pi to pi.
Wide Angle(const Wide& y, const Wide& x);

}  // namespace tacit::expressions
