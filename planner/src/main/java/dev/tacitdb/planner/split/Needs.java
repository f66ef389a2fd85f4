package dev.tacitdb.planner.split;

import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.WindowCall;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What a step or an expression asks of the place where it runs, whatever its inputs do. */
public final class Needs {
  private Needs() {}

  static boolean driver(Step step) {
    if (step instanceof Step.Aggregate aggregate) {
      return aggregate.calls().stream()
          .anyMatch(call -> call.function() == Step.AggregateFunction.STRING_AGG);
    } else if (step instanceof Step.Window window) {
      return window.calls().stream().anyMatch(c -> c.function() == WindowCall.Function.STRING_AGG);
    }
    return step instanceof Step.Recursion
        || step instanceof Step.WorkingTable
        || step instanceof Step.Series
        || !expressions(step).stream().allMatch(Expr::runsInEngine);
  }

  static boolean driver(Plan.Sink sink) {
    return sink instanceof Plan.Write write
        && !write.returning().stream().allMatch(Expr::runsInEngine);
  }

  static boolean engine(Step step) {
    return step instanceof Step.TableRead || expressions(step).stream().anyMatch(Needs::engine);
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
    return steps.stream().flatMap(step -> expressions(step).stream()).flatMap(Expr::terms);
  }

  static List<Expr> expressions(Step step) {
    if (step instanceof Step.Project project) {
      return project.expressions();
    } else if (step instanceof Step.Filter filter) {
      return List.of(filter.condition());
    }
    return step instanceof Step.Join join ? List.of(join.residual()) : List.of();
  }

  static Step mapExpressions(Step step, UnaryOperator<Expr> to) {
    if (step instanceof Step.Project project) {
      return new Step.Project(project.input(), project.expressions().stream().map(to).toList());
    } else if (step instanceof Step.Filter filter) {
      return new Step.Filter(filter.input(), to.apply(filter.condition()));
    } else if (step instanceof Step.Join j) {
      Expr residual = to.apply(j.residual());
      return new Step.Join(
          j.left(),
          j.right(),
          j.kind(),
          j.keys(),
          j.carry(),
          residual,
          j.rightUnique(),
          j.lookup());
    }
    return step;
  }
}
