package dev.tacitdb.planner.split;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The parameters that a plan gains. They follow the statement's own. */
final class Derivations {
  private final int first;
  private final Map<Derived, Expr> parameters = new LinkedHashMap<>();

  Derivations(int first) {
    this.first = first;
  }

  List<Derived> all() {
    return new ArrayList<>(parameters.keySet());
  }

  Expr parameter(Derived derived) {
    var next = new Expr.Parameter(first + parameters.size(), derived.source().type(), true);
    return parameters.computeIfAbsent(derived, added -> next);
  }

  /**
   * With a parameter for each part that reads no row, and that the driver must or should compute.
   */
  Expr fold(Expr expr) {
    if (!(expr instanceof Expr.Call call) || (Expr.runsInEngine(expr) && !usesZoneOnce(expr))) {
      return expr;
    } else if (isFixed(expr) && (call.type().words() > 0 || !Expr.runsInEngine(expr))) {
      return parameter(new Derived(expr, Derived.Rule.VALUE));
    }
    List<Expr> arguments = call.arguments().stream().map(this::fold).toList();
    return new Expr.Call(call.operator(), arguments, call.type());
  }

  /** A zone is dear in the engine, and would keep a bound such as now() - ? from an index. */
  private static boolean usesZoneOnce(Expr expr) {
    return expr instanceof Expr.Call call
        && ((call.type().words() > 0
                && call.arguments().stream().anyMatch(each -> each.type().equals(SqlType.CLOCK))
                && isFixed(call))
            || call.arguments().stream().anyMatch(Derivations::usesZoneOnce));
  }

  static boolean isFixed(Expr expr) {
    return Expressions.isConstant(expr) && !Expr.isRandom(expr) && !Needs.engine(expr);
  }
}
