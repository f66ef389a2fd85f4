package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Typing.call;
import static dev.tacitdb.planner.binding.Typing.convert;

import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.List;

/** Comparisons and boolean logic. */
final class Comparisons {
  private static final Expr ONE_MICROSECOND = new Expr.Constant(1, SqlType.BIGINT);

  private Comparisons() {}

  static Expr compare(Operator operator, Expr left, Expr right) {
    SqlType a = left.type();
    SqlType b = right.type();
    if (a.kind().isText() && b.kind().isText()) {
      return call(operator, SqlType.BOOLEAN, beside(left, b), beside(right, a));
    }
    if ((Intervals.is(left) && Intervals.isSpan(right))
        || (Intervals.isSpan(left) && Intervals.is(right))) {
      return compare(operator, Casts.ticks(left), Casts.ticks(right));
    }
    if (a.equals(b) || (a.kind().isExact() && b.kind().isExact())) {
      return call(operator, SqlType.BOOLEAN, left, right);
    }
    if (Types.isNumber(a) && Types.isNumber(b)) {
      return compare(operator, convert(left, SqlType.DOUBLE), convert(right, SqlType.DOUBLE));
    }
    if (a.kind() == b.kind()) {
      return compare(operator, convert(left, Types.finest(a)), convert(right, Types.finest(a)));
    }
    if (Types.isDatetime(a) && Types.isDatetime(b)) {
      return a.equals(SqlType.DATE)
          ? dateWithTimestamp(operator, left, convert(right, SqlType.TIMESTAMP))
          : dateWithTimestamp(mirrored(operator), right, convert(left, SqlType.TIMESTAMP));
    }
    throw Typing.undefined(operator.name(), left, right);
  }

  static Expr not(Expr condition) {
    return call(Operator.NOT, SqlType.BOOLEAN, condition);
  }

  static Expr isNull(Expr value) {
    return call(Operator.IS_NULL, SqlType.BOOLEAN, value);
  }

  static Expr isTrue(Expr condition) {
    return call(Operator.COALESCE, SqlType.BOOLEAN, condition, Expr.FALSE);
  }

  /** AND or OR of one condition or more. */
  static Expr connect(Operator operator, List<Expr> conditions) {
    return conditions.size() == 1
        ? conditions.get(0)
        : new Expr.Call(operator, conditions, SqlType.BOOLEAN);
  }

  static Expr choose(Expr condition, Expr then, Expr otherwise) {
    return call(Operator.CASE, then.type(), condition, then, otherwise);
  }

  /** Against a CHAR, a VARCHAR's trailing spaces do not count either. */
  private static Expr beside(Expr text, SqlType other) {
    return text.type().kind() == SqlType.Kind.VARCHAR && other.kind() == SqlType.Kind.CHAR
        ? convert(text, SqlType.character(text.type().precision()))
        : text;
  }

  /** A bound computed from secrets becomes a date once, rather than each date a timestamp. */
  private static Expr dateWithTimestamp(Operator operator, Expr date, Expr timestamp) {
    boolean once = timestamp instanceof Expr.Call && readsNoColumn(timestamp);
    if (once && (operator == Operator.LESS_OR_EQUAL || operator == Operator.GREATER)) {
      return compare(operator, date, convert(timestamp, SqlType.DATE));
    }
    if (once && (operator == Operator.LESS || operator == Operator.GREATER_OR_EQUAL)) {
      return dateWithTimestamp(
          operator == Operator.LESS ? Operator.LESS_OR_EQUAL : Operator.GREATER,
          date,
          call(Operator.SUBTRACT, SqlType.TIMESTAMP, timestamp, ONE_MICROSECOND));
    }
    return compare(operator, convert(date, SqlType.TIMESTAMP), timestamp);
  }

  private static boolean readsNoColumn(Expr value) {
    return value instanceof Expr.Call call
        ? call.arguments().stream().allMatch(Comparisons::readsNoColumn)
        : !(value instanceof Expr.Column);
  }

  private static Operator mirrored(Operator comparison) {
    return switch (comparison) {
      case LESS -> Operator.GREATER;
      case LESS_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
      case GREATER -> Operator.LESS;
      case GREATER_OR_EQUAL -> Operator.LESS_OR_EQUAL;
      default -> comparison;
    };
  }
}
