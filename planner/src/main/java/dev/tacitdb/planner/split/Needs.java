package dev.tacitdb.planner.split;

import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepExpressions;
import dev.tacitdb.protocol.plan.StepKind;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.List;
import java.util.stream.Stream;

/** What a step or an expression asks of the place where it runs, whatever its inputs do. */
public final class Needs {
  private Needs() {}

  static boolean driver(Step step) {
    return switch (StepKind.of(step)) {
      case AGGREGATE ->
          ((Step.Aggregate) step)
              .calls().stream()
                  .anyMatch(call -> call.function() == Step.AggregateFunction.STRING_AGG);
      case SWEEP -> ((Sweep) step).inEngine().isEmpty();
      case RECURSION, WORKING_TABLE -> true;
      case FILTER, PROJECT, JOIN -> !StepExpressions.of(step).stream().allMatch(Expr::runsInEngine);
      case SCAN, PROBE, RANGE, SEARCH, VALUES, ONE_ROW, COMPACT, SORT, LIMIT, UNION -> false;
    };
  }

  static boolean driver(Plan.Sink sink) {
    return sink instanceof Plan.Write write
        && !write.returning().stream().allMatch(Expr::runsInEngine);
  }

  static boolean engine(Step step) {
    return step instanceof Step.TableRead
        || StepExpressions.of(step).stream().anyMatch(Needs::engine);
  }

  static boolean engine(Expr expr) {
    return Expr.terms(expr).anyMatch(t -> t instanceof Expr.Call call && engine(call.operator()));
  }

  /** Sequences and defaults are the engine's to keep. */
  public static boolean engine(Operator operator) {
    return switch (operator) {
      case NEXTVAL, SETVAL, CURRVAL, DEFAULT -> true;
      default -> false;
    };
  }

  static Stream<Expr> terms(List<Step> steps) {
    return steps.stream().flatMap(step -> StepExpressions.of(step).stream()).flatMap(Expr::terms);
  }
}
