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
  // Whether it gives none of the right side's columns.
  bool only_tests() const {
    return kind == JoinKind::kSemi || kind == JoinKind::kAnti || kind == JoinKind::kMark;
  }
  // Whether one answer for each left row is enough.
  bool is_lookup() const {
    return (only_tests() && !residual) || (right_unique && kind != JoinKind::kFull);
  }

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

// Refuses a key past a side's own columns, where a row number may be put.
void RequireKeysExist(const Relation& left, const Relation& right, const JoinSpec& spec);

// The right side's columns that a join reads.
std::vector<size_t> KeysThenCarried(const std::vector<JoinKey>& keys,
                                    const std::vector<size_t>& carry);

// Columns like these, for the side of an outer join that has no row.
std::vector<Column> AllNull(Context& context, std::vector<Column> shapes, size_t slots);

}  // namespace tacit
