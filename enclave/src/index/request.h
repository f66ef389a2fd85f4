// What a statement asks of a table's keys. Every answer may hold further rows of the table, so the
// caller still filters or joins, and a scan is always a right answer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "relation/relation.h"

namespace tacit {

// The ways to the rows that a plan approves. Where none of them applies, the table is scanned.
struct Paths {
  bool index = true;
  bool continuous = false;
  bool scan = true;
};

// How many of the rows that share a key are needed.
enum class Wanted { kAny, kAll };

// The rows whose `key` columns equal those of a live row of `keys`. NULL equals nothing.
struct KeyProbe {
  std::vector<size_t> key;
  Relation keys;
  Wanted wanted = Wanted::kAll;
  Paths paths = {};
};

enum class RangeEnd { kOpen, kInclusive, kExclusive };

struct RangeShape {
  std::vector<size_t> key;  // An index's columns.
  size_t equalities = 0;    // So many are each equal to a value. The ends are of the next.
  RangeEnd lower = RangeEnd::kOpen;
  RangeEnd upper = RangeEnd::kOpen;
  bool descending = false;
};

struct KeyRange {
  RangeShape shape;
  // One row: the value of each equality, then of each end that is not open.
  Relation values;
  // Only the first so many rows are needed, in the index's order or its reverse.
  std::optional<uint64_t> limit;
  Paths paths = {};
};

}  // namespace tacit
