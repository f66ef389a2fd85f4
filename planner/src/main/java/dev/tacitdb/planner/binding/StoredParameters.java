package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.shape.Secret;
import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.SchemaChanges;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a check or a default. The time and the zone are those of the session that
 * writes, so both come from the first parameter, which the engine replaces with that one's CLOCK.
 */
record StoredParameters(List<Parameter> parameters, Shape shape) {
  SchemaChanges.Formula formula(Expr expr, String label) {
    List<Rows.Column> constants = new ArrayList<>();
    parameters.stream()
        .filter(this::isClock)
        .limit(1)
        .map(clock -> List.<@Nullable Object>of(clock.environment().now()))
        .forEach(now -> constants.add(new Rows.Column(SqlType.CLOCK, false, now)));
    boolean timed = !constants.isEmpty();
    List<Expr> replacements = new ArrayList<>();
    for (Parameter parameter : parameters) {
      if (isClock(parameter)) {
        replacements.add(fromClock(parameter.type()));
      } else {
        replacements.add(
            new Expr.Parameter(constants.size(), parameter.type(), parameter.slot().nullable()));
        constants.add(parameter.column(shape, List.of()));
      }
    }
    Expr stored = Expr.replaced(expr, Expr.Parameter.class, p -> replacements.get(p.index()));
    return new SchemaChanges.Formula(stored, new Rows(1, constants), timed, label);
  }

  private boolean isClock(Parameter parameter) {
    return shape.secrets().get(parameter.slot().index()) instanceof Secret.Clock;
  }

  private static Expr fromClock(SqlType type) {
    Expr clock = new Expr.Parameter(0, SqlType.CLOCK, false);
    if (type.equals(SqlType.CLOCK)) {
      return clock;
    }
    SqlType shown = Types.isZoned(type) ? SqlType.TIMESTAMPTZ : SqlType.TIMESTAMP;
    return Typing.convert(Typing.call(Operator.CAST, shown, clock), type);
  }
}
