package dev.tacitdb.planner.optimize;

import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.optimize.approve.Agenda;
import dev.tacitdb.planner.optimize.forecast.Forecast;
import dev.tacitdb.planner.optimize.logical.ConstantTest;
import dev.tacitdb.planner.optimize.problem.Estimates;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.util.List;
import java.util.Map;

/** An approved plan, and what its runs have revealed. Threads may share it. */
public final class Optimized {
  /** How many times too high or too low an estimate may be. */
  private static final double TOLERANCE = 2.5;

  private final Plan plan;
  private final Mode mode;
  private final Agenda agenda;
  private final Map<Integer, List<Point>> points;
  private final Estimates estimates;
  private final Observations observations;
  private final List<ConstantTest> constantTests;
  private boolean surprised;

  Optimized(
      Plan plan,
      Mode mode,
      Agenda agenda,
      Map<Integer, List<Point>> points,
      Estimates estimates,
      Observations observations,
      List<ConstantTest> constantTests) {
    this.constantTests = constantTests;
    this.plan = plan;
    this.mode = mode;
    this.agenda = agenda;
    this.points = points;
    this.estimates = estimates;
    this.observations = observations;
  }

  public Plan plan() {
    return plan;
  }

  /** The plan serves only runs for which these hold. */
  public List<ConstantTest> constantTests() {
    return constantTests;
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
        surprised |= far && agenda.hasChoices();
      } else if (value != 0
          && plan.steps().get(step) instanceof Step.Aggregate aggregate
          && aggregate.grouping() == Step.Grouping.FEW
          && !plan.plain().contains(step)) {
        surprised |= observations.addManyGroups(point);
      }
    }
  }

  /** Whether the revealed sizes are far enough from the estimates to warrant a new search. */
  public synchronized boolean isStale() {
    return surprised && observations.allowsAnotherSearch();
  }

  /** For a run of this plan. */
  public synchronized Forecast forecast(Command.Run run, Catalog catalog) {
    return forecast(Forecast.Counts.of(run), catalog);
  }

  synchronized Forecast forecastOfAnyRun(Catalog catalog) {
    return forecast(Forecast.Counts.TYPICAL, catalog);
  }

  private Forecast forecast(Forecast.Counts counts, Catalog catalog) {
    return new Forecast(
        plan,
        counts,
        catalog,
        mode,
        step -> points.getOrDefault(step, List.of()).stream().mapToDouble(this::expectedRows).max(),
        constantTests);
  }

  private double expectedRows(Point point) {
    return observations
        .size(point)
        .filter(seen -> seen > Problem.FEW_SLOTS)
        .map(Long::doubleValue)
        .orElseGet(() -> estimates.rows(point));
  }

  Agenda agenda() {
    return agenda;
  }

  Observations observations() {
    return observations;
  }
}
