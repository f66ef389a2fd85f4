package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Comparisons.choose;
import static dev.tacitdb.planner.binding.Comparisons.compare;
import static dev.tacitdb.planner.binding.Comparisons.connect;
import static dev.tacitdb.planner.binding.Numbers.apply;
import static dev.tacitdb.planner.binding.Numbers.integer;
import static dev.tacitdb.planner.binding.Typing.call;
import static dev.tacitdb.planner.binding.Typing.convert;
import static dev.tacitdb.planner.value.Types.wholeDigits;

import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.message.ArgumentFault;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Functions of typed numbers beyond arithmetic, and the types of their results. */
final class Mathematics {
  /** Leaves room before the point for any logarithm. */
  private static final int MOST_PLACES = 32;

  private Mathematics() {}

  static Expr sqrt(Expr value) {
    return real(Operator.SQRT, value);
  }

  /** As in PostgreSQL: a DECIMAL if one argument is and none is a float, or else a double. */
  static Expr real(Operator operator, Expr... arguments) {
    boolean anyDecimal =
        Stream.of(arguments).anyMatch(value -> value.type().kind() == SqlType.Kind.DECIMAL);
    return anyDecimal && areExact(arguments)
        ? decimal(operator, arguments)
        : floating(operator, arguments);
  }

  static Expr decimal(Operator operator, Expr... arguments) {
    int scale = Numbers.QUOTIENT_SCALE;
    for (Expr argument : exact(operator.name(), arguments)) {
      scale = Math.max(scale, Math.min(argument.type().scale(), MOST_PLACES));
    }
    return call(operator, SqlType.decimal(SqlType.MAX_DECIMAL_DIGITS, scale), arguments);
  }

  static Expr floating(Operator operator, Expr... arguments) {
    List<Expr> doubles =
        Stream.of(arguments)
            .map(value -> convert(Numbers.number(operator.name(), value), SqlType.DOUBLE))
            .toList();
    return new Expr.Call(operator, doubles, SqlType.DOUBLE);
  }

  static Expr radiansPerDegree() {
    return apply(Operator.DIVIDE, floating(Operator.PI), integer(180));
  }

  /** The quotient, cut to a whole number. */
  static Expr div(Expr dividend, Expr divisor) {
    exact("div", dividend, divisor);
    SqlType whole = Types.decimal(wholeDigits(dividend.type()) + divisor.type().scale(), 0);
    Expr multiple = apply(Operator.SUBTRACT, dividend, apply(Operator.MODULO, dividend, divisor));
    return call(Operator.DIVIDE, whole, multiple, divisor);
  }

  static Expr gcd(Expr a, Expr b) {
    exact("gcd", a, b);
    SqlType common = Types.commonNumber(a.type(), b.type());
    return call(Operator.GCD, atLeastInteger(common), a, b);
  }

  static Expr lcm(Expr a, Expr b) {
    Expr divisor = gcd(a, b);
    Expr factor =
        divisor.type().kind().isInteger() ? apply(Operator.DIVIDE, a, divisor) : div(a, divisor);
    Expr multiple = Numbers.unary(Operator.ABS, apply(Operator.MULTIPLY, factor, b));
    SqlType type = Types.commonNumber(multiple.type(), divisor.type());
    return choose(
        compare(Operator.EQUAL, divisor, integer(0)),
        convert(integer(0), type),
        convert(multiple, type));
  }

  /** The places are not known in advance, so the result keeps all that the value has. */
  static Expr toPlaces(Operator operator, Expr value, Expr places) {
    SqlType from = exact(operator.name(), value, places)[0].type();
    return call(operator, Types.decimal(wholeDigits(from) + 1, from.scale()), value, places);
  }

  static Expr bitwise(Operator operator, Expr a, Expr b) {
    if (!a.type().kind().isInteger() || !b.type().kind().isInteger()) {
      throw Typing.undefined(operator.name(), a, b);
    }
    boolean shifts = operator == Operator.SHIFT_LEFT || operator == Operator.SHIFT_RIGHT;
    return call(operator, shifts ? a.type() : Types.commonNumber(a.type(), b.type()), a, b);
  }

  static Expr widthBucket(Expr value, Expr from, Expr to, Expr count) {
    Expr zero = integer(0);
    List<Expr> invalid = new ArrayList<>();
    invalid.add(compare(Operator.LESS_OR_EQUAL, count, zero));
    invalid.add(compare(Operator.EQUAL, from, to));
    Expr whole;
    if (areExact(value, from, to)) {
      whole = div(apply(Operator.MULTIPLY, distance(from, value), count), distance(from, to));
    } else {
      Expr width = convert(apply(Operator.SUBTRACT, to, from), SqlType.DOUBLE);
      Expr passed = apply(Operator.MULTIPLY, count, apply(Operator.SUBTRACT, value, from));
      whole = Numbers.whole("floor", apply(Operator.DIVIDE, passed, width));
      // Only NaN is its own negation without being zero, and an infinity less itself is NaN.
      invalid.add(compare(Operator.NOT_EQUAL, apply(Operator.SUBTRACT, width, width), zero));
      invalid.add(
          connect(
              Operator.AND,
              List.of(
                  compare(Operator.EQUAL, value, Numbers.unary(Operator.NEGATE, value)),
                  compare(Operator.NOT_EQUAL, value, zero))));
    }
    Expr rises = compare(Operator.LESS, from, to);
    Expr within = apply(Operator.ADD, convert(whole, SqlType.INTEGER), integer(1));
    Expr bucket =
        choose(
            comesBefore(rises, value, from),
            zero,
            choose(comesBefore(rises, value, to), within, apply(Operator.ADD, count, integer(1))));
    return choose(
        connect(Operator.OR, Stream.of(value, from, to, count).map(Comparisons::isNull).toList()),
        new Expr.Null(SqlType.INTEGER),
        Checks.unless(connect(Operator.OR, invalid), ArgumentFault.WIDTH_BUCKET, bucket));
  }

  private static Expr comesBefore(Expr rises, Expr value, Expr bound) {
    return choose(
        rises, compare(Operator.LESS, value, bound), compare(Operator.GREATER, value, bound));
  }

  /** As a DECIMAL, which has room for the distance between any two integers. */
  private static Expr distance(Expr from, Expr to) {
    SqlType type = Types.decimal(wholeDigits(to.type()), to.type().scale());
    return apply(Operator.SUBTRACT, convert(to, type), from);
  }

  private static SqlType atLeastInteger(SqlType type) {
    return type.equals(SqlType.SMALLINT) ? SqlType.INTEGER : type;
  }

  private static boolean areExact(Expr... values) {
    return Stream.of(values).allMatch(value -> value.type().kind().isExact());
  }

  private static Expr[] exact(String function, Expr... values) {
    if (!areExact(values)) {
      throw Typing.undefined(function, values);
    }
    return values;
  }
}
