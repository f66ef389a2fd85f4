package dev.tacitdb.planner.explain;

import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import dev.tacitdb.protocol.plan.StepInputs;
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
    if (step instanceof Step.Probe probe) {
      // The key is unique, and a few keys get a slot each on every oblivious path.
      double keys = of(probe.input());
      return keys <= Problem.FEW_SLOTS && !run.plan().plain().contains(slots.size())
          ? keys
          : Math.max((double) catalog.table(probe.table()).slots(), keys);
    } else if (step instanceof Step.TableRead read) {
      return (double) catalog.table(read.table()).slots();
    } else if (step instanceof Step.Values values) {
      return run.values().get(values.index()).count();
    } else if (step instanceof Step.OneRow) {
      return 1;
    } else if (step instanceof Step.Join join) {
      return joined(join);
    }
    double input = StepInputs.of(step).stream().mapToDouble(this::of).sum();
    if (step instanceof Step.Compact compact && mode.padded()) {
      return compact.methods().equals(List.of(Step.Select.LARGE)) ? input : mode.resultSlots(input);
    } else if (step instanceof Step.Limit limit) {
      return Math.min(Math.max(0, input - count(limit.offset(), 0)), count(limit.count(), input));
    } else if (step instanceof Step.Aggregate aggregate && aggregate.keys().isEmpty()) {
      return 1;
    }
    return input;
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
