package dev.tacitdb.planner.split;

import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import dev.tacitdb.protocol.plan.StepKind;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.ArrayList;
import java.util.List;

/**
 * The most rows that each of the driver's steps can give, from public facts. It may be infinite.
 */
public final class DriverBounds {
  private final DriverPlan plan;
  private final List<Double> fetched;
  private final List<Rows> values;
  private final List<Long> counts;
  private final List<Double> rows = new ArrayList<>();

  /** Each fetch has so many slots. */
  public DriverBounds(DriverPlan plan, List<Double> fetched, List<Rows> values, List<Long> counts) {
    this.plan = plan;
    this.fetched = fetched;
    this.values = values;
    this.counts = counts;
    plan.steps().forEach(step -> rows.add(bound(step)));
  }

  public double of(int step) {
    return rows.get(step);
  }

  public double ofResult() {
    return rows.get(rows.size() - 1);
  }

  /** The slots that the driver starts from. */
  public double ofInputs() {
    return fetched.stream().mapToDouble(Double::doubleValue).sum()
        + (plan.hidesLists() ? 0 : values.stream().mapToDouble(Rows::count).sum());
  }

  /** Whether the result has one row for each row of an input whose slots the host knows. */
  public boolean keepsRows() {
    return Double.isFinite(ofResult())
        && plan.steps().stream()
            .allMatch(
                step ->
                    step instanceof Step.Values
                        || step instanceof Step.Project
                        || step instanceof Step.Sort
                        || (step instanceof Sweep sweep && sweep.keepsRows()));
  }

  private double bound(Step step) {
    double input = StepInputs.of(step).stream().mapToDouble(this::of).sum();
    return switch (StepKind.of(step)) {
      case VALUES -> listed((Step.Values) step);
      case ONE_ROW -> 1;
      case AGGREGATE -> ((Step.Aggregate) step).keys().isEmpty() ? 1 : input;
      case SWEEP -> mayRepeatRows((Sweep) step) ? Double.POSITIVE_INFINITY : input;
      case RECURSION, WORKING_TABLE -> Double.POSITIVE_INFINITY;
      case JOIN -> {
        var join = (Step.Join) step;
        yield joined(join.kind(), of(join.left()), of(join.right()));
      }
      case LIMIT -> {
        int count = ((Step.Limit) step).count();
        yield count < 0 ? input : Math.min(input, (double) counts.get(count));
      }
      case FILTER, PROJECT, COMPACT, SORT, UNION -> input;
      case SCAN, PROBE, RANGE, SEARCH -> throw StepKind.misplaced(step);
    };
  }

  /** One that the engine can run keeps its slots. */
  private static boolean mayRepeatRows(Sweep sweep) {
    return !sweep.keepsRows() && sweep.inEngine().isEmpty();
  }

  private double listed(Step.Values list) {
    int fetch = DriverPlan.fetchOf(list);
    if (fetch >= 0) {
      return fetched.get(fetch);
    }
    return plan.hidesLists() ? Double.POSITIVE_INFINITY : values.get(list.index()).count();
  }

  private static double joined(Step.JoinKind kind, double left, double right) {
    double pairs = kind.onlyTests() || left == 0 ? left : left * Math.max(1, right);
    return kind == Step.JoinKind.FULL ? pairs + right : pairs;
  }
}
