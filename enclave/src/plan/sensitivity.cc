#include "plan/sensitivity.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "operators/compact.h"
#include "operators/scrub.h"
#include "platform/error.h"

namespace tacit {
namespace {

// A parameter, or a set of VALUES.
struct Constant {
  bool operator<(const Constant& other) const {
    return std::pair(is_values, index) < std::pair(other.is_values, other.index);
  }

  bool is_values;
  size_t index;
};

struct Terms {
  void Add(const Expr& expr) {
    if (expr.kind == Expr::Kind::kParameter) constants.push_back({false, expr.index});
    draws |= IsGenerated(expr);
    for (const Expr& argument : expr.arguments) Add(argument);
  }

  std::vector<Constant> constants;
  bool draws = false;  // On a sequence or a default.
  // Whether its constants may come out in its columns. A condition's do not.
  bool hands_on = false;
};

Terms TermsOf(const Step& step) {
  Terms terms;
  for (const Expr* expr : ExpressionsOf(step)) {
    terms.Add(*expr);
    terms.hands_on |= expr != ConditionOf(step);
  }
  if (const auto* values = std::get_if<ValuesStep>(&step.operation)) {
    terms.constants.push_back({true, values->index});
    terms.hands_on = true;
  }
  return terms;
}

class Sensitivity {
 public:
  Sensitivity(const std::vector<Step>& steps, const IsEncrypted& is_encrypted,
              const VeilTest& is_veiled)
      : steps_(steps),
        readers_(steps.size()),
        sensitive_(steps.size()),
        feeding_(steps.size()),
        to_mark_sensitive_(UnveilingSteps(steps, is_veiled)) {
    for (size_t i = 0; i < steps.size(); ++i) {
      terms_.push_back(TermsOf(steps[i]));
      for (const size_t input : steps[i].inputs) readers_[input].push_back(i);
      for (const Constant constant : terms_[i].constants) users_[constant].push_back(i);
      const ScanStep* read = TableReadBy(steps[i]);
      if (terms_[i].draws || (read != nullptr && !is_encrypted(read->table))) {
        to_mark_sensitive_.push_back(i);
      }
    }
    while (!to_mark_sensitive_.empty() || !to_mark_feeding_.empty()) {
      for (const size_t step : std::exchange(to_mark_sensitive_, {})) MarkSensitive(step);
      for (const size_t step : std::exchange(to_mark_feeding_, {})) MarkFeeding(step);
    }
  }

  bool Covers(size_t step) const { return sensitive_[step]; }

 private:
  static void Add(const std::vector<size_t>& steps, std::vector<size_t>& to) {
    to.insert(to.end(), steps.begin(), steps.end());
  }

  void MarkSensitive(size_t step) {
    if (sensitive_[step]) return;
    sensitive_[step] = true;
    Add(readers_[step], to_mark_sensitive_);
    Add(steps_[step].inputs, to_mark_feeding_);
    MarkConstantsOf(step);
  }

  // Its columns may reach a sensitive step. A search's keys do not come out in its own.
  void MarkFeeding(size_t step) {
    if (feeding_[step] || TableReadBy(steps_[step]) != nullptr) return;
    feeding_[step] = true;
    Add(steps_[step].inputs, to_mark_feeding_);
    if (terms_[step].hands_on) MarkConstantsOf(step);
  }

  void MarkConstantsOf(size_t step) {
    for (const Constant constant : terms_[step].constants) {
      Add(std::exchange(users_[constant], {}), to_mark_sensitive_);
    }
  }

  const std::vector<Step>& steps_;
  std::vector<Terms> terms_;
  std::vector<std::vector<size_t>> readers_;
  std::map<Constant, std::vector<size_t>> users_;  // Emptied once the constant is sensitive.
  std::vector<bool> sensitive_;
  std::vector<bool> feeding_;
  std::vector<size_t> to_mark_sensitive_;
  std::vector<size_t> to_mark_feeding_;
};

}  // namespace

void RequirePlainStepsAllowed(const Context& context, const Plan& plan,
                              const IsEncrypted& is_encrypted, const VeilTest& is_veiled) {
  const std::vector<Step>& steps = plan.steps;
  if (std::none_of(steps.begin(), steps.end(), [](const Step& step) { return step.plain; })) return;
  RequireWellFormed(!context.padding(), "a padded session's plan has a plain step");
  RequireWellFormed(plan.sink.kind == Sink::Kind::kReply || is_encrypted(plan.sink.table),
                    "a write to an oblivious table has a plain step");
  const Sensitivity sensitivity(steps, is_encrypted, is_veiled);
  std::vector<bool> above_table(steps.size());
  for (size_t i = 0; i < steps.size(); ++i) {
    above_table[i] = TableReadBy(steps[i]) != nullptr;
    for (const size_t input : steps[i].inputs)
      above_table[i] = above_table[i] || above_table[input];
    RequireWellFormed(!steps[i].plain || (above_table[i] && !sensitivity.Covers(i)),
                      "a step that must be oblivious is marked plain");
  }
}

Relation FitToWrite(Context& context, const Plan& plan, const IsEncrypted& is_encrypted,
                    const Relation& rows) {
  if (rows.dense || !is_encrypted(plan.sink.table)) return rows;
  return Scrub(context, CompactTo(context, rows, rows.slots()));
}

}  // namespace tacit
