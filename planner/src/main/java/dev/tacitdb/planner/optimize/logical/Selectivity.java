package dev.tacitdb.planner.optimize.logical;

import dev.tacitdb.protocol.plan.Expr;
import java.util.List;

/**
 * The share of rows that a condition tends to keep, going by its shape alone. The guesses lean low:
 * a needless Compact is cheap and its size corrects the guess, but a missing one teaches nothing.
 */
public final class Selectivity {
  private static final double MATCH = 0.05;
  private static final double RANGE = 0.33;
  private static final double UNKNOWN = 0.5;
  private static final double LEAST = 1e-6;

  private Selectivity() {}

  public static double of(List<Expr> conjuncts) {
    return Math.max(
        LEAST, conjuncts.stream().mapToDouble(Selectivity::of).reduce(1, (a, b) -> a * b));
  }

  /** Of a range of keys, with equalities on some columns and ends on the next. */
  public static double ofRange(int equalities, int ends) {
    return Math.pow(MATCH, equalities) * Math.pow(RANGE, ends);
  }

  private static double of(Expr condition) {
    if (!(condition instanceof Expr.Call call) || Expressions.isConstant(call)) {
      return UNKNOWN;
    }
    List<Expr> arguments = call.arguments();
    return switch (call.operator()) {
      case AND -> of(arguments);
      case OR -> 1 - arguments.stream().mapToDouble(arm -> 1 - of(arm)).reduce(1, (a, b) -> a * b);
      case NOT -> 1 - of(arguments.get(0));
      case EQUAL, NOT_DISTINCT, LIKE, IS_NULL -> MATCH;
      case NOT_EQUAL -> 1 - MATCH;
      case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
          arguments.stream().anyMatch(Expressions::isConstant) ? RANGE : UNKNOWN;
      default -> UNKNOWN;
    };
  }
}
