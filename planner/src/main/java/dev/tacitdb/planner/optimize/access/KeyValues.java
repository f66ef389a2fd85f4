package dev.tacitdb.planner.optimize.access;

import static dev.tacitdb.planner.value.Types.wholeDigits;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Makes the constant side of a comparison into a value that an index can look for. It is computed
 * before any row is read, where nothing guards it, so it must be unable to fail.
 */
final class KeyValues {
  private KeyValues() {}

  /** The same value without a way to fail, or empty. Integer arithmetic gets room to overflow. */
  static Optional<Expr> infallible(Expr constant) {
    if (!(constant instanceof Expr.Call call)) {
      return Optional.of(constant);
    }
    List<Expr> arguments = new ArrayList<>();
    call.arguments().forEach(argument -> infallible(argument).ifPresent(arguments::add));
    if (arguments.size() < call.arguments().size()) {
      return Optional.empty();
    }
    boolean widened = !arguments.equals(call.arguments());
    return switch (call.operator()) {
      case ADD, SUBTRACT, MULTIPLY, NEGATE, ABS -> arithmetic(call, arguments);
      case CAST -> Optional.of(constant).filter(unused -> !widened && isSafeCast(call));
      case COALESCE, CONCAT, UPPER, LOWER, CHAR_LENGTH, CURRVAL ->
          Optional.of(constant).filter(unused -> !widened);
      default -> Optional.empty();
    };
  }

  /** The value in a type that the column's index takes, rounded if it is finer than the column. */
  static Optional<Expr> near(Expr value, SqlType column) {
    SqlType type = value.type();
    if (type.kind().isExact() && column.kind().isExact()) {
      if (type.scale() == column.scale()) {
        return Optional.of(value);
      }
      int carry = isFiner(type, column) ? 1 : 0;
      return decimal(wholeDigits(type) + carry, column.scale()).map(to -> cast(value, to));
    } else if (type.equals(column) || (type.kind().isText() && column.kind().isText())) {
      return Optional.of(value);
    }
    return isFiner(type, column) ? Optional.of(cast(value, column)) : Optional.empty();
  }

  /** Whether some values of a type lie between two of the column's. */
  static boolean isFiner(SqlType type, SqlType column) {
    return type.scale() > column.scale() || isFinerTime(type, column);
  }

  static boolean isFinerTime(SqlType type, SqlType column) {
    return column.equals(SqlType.DATE)
        ? type.equals(SqlType.TIMESTAMP)
        : type.kind() == column.kind()
            && type.kind() != SqlType.Kind.INTERVAL
            && type.places() > column.places();
  }

  /** Values for one column, in types that a union takes together. */
  static List<Expr> alike(List<Expr> values) {
    SqlType first = values.get(0).type();
    if (!first.kind().isExact() || values.stream().allMatch(value -> value.type().equals(first))) {
      return values;
    }
    SqlType widest = SqlType.decimal(SqlType.MAX_DECIMAL_DIGITS, first.scale());
    return values.stream().map(value -> cast(value, widest)).toList();
  }

  private static Optional<Expr> arithmetic(Expr.Call call, List<Expr> arguments) {
    List<SqlType> types = arguments.stream().map(Expr::type).toList();
    if (!types.stream().allMatch(type -> type.kind().isExact())) {
      return Optional.empty();
    }
    var digits = types.stream().mapToInt(Types::wholeDigits).summaryStatistics();
    int whole = call.operator() == Operator.MULTIPLY ? (int) digits.getSum() : digits.getMax();
    return decimal(whole + 1, call.type().scale())
        .map(type -> new Expr.Call(call.operator(), arguments, type));
  }

  private static boolean isSafeCast(Expr.Call cast) {
    SqlType from = cast.arguments().get(0).type();
    return Expressions.alwaysFits(from, cast.type())
        || (isDatetime(from) && isDatetime(cast.type()))
        || (from.equals(SqlType.REAL) && cast.type().equals(SqlType.DOUBLE));
  }

  private static boolean isDatetime(SqlType type) {
    return type.equals(SqlType.DATE) || type.equals(SqlType.TIMESTAMP);
  }

  private static Optional<SqlType> decimal(int wholeDigits, int scale) {
    return wholeDigits + scale > SqlType.MAX_DECIMAL_DIGITS
        ? Optional.empty()
        : Optional.of(SqlType.decimal(wholeDigits + scale, scale));
  }

  private static Expr cast(Expr value, SqlType type) {
    return value.type().equals(type) ? value : new Expr.Call(Operator.CAST, List.of(value), type);
  }
}
