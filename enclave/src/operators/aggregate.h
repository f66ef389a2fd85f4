// GROUP BY. Step.Aggregate in the protocol module gives the meaning.
#pragma once

#include <cstddef>
#include <vector>

#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

enum class AggregateFunction {
  kCountRows,
  kCount,
  kSum,
  kMin,
  kMax,
  kAnyValue,
  kBitAnd,
  kBitOr,
  kCoMoment
};

struct AggregateCall {
  AggregateFunction function;
  size_t column;
  bool distinct;
  Type type;
  size_t second = 0;  // The other column of kCoMoment.
};

enum class Grouping { kSort, kFew, kFused };

struct AggregateSpec {
  std::vector<size_t> keys;
  std::vector<AggregateCall> calls;
  Grouping grouping = Grouping::kSort;
};

// Repeats change no extreme, so not every DISTINCT call does.
bool SkipsRepeats(const AggregateCall& call);
Column NullUnless(Context& context, Column column, const Plane& kept);

// Gives the columns that it reads, and numbers its keys and calls by their places among those.
std::vector<size_t> Narrow(AggregateSpec& spec);

// Leaks: the slots and the widths; with kFew, whether there are over 64 groups.
// Cost: O(n) with no keys, few groups or rows in order; else O(n log² n).
Relation Aggregate(Context& context, const Relation& rows, const AggregateSpec& spec);

}  // namespace tacit
