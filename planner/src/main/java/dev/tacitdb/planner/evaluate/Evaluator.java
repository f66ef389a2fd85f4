package dev.tacitdb.planner.evaluate;

import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns expressions into functions of a row, for one run of a statement. */
public final class Evaluator {
  private final Rows parameters;
  private final Runnable cancelCheck;

  /** A compiled expression. */
  @FunctionalInterface
  public interface Scalar {
    @Nullable Object of(List<@Nullable Object> row);
  }

  public Evaluator(Rows parameters) {
    this(parameters, () -> {});
  }

  /** The check throws once the statement has been canceled. */
  public Evaluator(Rows parameters, Runnable cancelCheck) {
    this.parameters = parameters;
    this.cancelCheck = cancelCheck;
  }

  public Predicate<List<@Nullable Object>> condition(Expr condition) {
    Scalar scalar = compile(condition);
    return row -> scalar.of(row) instanceof Boolean truth && truth;
  }

  public UnaryOperator<List<@Nullable Object>> row(List<Expr> expressions) {
    List<Scalar> scalars = expressions.stream().map(this::compile).toList();
    return row -> scalars.stream().<@Nullable Object>map(scalar -> scalar.of(row)).toList();
  }

  /** A random call is drawn once for a row, though the likes of floor repeat their operand. */
  public Scalar compile(Expr expr) {
    Map<Expr, @Nullable Object> drawn = new HashMap<>();
    Scalar scalar = compile(expr, drawn);
    if (!Expr.isRandom(expr)) {
      return scalar;
    }
    return row -> {
      drawn.clear();
      return scalar.of(row);
    };
  }

  private Scalar compile(Expr expr, Map<Expr, @Nullable Object> drawn) {
    if (expr instanceof Expr.Column column) {
      return row -> row.get(column.index());
    } else if (expr instanceof Expr.Call call) {
      Scalar scalar = call(call, drawn);
      return call.operator().isRandom()
          ? row -> drawn.computeIfAbsent(call, first -> scalar.of(row))
          : scalar;
    }
    Object value = constant(expr);
    return row -> value;
  }

  private @Nullable Object constant(Expr expr) {
    if (expr instanceof Expr.Parameter parameter) {
      return parameters.columns().get(parameter.index()).values().get(0);
    } else if (expr instanceof Expr.Constant constant) {
      return constant.type().equals(SqlType.BOOLEAN)
          ? constant.value() != 0
          : Conversion.to(constant.type(), constant.value());
    }
    return null;
  }

  private Scalar call(Expr.Call call, Map<Expr, @Nullable Object> drawn) {
    Twin twin = Twins.of(call.operator());
    List<Scalar> arguments = call.arguments().stream().map(each -> compile(each, drawn)).toList();
    if (!twin.isStrict()) {
      return row -> apply(twin, call, i -> arguments.get(i).of(row));
    }
    return row -> {
      @Nullable Object[] values = new Object[arguments.size()];
      boolean anyNull = false;
      for (int i = 0; i < values.length; i++) {
        values[i] = arguments.get(i).of(row);
        anyNull |= values[i] == null;
      }
      return anyNull ? null : apply(twin, call, i -> values[i]);
    };
  }

  private @Nullable Object apply(Twin twin, Expr.Call call, IntFunction<@Nullable Object> values) {
    Object result = twin.apply(new Operands(call, values, cancelCheck));
    return result == null ? null : Conversion.to(call.type(), result);
  }
}
