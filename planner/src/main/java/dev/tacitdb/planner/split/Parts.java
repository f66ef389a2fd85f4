package dev.tacitdb.planner.split;

import dev.tacitdb.protocol.plan.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The parts of some expressions that are to be computed before the rest, as a row of their own. */
final class Parts {
  private final List<Expr> row;

  Parts(List<Expr> first) {
    row = new ArrayList<>(first);
  }

  List<Expr> all() {
    return row;
  }

  /** With a column of that row in the place of each largest part that is chosen. */
  List<Expr> named(List<Expr> exprs, Predicate<Expr> chosen) {
    return exprs.stream().map(expr -> named(expr, chosen)).toList();
  }

  private Expr named(Expr expr, Predicate<Expr> chosen) {
    if (chosen.test(expr)) {
      // The value of currval depends on the calls before it.
      if (!row.contains(expr) || Needs.engine(expr)) {
        row.add(expr);
      }
      return new Expr.Column(row.lastIndexOf(expr), expr.type());
    }
    return expr instanceof Expr.Call call
        ? new Expr.Call(call.operator(), named(call.arguments(), chosen), call.type())
        : expr;
  }
}
