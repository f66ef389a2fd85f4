package dev.tacitdb.protocol.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The expressions that a step evaluates. */
public final class StepExpressions {
  private StepExpressions() {}

  public static List<Expr> of(Step step) {
    List<Expr> expressions = new ArrayList<>();
    map(
        step,
        expression -> {
          expressions.add(expression);
          return expression;
        });
    return expressions;
  }

  /** The same step, with other expressions. */
  public static Step map(Step step, UnaryOperator<Expr> to) {
    return switch (StepKind.of(step)) {
      case FILTER -> {
        var filter = (Step.Filter) step;
        yield new Step.Filter(filter.input(), to.apply(filter.condition()));
      }
      case PROJECT -> {
        var project = (Step.Project) step;
        yield new Step.Project(project.input(), project.expressions().stream().map(to).toList());
      }
      case JOIN -> {
        var j = (Step.Join) step;
        Expr residual = to.apply(j.residual());
        yield new Step.Join(
            j.left(),
            j.right(),
            j.kind(),
            j.keys(),
            j.carry(),
            residual,
            j.rightUnique(),
            j.lookup());
      }
      case SCAN, PROBE, RANGE, SEARCH, VALUES, ONE_ROW, WORKING_TABLE -> step;
      case COMPACT, SORT, LIMIT, AGGREGATE, UNION, RECURSION, SWEEP -> step;
    };
  }
}
