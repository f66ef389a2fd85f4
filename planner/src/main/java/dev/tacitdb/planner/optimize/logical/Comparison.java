package dev.tacitdb.planner.optimize.logical;

import static dev.tacitdb.planner.optimize.logical.Expressions.readsOnly;

import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Operator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A comparison whose left operand reads a join's left side, and whose right reads the right. */
record Comparison(Operator operator, Expr left, Expr right) {
  private static final Map<Operator, Operator> MIRRORED =
      Map.of(
          Operator.EQUAL, Operator.EQUAL,
          Operator.NOT_DISTINCT, Operator.NOT_DISTINCT,
          Operator.NOT_EQUAL, Operator.NOT_EQUAL,
          Operator.LESS, Operator.GREATER,
          Operator.LESS_OR_EQUAL, Operator.GREATER_OR_EQUAL,
          Operator.GREATER, Operator.LESS,
          Operator.GREATER_OR_EQUAL, Operator.LESS_OR_EQUAL);

  static Optional<Comparison> between(Expr conjunct, Set<Column> left, Set<Column> right) {
    if (!(conjunct instanceof Expr.Call call)) {
      return Optional.empty();
    }
    Operator mirrored = MIRRORED.get(call.operator());
    if (mirrored == null || call.arguments().stream().anyMatch(Expressions::isConstant)) {
      return Optional.empty();
    }
    Expr first = call.arguments().get(0);
    Expr second = call.arguments().get(1);
    if (readsOnly(first, left) && readsOnly(second, right)) {
      return Optional.of(new Comparison(call.operator(), first, second));
    } else if (readsOnly(second, left) && readsOnly(first, right)) {
      return Optional.of(new Comparison(mirrored, second, first));
    }
    return Optional.empty();
  }

  boolean isEquality() {
    return operator == Operator.EQUAL || operator == Operator.NOT_DISTINCT;
  }
}
