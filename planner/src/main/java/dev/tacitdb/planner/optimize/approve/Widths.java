package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import java.util.Collection;
import java.util.function.ToIntFunction;

/** The planes of what a statement computes. */
public final class Widths {
  /** The first length class, which stands for the width of computed text. */
  private static final int TEXT_PLANES = 8;

  private Widths() {}

  public static int of(SqlType type) {
    return type.words() == 0 ? TEXT_PLANES : type.words();
  }

  /** The planes that evaluating the expressions touches. */
  public static int work(Collection<Expr> exprs, ToIntFunction<Expr.Column> planes) {
    return exprs.stream()
        .filter(expr -> !Expressions.isConstant(expr))
        .mapToInt(
            expr ->
                expr instanceof Expr.Call call
                    ? call.type().words() + work(call.arguments(), planes)
                    : planes.applyAsInt((Expr.Column) expr))
        .sum();
  }
}
