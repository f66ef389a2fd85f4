// Runs a plan's steps.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "expressions/evaluate.h"
#include "plan/plan.h"
#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

// What comes with each run of a plan.
struct Arguments {
  Relation parameters;  // One row.
  std::vector<Relation> values;
  std::vector<uint64_t> counts;  // Public.
};

// Scans of the same columns give the same rows if both of these point to the same things.
struct Edition {
  std::shared_ptr<const void> table;
  std::shared_ptr<const void> reader;  // Null for the owner.
};

class TableReader {
 public:
  virtual ~TableReader() = default;

  virtual Relation Read(const ScanStep& scan) = 0;
  virtual Relation Find(const ScanStep& scan, const KeyProbe& probe) = 0;
  virtual Relation Find(const ScanStep& scan, const KeyRange& range) = 0;

  // Nothing if no other statement could read the same.
  virtual std::optional<Edition> EditionOf(TableId /*table*/) const { return std::nullopt; }

  // What `read` makes of an encrypted table, for a plain step.
  virtual Relation ReadPlainly(TableId table,
                               const std::function<Relation(const Table&)>& read) = 0;

  // A Project step's columns. A writer's may draw on sequences and defaults.
  virtual std::vector<Column> Compute(Context& context, const Relation& rows,
                                      const Relation& parameters,
                                      const std::vector<Expr>& expressions) {
    return Evaluate(context, rows, parameters, expressions);
  }
};

// One step alone. `limit` is the one step that reads it, if that is a limit.
Relation RunStep(Context& context, const Step& step, std::vector<Relation> inputs,
                 const Arguments& arguments, TableReader& tables, const LimitStep* limit);

// The same for a filter, or a projection that draws on no sequence.
Relation RunRowwise(Context& context, const Step& step, const Relation& rows,
                    const Relation& parameters);

// The rows that a limit skips, and those that it skips or keeps.
uint64_t OffsetOf(const LimitStep& step, const Arguments& arguments);
std::optional<uint64_t> ReachOf(const LimitStep& step, const Arguments& arguments);

// The rows of the last step. Any other step's are dropped once their last user has run. The plan
// must have passed RequirePlainStepsAllowed.
// Leaks: the plan, the counts, and what each step's operator leaks.
Relation Execute(Context& context, const Plan& plan, const Arguments& arguments,
                 TableReader& tables);

}  // namespace tacit
