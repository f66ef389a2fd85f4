// The server's side of a job. It seals the tables' rows for the workers, tells its host the stages,
// and checks what comes back against the graph of the approved plan.
#pragma once

#include <atomic>
#include <cstdint>

#include "cluster/admission.h"
#include "cluster/cache.h"
#include "plan/execute.h"

namespace tacit::cluster {

// One for all sessions.
class Coordinator {
 public:
  explicit Coordinator(Hardware* hardware) : attestor_(hardware) {}

  // As Execute in plan/execute.h, for a plan that has a distribution, and with the same leaks. The
  // workers' faults become the context's.
  Relation Execute(Context& context, const Plan& plan, const Arguments& arguments,
                   TableReader& tables, const WorkerPolicy& policy);

 private:
  Attestor attestor_;
  ScanCache cache_;
  std::atomic<uint32_t> last_job_{0};
};

}  // namespace tacit::cluster
