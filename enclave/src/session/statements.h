// The requests that run in a transaction. Each checks that its client may make it, and takes its
// locks. It then throws StaleSchema, having done nothing, if it was made for another version of the
// schema.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <set>
#include <vector>

#include "cluster/coordinator.h"
#include "plan/plan.h"
#include "relation/context.h"
#include "session/channel.h"
#include "session/drawn_values.h"
#include "session/principal.h"
#include "session/replies.h"
#include "session/requests.h"
#include "transaction/transaction.h"

namespace tacit {

class StaleSchema : public std::exception {};

struct Statement {
  // Waits for each in turn. The client's login may lapse meanwhile.
  void Lock(const std::vector<TableId>& locks) const;
  void RequireSchema(uint64_t version) const;

  Context& context;
  Principal& principal;
  Transaction& transaction;
  Request& request;
  bool commits_at_once;
  DrawnValues* drawn = nullptr;  // The session's.
};

using Run = std::function<Outcome(const Statement&)>;

// The table that a sink writes, and those that it may check or cascade into.
std::set<TableId> ReachOf(const Transaction& transaction, const Sink& sink);

// A read sends all of its rows, with a fault or without.
Outcome RunPlan(const Statement& statement, const Plan& plan, Channel& channel,
                cluster::Coordinator& coordinator);

// Sends any late rows, and gives the last reply. The statement can no longer be canceled.
Message Conclude(Context& context, const Outcome& outcome, Channel& channel);

Outcome RunVacuum(const Statement& statement);

}  // namespace tacit
