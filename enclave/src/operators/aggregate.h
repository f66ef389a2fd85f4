// GROUP BY. Step.Aggregate in the protocol module gives the meaning.
#pragma once

#include <cstddef>
#include <vector>

#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

enum class AggregateFunction { kCountRows, kCount, kSum, kMin, kMax, kAnyValue };

struct AggregateCall {
  AggregateFunction function;
  size_t column;
  bool distinct;
  Type type;
};

enum class Grouping { kSort, kFew };

struct AggregateSpec {
  std::vector<size_t> keys;
  std::vector<AggregateCall> calls;
  Grouping grouping = Grouping::kSort;
};

// Leaks: the slots and the widths; with kFew, whether there are over 64 groups.
// Cost: O(n) with no keys, few groups or rows in order; else O(n log² n).
Relation Aggregate(Context& context, const Relation& rows, const AggregateSpec& spec);

}  // namespace tacit
