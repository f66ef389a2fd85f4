// Joins. Step.Join in the protocol module gives the meaning.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "expressions/expr.h"
#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

enum class JoinKind { kInner, kLeft, kFull, kSemi, kAnti, kMark };

enum class LookupMethod { kCheapest, kAllPairs, kMerge };

struct JoinKey {
  size_t left;
  size_t right;
  bool nulls_equal = false;
};

struct JoinSpec {
  JoinKind kind = JoinKind::kInner;
  std::vector<JoinKey> keys;
  std::vector<size_t> carry;
  std::optional<Expr> residual;  // Absent for TRUE.
  bool right_unique = false;
  LookupMethod method = LookupMethod::kCheapest;
};

// Leaks: the slots and the widths; unless it is a lookup or padded, the rounded number of pairs.
// Cost: O(n log n) for a lookup on inputs in order; O(n m) with no keys; else O(n log² n).
Relation Join(Context& context, const Relation& left, const Relation& right,
              const Relation& parameters, const JoinSpec& spec);

}  // namespace tacit
