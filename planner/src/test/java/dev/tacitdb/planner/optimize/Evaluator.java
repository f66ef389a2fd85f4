package dev.tacitdb.planner.optimize;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * Evaluates expressions for the {@link Interpreter}. A value is null, a Boolean or a BigDecimal,
 * which also stands for text and dates. Where the optimizer knows nothing of an operator but that
 * it passes NULLs on, any such function will do. A fault is an ArithmeticException.
 */
record Evaluator(Function<Expr.Parameter, Object> parameters) {
  static final Comparator<Object> ORDER =
      Comparator.comparing(
          value -> value instanceof Boolean b ? number(b ? 1 : 0) : (BigDecimal) value);

  static BigDecimal number(long value) {
    return BigDecimal.valueOf(value).stripTrailingZeros();
  }

  boolean holds(Expr condition, List<Object> row) {
    return Objects.equals(value(condition, row), true);
  }

  Object value(Expr expr, List<Object> row) {
    if (expr instanceof Expr.Column column) {
      return row.get(column.index());
    } else if (expr instanceof Expr.Parameter parameter) {
      return parameters.apply(parameter);
    } else if (expr instanceof Expr.Constant constant) {
      return constant.type().equals(SqlType.BOOLEAN)
          ? (Object) (constant.value() != 0)
          : number(constant.value());
    }
    return expr instanceof Expr.Call call ? call(call, row) : null;
  }

  private Object call(Expr.Call call, List<Object> row) {
    List<Expr> arguments = call.arguments();
    return switch (call.operator()) {
      case AND -> until(false, arguments, row);
      case OR -> until(true, arguments, row);
      case IS_NULL -> value(arguments.get(0), row) == null;
      case NOT_DISTINCT ->
          Objects.equals(value(arguments.get(0), row), value(arguments.get(1), row));
      case CASE -> value(branch(arguments, row), row);
      case COALESCE ->
          arguments.stream()
              .map(a -> value(a, row))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
      case SINGLE_VALUE -> {
        if (value(arguments.get(1), row) instanceof BigDecimal rows && rows.intValue() > 1) {
          throw new ArithmeticException("more than one row");
        }
        yield value(arguments.get(0), row);
      }
      default -> {
        List<Object> values = arguments.stream().map(argument -> value(argument, row)).toList();
        yield values.contains(null)
            ? null
            : strict(call, values.get(0), values.get(values.size() - 1));
      }
    };
  }

  private Object until(boolean decisive, List<Expr> arguments, List<Object> row) {
    Object result = !decisive;
    for (Expr argument : arguments) {
      Object value = value(argument, row);
      if (Objects.equals(value, decisive)) {
        return value;
      }
      result = value == null ? null : result;
    }
    return result;
  }

  private Expr branch(List<Expr> arguments, List<Object> row) {
    for (int i = 0; i + 1 < arguments.size(); i += 2) {
      if (holds(arguments.get(i), row)) {
        return arguments.get(i + 1);
      }
    }
    return arguments.get(arguments.size() - 1);
  }

  private static Object strict(Expr.Call call, Object first, Object last) {
    int order = ORDER.compare(first, last);
    return switch (call.operator()) {
      case NOT -> !(Boolean) first;
      case EQUAL, LIKE -> order == 0;
      case NOT_EQUAL -> order != 0;
      case LESS -> order < 0;
      case LESS_OR_EQUAL -> order <= 0;
      case GREATER -> order > 0;
      case GREATER_OR_EQUAL -> order >= 0;
      case ADD, ADD_INTERVAL -> ((BigDecimal) first).add((BigDecimal) last).stripTrailingZeros();
      case SUBTRACT -> ((BigDecimal) first).subtract((BigDecimal) last).stripTrailingZeros();
      case MULTIPLY -> ((BigDecimal) first).multiply((BigDecimal) last).stripTrailingZeros();
      case DIVIDE ->
          ((BigDecimal) first)
              .divide((BigDecimal) last, MathContext.DECIMAL32)
              .stripTrailingZeros();
      default -> first;
    };
  }
}
