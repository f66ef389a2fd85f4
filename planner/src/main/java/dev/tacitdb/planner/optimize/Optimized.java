package dev.tacitdb.planner.optimize;

import dev.tacitdb.protocol.plan.Plan;

/** An approved plan, and what its runs have revealed. */
public final class Optimized {
  private final Plan plan;

  Optimized(Plan plan) {
    this.plan = plan;
  }

  public Plan plan() {
    return plan;
  }

  /** Notes what a run revealed at a step. */
  public void observe(int step, long value) {}

  /** Whether the revealed sizes warrant a new search. */
  public boolean isStale() {
    return false;
  }
}
