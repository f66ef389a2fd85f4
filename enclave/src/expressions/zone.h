// Time zones. A zone is a secret like any other value, and a CLOCK holds any in the same words:
//
//   2         the time, as a TIMESTAMPTZ
//   2         the same as a TIMESTAMP
//   2         the second from which the two yearly changes apply
//   2 x 8     each of those: its second in a year that begins on 1 March, for each weekday of that
//             day from Sunday on, and then the new offset
//   320 x 2   the other changes in order, the last repeated: second * 2^18 + offset + 2^17
//
// Seconds count from 1970, and an offset is in seconds east of Greenwich.
#pragma once

#include "expressions/value.h"

namespace tacit::expressions {

// The time that the clock shows: a TIMESTAMPTZ, or else a TIMESTAMP.
Value TimeOn(const Value& clock, bool zoned);
// In seconds, at a TIMESTAMPTZ.
Number OffsetAt(const Value& clock, const Value& instant);
// From TIMESTAMPTZ to TIMESTAMP.
Value ToLocal(const Branch& branch, const Value& clock, const Value& instant);
// The other way. A time that a change skips has the earlier offset, and one that it repeats the
// later.
Value ToInstant(const Branch& branch, const Value& clock, const Value& local);

}  // namespace tacit::expressions
