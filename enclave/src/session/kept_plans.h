// The plans that a session has been sent, each in the slot that its client chose.
#pragma once

#include <cstddef>
#include <map>

#include "plan/plan.h"
#include "session/requests.h"

namespace tacit {

class KeptPlans {
 public:
  // The plan of an `execute`: its own, which is then kept, or else that of its slot.
  const Plan& Of(const Request& request);

 private:
  struct Kept {
    Plan plan;
    size_t header_bytes;
  };

  void Replace(size_t slot, const Request& request);

  std::map<size_t, Kept> slots_;
};

}  // namespace tacit
