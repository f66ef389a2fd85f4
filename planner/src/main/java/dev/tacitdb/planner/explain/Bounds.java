package dev.tacitdb.planner.explain;

import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import dev.tacitdb.protocol.plan.StepInputs;
import dev.tacitdb.protocol.plan.StepKind;
import java.util.ArrayList;
import java.util.List;

/** The most slots that each step can give, from public facts alone. */
final class Bounds {

  private final Command.Run run;
  private final Catalog catalog;
  private final Mode mode;
  private final List<Double> slots = new ArrayList<>();

  Bounds(Command.Run run, Catalog catalog, Mode mode) {
    this.run = run;
    this.catalog = catalog;
    this.mode = mode;
    run.plan().steps().forEach(step -> slots.add(Math.min(bound(step), Long.MAX_VALUE)));
  }

  double of(int step) {
    return slots.get(step);
  }

  /** Of a reply or a write, which padded mode bounds unless it inserts rows that were given. */
  double ofSink(double lastStepSlots) {
    boolean given =
        run.plan().sink() instanceof Plan.Insert
            && run.plan().steps().stream().noneMatch(Step.TableRead.class::isInstance);
    return mode.padded() && !given ? mode.resultSlots(lastStepSlots) : lastStepSlots;
  }

  private double bound(Step step) {
    double input = StepInputs.of(step).stream().mapToDouble(this::of).sum();
    return switch (StepKind.of(step)) {
      case PROBE -> probed((Step.Probe) step);
      case SCAN, RANGE, SEARCH -> (double) catalog.table(((Step.TableRead) step).table()).slots();
      case VALUES -> run.values().get(((Step.Values) step).index()).count();
      case ONE_ROW -> 1;
      case JOIN -> joined((Step.Join) step);
      case COMPACT ->
          mode.padded() && !((Step.Compact) step).methods().equals(List.of(Step.Select.LARGE))
              ? mode.resultSlots(input)
              : input;
      case LIMIT -> {
        var limit = (Step.Limit) step;
        yield Math.min(Math.max(0, input - count(limit.offset(), 0)), count(limit.count(), input));
      }
      case AGGREGATE -> ((Step.Aggregate) step).keys().isEmpty() ? 1 : input;
      case FILTER, PROJECT, SORT, UNION, SWEEP -> input;
      case RECURSION, WORKING_TABLE -> throw StepKind.misplaced(step);
    };
  }

  /** The key is unique, and a few keys get a slot each on every oblivious path. */
  private double probed(Step.Probe probe) {
    double keys = of(probe.input());
    return keys <= Problem.FEW_SLOTS && !run.plan().plain().contains(slots.size())
        ? keys
        : Math.max((double) catalog.table(probe.table()).slots(), keys);
  }

  private double joined(Step.Join join) {
    double left = of(join.left());
    double right = of(join.right());
    if (join.keepsLeftSlots() || join.kind().onlyTests()) {
      return left;
    }
    double pairs = mode.padded() ? mode.joinSlots(left, right) : left * right;
    return pairs
        + (join.kind() == JoinKind.INNER ? 0 : left)
        + (join.kind() == JoinKind.FULL ? right : 0);
  }

  private double count(int position, double absent) {
    return position < 0 ? absent : (double) run.counts().get(position);
  }
}
