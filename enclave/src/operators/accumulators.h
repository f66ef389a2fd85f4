// Aggregate calls as folds, and the way from the folds' totals back to columns.
// Leaks: the slots, the widths and which columns are nullable. Cost: O(n).
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "operators/aggregate.h"
#include "passes/scans.h"

namespace tacit {

class Accumulators {
 public:
  // Throws if a call does not suit its column. `may_be_empty`: a group may have no rows.
  // `all_slots`: of the whole relation, if the shape is only a partition's.
  Accumulators(Context& context, const Relation& shape, std::vector<AggregateCall> calls,
               bool may_be_empty, size_t all_slots = 0);

  // What one fold takes from each row.
  struct Recipe {
    Fold fold;
    std::optional<size_t> column;  // Its NULLs are skipped.
    std::vector<Word> flips;       // To XOR into its words. With none, the operand is 1.
  };
  std::vector<Recipe> Recipes() const;

  // Each row's share of each fold. That of a dead row or a NULL is zero.
  std::vector<Foldable> OfEachRow(const Relation& rows) const;
  // Each chunk's shares, as ReduceChunks lays them out. A dead row is in no group.
  std::vector<Foldable> OfEachChunk(const Relation& rows, const Plane& groups,
                                    size_t group_count) const;

  // The calls' results, for the groups of the mask `live`.
  std::vector<Column> Finish(const std::vector<Planes>& totals, const Plane& live) const;

 private:
  struct Accumulator {
    // Any but kAnyValue.
    AggregateFunction function;
    size_t column;
    size_t second;
  };

  // Positions among the accumulators.
  struct Needs {
    size_t value;
    std::optional<size_t> count;   // Says whether the result is NULL.
    std::vector<size_t> extremes;  // Tell a float sum's overflow from an infinite input.
  };

  static Plane NullsOf(const Relation& rows, Accumulator accumulator);
  size_t Need(AggregateFunction function, size_t column, size_t second = 0);
  Recipe RecipeOf(Accumulator accumulator) const;
  Foldable Operand(const Relation& rows, Accumulator accumulator) const;
  Planes Oriented(Accumulator accumulator, Planes words) const;
  Planes FinishSum(const AggregateCall& call, const Planes& total, const Plane& live) const;
  void CheckFloatSum(const Type& type, const Needs& needs, const std::vector<Planes>& totals,
                     const Plane& live) const;

  Context& context_;
  const Relation shape_;
  const size_t most_terms_;
  const std::vector<AggregateCall> calls_;
  std::vector<Accumulator> accumulators_;
  std::vector<Needs> needs_;  // For each call.
};

}  // namespace tacit
