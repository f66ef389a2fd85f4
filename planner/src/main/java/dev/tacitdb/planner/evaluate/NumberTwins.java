package dev.tacitdb.planner.evaluate;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.message.Fault;
import dev.tacitdb.protocol.plan.Operator;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Functions of numbers. */
final class NumberTwins {
  private NumberTwins() {}

  static @Nullable Twin of(Operator operator) {
    return switch (operator) {
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO -> operands -> arithmetic(operator, operands);
      case NEGATE -> o -> isFloat(o) ? (Object) (-o.floating(0)) : o.exact(0).negate();
      case ABS -> o -> isFloat(o) ? (Object) Math.abs(o.floating(0)) : o.exact(0).abs();
      case GCD -> o -> gcd(o.exact(0), o.exact(1));
      case ROUND -> o -> toPlaces(o, RoundingMode.HALF_UP);
      case TRUNC -> o -> toPlaces(o, RoundingMode.DOWN);
      case BIT_AND -> o -> o.integer(0) & o.integer(1);
      case BIT_OR -> o -> o.integer(0) | o.integer(1);
      case BIT_XOR -> o -> o.integer(0) ^ o.integer(1);
      case SHIFT_LEFT -> o -> wrapped(o.integer(0) << distance(o), o.resultType());
      case SHIFT_RIGHT -> o -> o.integer(0) >> distance(o);
      default -> null;
    };
  }

  private static BigDecimal gcd(BigDecimal a, BigDecimal b) {
    int scale = Math.max(a.scale(), b.scale());
    return new BigDecimal(
        a.setScale(scale).unscaledValue().gcd(b.setScale(scale).unscaledValue()), scale);
  }

  private static BigDecimal toPlaces(Operands operands, RoundingMode rounding) {
    long limit = SqlType.MAX_DECIMAL_DIGITS + 1;
    int places = (int) Math.max(-limit, Math.min(limit, operands.integer(1)));
    return operands.exact(0).setScale(places, rounding);
  }

  private static long distance(Operands operands) {
    return operands.integer(1) & (operands.resultType().words() * Integer.SIZE - 1);
  }

  private static long wrapped(long value, SqlType type) {
    return switch (type.kind()) {
      case SMALLINT -> (short) value;
      case INTEGER -> (int) value;
      default -> value;
    };
  }

  private static boolean isFloat(Operands operands) {
    return operands.type(0).kind().isFloat();
  }

  private static Object arithmetic(Operator operator, Operands operands) {
    if (isFloat(operands)) {
      return floating(operator, operands.floating(0), operands.floating(1));
    }
    return operands.type(0).kind().isExact()
        ? exact(operator, operands.exact(0), operands.exact(1), operands.resultType())
        : DatetimeTwins.arithmetic(operator, operands);
  }

  private static BigDecimal exact(Operator operator, BigDecimal a, BigDecimal b, SqlType type) {
    if ((operator == Operator.DIVIDE || operator == Operator.MODULO) && b.signum() == 0) {
      throw Refusal.of(Fault.DIVISION_BY_ZERO);
    }
    RoundingMode rounding = type.kind().isInteger() ? RoundingMode.DOWN : RoundingMode.HALF_UP;
    return switch (operator) {
      case ADD -> a.add(b);
      case SUBTRACT -> a.subtract(b);
      case MULTIPLY -> a.multiply(b);
      case DIVIDE -> a.divide(b, type.scale(), rounding);
      default -> a.remainder(b);
    };
  }

  /** A REAL is computed as a double. That has over twice the digits, so it rounds as if once. */
  private static double floating(Operator operator, double a, double b) {
    if (operator == Operator.DIVIDE && b == 0 && !Double.isNaN(a)) {
      throw Refusal.of(Fault.DIVISION_BY_ZERO);
    }
    double result =
        switch (operator) {
          case ADD -> a + b;
          case SUBTRACT -> a - b;
          case MULTIPLY -> a * b;
          default -> a / b;
        };
    boolean scales = operator == Operator.MULTIPLY || operator == Operator.DIVIDE;
    boolean underflows = scales && result == 0 && a != 0 && b != 0;
    if (Double.isFinite(a) && Double.isFinite(b) && (Double.isInfinite(result) || underflows)) {
      throw Refusal.of(Fault.NUMBER_OUT_OF_RANGE);
    }
    return result;
  }
}
