package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Typing.call;
import static dev.tacitdb.planner.binding.Typing.convert;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.List;

/** Intervals as keys, and by their parts. */
final class Intervals {
  /** A float has fewer digits than this, and an interval overflows at a greater factor. */
  private static final SqlType FLOAT_FACTOR = SqlType.decimal(SqlType.MAX_DECIMAL_DIGITS, 19);

  private Intervals() {}

  static boolean is(Expr value) {
    return value.type().kind() == SqlType.Kind.INTERVAL;
  }

  /** A TIME also serves as the interval since midnight. */
  static boolean isSpan(Expr value) {
    return is(value) || value.type().kind() == SqlType.Kind.TIME;
  }

  /** What to order or group a value by. That is itself, but '1 mon' is equal to '30 days'. */
  static Expr key(Expr value) {
    return is(value) ? Casts.ticks(value) : value;
  }

  /** Months, days and microseconds. */
  static List<Expr> parts(Expr interval) {
    return List.of(
        call(Operator.INTERVAL_MONTHS, SqlType.INTEGER, interval),
        call(Operator.INTERVAL_DAYS, SqlType.INTEGER, interval),
        call(Operator.INTERVAL_MICROS, SqlType.BIGINT, interval));
  }

  static Expr ofParts(List<Expr> parts) {
    return new Expr.Call(Operator.MAKE_INTERVAL, parts, SqlType.INTERVAL);
  }

  static Expr divided(Expr interval, Expr divisor) {
    return scaled(Operator.DIVIDE, interval, divisor);
  }

  static Expr scaled(Operator operator, Expr interval, Expr factor) {
    Expr exact = factor.type().kind().isFloat() ? convert(factor, FLOAT_FACTOR) : factor;
    return call(operator, SqlType.INTERVAL, interval, exact);
  }
}
