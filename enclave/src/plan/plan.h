// A statement without its names and constants. Plan.java and Step.java in the protocol module give
// the meaning of each part.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "expressions/expr.h"
#include "index/request.h"
#include "operators/aggregate.h"
#include "operators/compact.h"
#include "operators/join.h"
#include "plain/search.h"
#include "plan/sink.h"
#include "plan/sweep.h"
#include "relation/relation.h"
#include "storage/table.h"

namespace tacit {

struct ScanStep {
  TableId table;
  std::vector<size_t> columns;
};

// Its input holds the keys.
struct ProbeStep {
  ScanStep scan;
  std::vector<size_t> key;
  std::vector<size_t> input_key;
  Paths paths = {};
};

// Positions among the statement's counts.
struct LimitStep {
  std::optional<size_t> offset;
  std::optional<size_t> count;
};

// Its input holds the values.
struct RangeStep {
  ScanStep scan;
  RangeShape shape;
  LimitStep limit;
  Paths paths = {};
  bool is_result = false;  // Whether a padded result's bound limits it.
};

// Its input holds the values.
struct SearchStep {
  ScanStep scan;
  plain::SearchShape shape;
};

struct ValuesStep {
  size_t index;
  std::vector<Type> types;
};

struct OneRowStep {};

struct FilterStep {
  Expr condition;
};

struct ProjectStep {
  std::vector<Expr> expressions;
};

struct CompactStep {
  std::vector<SelectMethod> methods = {SelectMethod::kSmall, SelectMethod::kLarge,
                                       SelectMethod::kRouting};
};

struct SortStep {
  std::vector<SortKey> keys;
};

struct UnionStep {};

struct Step {
  std::vector<size_t> inputs;  // Earlier steps, as many as the operation takes.
  std::variant<ScanStep, ProbeStep, RangeStep, ValuesStep, OneRowStep, FilterStep, ProjectStep,
               CompactStep, SortStep, LimitStep, AggregateSpec, JoinSpec, UnionStep, SweepStep,
               SearchStep>
      operation;
  bool plain = false;  // Whether it runs operators that are not oblivious. See sensitivity.h.
};

// How a plan is to be spread over a cluster.
struct Distribution {
  size_t cores;
  size_t partition_bytes;
  bool forced;       // Whether every table is spread, as soon as it is read.
  std::string text;  // The whole plan, as it came, for the workers.
};

struct Plan {
  uint64_t schema_version = 0;
  std::vector<Step> steps;  // One at least.
  Sink sink;
  bool tests_drawn_values = false;  // Whether a condition calls currval or lastval.
  std::optional<Distribution> distribution = std::nullopt;
  std::vector<TableId> named = {};  // The tables and sequences on which it needs a privilege.
};

// For a visitor that lists the steps which it treats alike, so that a new one must be decided.
template <typename Operation, typename... Listed>
constexpr bool kIsAmong = (std::is_same_v<Operation, Listed> || ...);

// All that a step evaluates.
std::vector<const Expr*> ExpressionsOf(const Step& step);

// That of a filter or a join, or else null.
template <typename AnyStep>
auto* ConditionOf(AnyStep& step) {
  auto* filter = std::get_if<FilterStep>(&step.operation);
  auto* join = std::get_if<JoinSpec>(&step.operation);
  if (join != nullptr && join->residual) return &*join->residual;
  return filter != nullptr ? &filter->condition : nullptr;
}

// Null unless the step reads a table.
inline const ScanStep* TableReadBy(const Step& step) {
  if (const auto* probe = std::get_if<ProbeStep>(&step.operation)) return &probe->scan;
  if (const auto* range = std::get_if<RangeStep>(&step.operation)) return &range->scan;
  if (const auto* search = std::get_if<SearchStep>(&step.operation)) return &search->scan;
  return std::get_if<ScanStep>(&step.operation);
}

}  // namespace tacit
