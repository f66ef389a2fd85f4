package dev.tacitdb.planner.optimize;

import dev.tacitdb.planner.optimize.approve.Outline;
import dev.tacitdb.planner.optimize.problem.Estimates;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.util.List;
import java.util.Map;

/** An approved plan, and what its runs have revealed. Threads may share it. */
public final class Optimized {
  /** How many times too high or too low an estimate may be. */
  private static final double TOLERANCE = 2.5;

  private final Plan plan;
  private final Outline outline;
  private final Map<Integer, List<Point>> points;
  private final Estimates estimates;
  private final Observations observations;
  private boolean surprised;

  Optimized(
      Plan plan,
      Outline outline,
      Map<Integer, List<Point>> points,
      Estimates estimates,
      Observations observations) {
    this.plan = plan;
    this.outline = outline;
    this.points = points;
    this.estimates = estimates;
    this.observations = observations;
  }

  public Plan plan() {
    return plan;
  }

  /**
   * Notes what a run revealed at a step.
   *
   * @param value a Compact's rounded size, or 1 if a FEW grouping had over 64 groups and else 0.
   *     Anything else is ignored
   */
  public synchronized void observe(int step, long value) {
    for (Point point : points.getOrDefault(step, List.of())) {
      if (plan.steps().get(step) instanceof Step.Compact) {
        double seen = Math.max(Problem.FEW_SLOTS, (double) observations.addSize(point, value));
        double expected = Math.max(Problem.FEW_SLOTS, estimates.rows(point));
        boolean far = seen > TOLERANCE * expected || expected > TOLERANCE * seen;
        surprised |= far && outline.hasChoices();
      } else if (value != 0) {
        surprised |= observations.addManyGroups(point);
      }
    }
  }

  /** Whether the revealed sizes are far enough from the estimates to warrant a new search. */
  public synchronized boolean isStale() {
    return surprised && observations.allowsAnotherSearch();
  }

  Outline outline() {
    return outline;
  }

  Observations observations() {
    return observations;
  }
}
