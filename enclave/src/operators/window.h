// Window functions. WindowStep and WindowCall in the planner module give the meaning.
#pragma once

#include <cstddef>
#include <vector>

#include "operators/surroundings.h"
#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

enum class FrameUnit { kRows, kRange, kGroups };
enum class FrameEdge { kUnbounded, kPreceding, kCurrent, kFollowing };
enum class FrameExclusion { kNoOthers, kCurrentRow, kGroup, kTies };

struct FrameBound {
  FrameEdge edge = FrameEdge::kUnbounded;
  std::vector<size_t> columns = {};
};

struct Frame {
  FrameUnit unit = FrameUnit::kRows;
  FrameBound start = {};
  FrameBound end = {};
  FrameExclusion exclusion = FrameExclusion::kNoOthers;
};

enum class WindowFunction {
  kRowNumber,
  kRank,
  kDenseRank,
  kLag,
  kLead,
  kNthValue,
  kLastValue,
  kCountRows,
  kCount,
  kSum,
  kMin,
  kMax,
  kBitAnd,
  kBitOr,
  kCoMoment,
};

struct WindowCall {
  WindowFunction function;
  std::vector<size_t> arguments;
  Frame frame;
  Type type;
};

struct WindowSpec {
  std::vector<size_t> partition;
  std::vector<SortKey> order;
  std::vector<WindowCall> calls;
};

// That in which its rows come.
std::vector<SortKey> OrderOfWindow(const Relation& input, const std::vector<size_t>& partition,
                                   const std::vector<SortKey>& order);

// Leaks: the slots and the widths. Not the partitions, the peers or any offset.
// Cost: a sort, unless the rows are in order, and O(n log n). A RANGE or GROUPS offset, and the
// second argument of LAG, LEAD or NTH_VALUE, each cost two more sorts.
Relation ComputeWindow(Context& context, const Relation& input, const WindowSpec& spec);

// The same for rows in that order, with no dead one before a live one.
Relation WithCalls(Context& context, Surroundings& around, const Relation& rows,
                   const WindowSpec& spec);

}  // namespace tacit
