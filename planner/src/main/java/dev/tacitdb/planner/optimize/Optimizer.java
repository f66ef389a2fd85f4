package dev.tacitdb.planner.optimize;

import dev.tacitdb.planner.PlanService;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import java.util.ArrayList;

/** The driver's side of planning: asks the server for choices, and applies those it approves. */
public final class Optimizer {
  private final PlanService server;

  public Optimizer(PlanService server) {
    this.server = server;
  }

  public Optimized optimize(Plan logical, Catalog catalog) throws SQLException {
    if (server.search(new byte[0]).length != 0) {
      throw SqlState.PROTOCOL_VIOLATION.exception("The server made choices that were not offered");
    }
    var steps = new ArrayList<>(logical.steps());
    if (!(steps.get(steps.size() - 1) instanceof Step.Values)) {
      steps.add(new Step.Compact(steps.size() - 1));
    }
    return new Optimized(new Plan(logical.schemaVersion(), steps, logical.sink()));
  }

  /** Searches again, with the sizes that runs of {@code old} have revealed. */
  public Optimized reoptimize(Optimized old, Catalog catalog) throws SQLException {
    return old;
  }
}
