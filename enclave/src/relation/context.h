// What one statement runs with, and what it leaves behind besides rows.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "kernels/isa.h"
#include "memory/page_pool.h"
#include "platform/host.h"
#include "platform/secret.h"
#include "platform/workers.h"
#include "relation/faults.h"

namespace tacit {

// Shared by all statements.
struct Machine {
  Host& host;
  PagePool& pool;
  Workers& workers;
  Isa isa;
  // For tests: is told each leaf that an index visits.
  Host* leaf_witness = nullptr;
};

struct Revealed {
  int step;
  Reason reason;
  uint64_t value;
};

// A padded session's bounds. Zero is the default: Mode.java in the protocol module says what that
// is.
struct Padding {
  // The slots of a reply or a write that comes from so many.
  size_t ResultSlots(size_t slots) const;
  // The slots of a many-to-many join of inputs that have so many.
  size_t JoinSlots(size_t left, size_t right) const;

  uint64_t max_result_rows = 0;
  uint64_t max_join_rows = 0;
};

// What EXPLAIN ANALYZE hears as a step ends. All of it is public.
struct StepReport {
  int step;  // kNoStep, before the first.
  size_t slots;
  std::vector<const char*> methods;
};

class Context {
 public:
  // Once `canceled` is set, the statement fails at its next task.
  explicit Context(const Machine& machine, const std::atomic<bool>* canceled = nullptr)
      : machine_(machine), canceled_(canceled) {}

  const Machine& machine() const { return machine_; }
  PagePool& pool() const { return machine_.pool; }
  size_t threads() const { return machine_.workers.threads(); }
  Faults& faults() { return faults_; }
  Isa isa() const { return machine_.isa; }

  template <typename Family>
  const Family& kernels() const {
    return KernelsFor<Family>(machine_.isa);
  }

  void RequireNotCanceled() const;
  void ParallelFor(size_t count, const std::function<void(size_t)>& task) const;

  // Absent unless the session is in padded mode.
  const std::optional<Padding>& padding() const { return padding_; }
  void set_padding(const std::optional<Padding>& padding) { padding_ = padding; }

  using Watcher = std::function<void(const StepReport&)>;
  void set_watcher(Watcher watcher) { watcher_ = std::move(watcher); }
  // Names an algorithm that was chosen at run time, by a literal. Both are for the statement's own
  // thread.
  void NoteMethod(const char* method);
  void ReportStep(int step, size_t slots);

  // Reveals are recorded against this step of the plan.
  void set_step(int step) { step_ = step; }
  const std::vector<Revealed>& revealed() const { return revealed_; }

  // Leaks: the value. These three are for the statement's own thread. In a padded session they
  // throw instead, if the reason is one that tells of a size.
  uint64_t Reveal(SecretCount value, Reason reason);
  bool Reveal(SecretBool value, Reason reason);
  // Leaks: the size, rounded up but not past `bound`. A bound that small needs no reveal.
  size_t RevealSize(SecretCount size, size_t bound, Reason reason);

 private:
  const Machine machine_;
  const std::atomic<bool>* const canceled_;
  Faults faults_;
  std::optional<Padding> padding_;
  Watcher watcher_;
  std::vector<const char*> methods_;
  int step_ = kNoStep;
  std::vector<Revealed> revealed_;
};

}  // namespace tacit
