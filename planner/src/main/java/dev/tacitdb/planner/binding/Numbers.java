package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Comparisons.choose;
import static dev.tacitdb.planner.binding.Comparisons.compare;
import static dev.tacitdb.planner.binding.Typing.call;
import static dev.tacitdb.planner.binding.Typing.convert;
import static dev.tacitdb.planner.value.Types.wholeDigits;
import static dev.tacitdb.protocol.SqlType.MAX_DECIMAL_DIGITS;

import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;

/** Arithmetic on typed numbers, and the types of its results. */
final class Numbers {
  static final int QUOTIENT_SCALE = 16;

  /** The places that a product keeps if it could otherwise have too many digits. */
  private static final int PRODUCT_SCALE = 20;

  /** Every double of this magnitude or more is whole. */
  private static final long WHOLE_DOUBLES = 1L << 52;

  private Numbers() {}

  static Expr integer(long value) {
    return new Expr.Constant(value, value == (int) value ? SqlType.INTEGER : SqlType.BIGINT);
  }

  static Expr apply(Operator operator, Expr left, Expr right) {
    SqlType a = left.type();
    SqlType b = right.type();
    if (a.kind().isExact() && b.kind().isExact()) {
      boolean whole = a.kind().isInteger() && b.kind().isInteger();
      return call(
          operator, whole ? Types.commonNumber(a, b) : decimal(operator, a, b), left, right);
    }
    if (!Types.isNumber(a) || !Types.isNumber(b) || operator == Operator.MODULO) {
      throw Typing.undefined(operator.name(), left, right);
    }
    SqlType type = a.equals(b) ? a : SqlType.DOUBLE;
    return call(operator, type, convert(left, type), convert(right, type));
  }

  static Expr unary(Operator operator, Expr value) {
    return call(operator, number(operator.name(), value).type(), value);
  }

  static Expr number(String function, Expr value) {
    if (!Types.isNumber(value.type())) {
      throw Typing.undefined(function, value);
    }
    return value;
  }

  /** round, trunc, floor or ceil. As in PostgreSQL, any number but a DECIMAL gives a double. */
  static Expr whole(String function, Expr value) {
    if (number(function, value).type().kind() == SqlType.Kind.DECIMAL) {
      return toPlaces(function, value, 0);
    }
    Expr real = convert(value, SqlType.DOUBLE);
    if (value.type().kind().isInteger()) {
      return real;
    }
    Expr small = compare(Operator.LESS, unary(Operator.ABS, real), integer(WHOLE_DOUBLES));
    Expr nearest = convert(convert(real, SqlType.BIGINT), SqlType.DOUBLE);
    return choose(small, directed(function, real, nearest, integer(1)), real);
  }

  static Expr toPlaces(String function, Expr value, int places) {
    if (!value.type().kind().isExact()) {
      throw Typing.undefined(function, value, integer(places));
    }
    Expr nearest = convert(value, Types.decimal(wholeDigits(value.type()) + 1, places));
    Expr step = integer(1);
    for (int place = 1; place <= places; place++) {
      step = call(Operator.DIVIDE, Types.decimal(1, place), step, integer(10));
    }
    return directed(function, value, nearest, step);
  }

  /** That of NaN, which is its own negation, is zero. */
  static Expr sign(Expr value) {
    SqlType type = number("sign", value).type();
    Expr zero = integer(0);
    Expr sign =
        call(
            Operator.CASE,
            SqlType.INTEGER,
            compare(
                Operator.EQUAL,
                value,
                type.kind().isFloat() ? unary(Operator.NEGATE, value) : zero),
            zero,
            compare(Operator.GREATER, value, zero),
            integer(1),
            compare(Operator.LESS, value, zero),
            integer(-1),
            new Expr.Null(SqlType.INTEGER));
    return convert(
        sign, type.kind() == SqlType.Kind.DECIMAL ? Types.decimal(1, 0) : SqlType.DOUBLE);
  }

  /** The engine rounds to the nearest only. The other directions step back where that overshot. */
  private static Expr directed(String function, Expr value, Expr nearest, Expr step) {
    Expr below = convert(apply(Operator.SUBTRACT, nearest, step), nearest.type());
    Expr above = convert(apply(Operator.ADD, nearest, step), nearest.type());
    Expr floor = choose(compare(Operator.GREATER, nearest, value), below, nearest);
    Expr ceiling = choose(compare(Operator.LESS, nearest, value), above, nearest);
    return switch (function) {
      case "round" -> nearest;
      case "floor" -> floor;
      case "trunc" -> choose(compare(Operator.LESS, value, integer(0)), ceiling, floor);
      default -> ceiling;
    };
  }

  private static SqlType decimal(Operator operator, SqlType a, SqlType b) {
    int scale = Math.max(a.scale(), b.scale());
    int widest = Math.max(wholeDigits(a), wholeDigits(b));
    return switch (operator) {
      case MULTIPLY -> product(wholeDigits(a) + wholeDigits(b), a.scale() + b.scale(), scale);
      case DIVIDE -> Types.decimal(wholeDigits(a) + b.scale(), Math.max(scale, QUOTIENT_SCALE));
      case MODULO -> Types.decimal(widest, scale);
      default -> Types.decimal(widest + 1, scale);
    };
  }

  private static SqlType product(int wholeDigits, int exactScale, int operandScale) {
    boolean fits = wholeDigits + exactScale <= MAX_DECIMAL_DIGITS;
    int reduced = Math.min(exactScale, Math.max(operandScale, PRODUCT_SCALE));
    return Types.decimal(wholeDigits, fits ? exactScale : reduced);
  }
}
