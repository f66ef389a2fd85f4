package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Typing.call;
import static dev.tacitdb.planner.binding.Typing.convert;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.List;

/** Resolves the arithmetic operators among numbers, dates, timestamps and intervals. */
final class Arithmetic {
  private final Typing typing;

  Arithmetic(Typing typing) {
    this.typing = typing;
  }

  Operand negate(Operand operand) {
    if (operand instanceof Operand.Interval interval) {
      return negated(interval);
    }
    return new Operand.Typed(Numbers.unary(Operator.NEGATE, typing.own(operand, SqlType.DOUBLE)));
  }

  Operand apply(Operator operator, Operand left, Operand right) {
    if (right instanceof Operand.Interval interval) {
      return withInterval(operator, left, interval);
    }
    if (left instanceof Operand.Interval interval && operator != Operator.SUBTRACT) {
      return withInterval(operator, right, interval);
    }
    boolean leftLeads = typing.anchor(List.of(left, right)).equals(left);
    Expr anchor = typing.own(leftLeads ? left : right);
    Expr other = beside(operator, leftLeads ? right : left, anchor.type());
    Expr a = leftLeads ? anchor : other;
    Expr b = leftLeads ? other : anchor;
    return new Operand.Typed(
        Types.isDatetime(a.type()) || Types.isDatetime(b.type())
            ? withDate(operator, a, b)
            : Numbers.apply(operator, a, b));
  }

  /** A factor does not take on the other's scale, since that would add to the product's. */
  private Expr beside(Operator operator, Operand operand, SqlType anchor) {
    if (anchor.equals(SqlType.TIMESTAMP) && typing.isString(operand)) {
      throw Refusal.unsupported("An interval written without INTERVAL");
    }
    if (Types.isDatetime(anchor)) {
      return typing.own(operand, operator == Operator.ADD ? SqlType.INTEGER : anchor);
    }
    boolean scales = operator == Operator.MULTIPLY || operator == Operator.DIVIDE;
    boolean decimal = anchor.kind() == SqlType.Kind.DECIMAL;
    return typing.meet(operand, scales && decimal ? Types.decimal(1, 0) : anchor);
  }

  private static Expr withDate(Operator operator, Expr left, Expr right) {
    boolean additive = operator == Operator.ADD || operator == Operator.SUBTRACT;
    if (operator == Operator.ADD && isDays(left) && right.type().equals(SqlType.DATE)) {
      return withDate(operator, right, left);
    }
    if (additive && left.type().equals(SqlType.DATE) && isDays(right)) {
      return call(operator, SqlType.DATE, left, convert(right, SqlType.INTEGER));
    }
    if (operator != Operator.SUBTRACT
        || !Types.isDatetime(left.type())
        || !Types.isDatetime(right.type())) {
      throw Typing.undefined(operator.name(), left, right);
    }
    if (left.type().equals(SqlType.DATE) && right.type().equals(SqlType.DATE)) {
      return call(operator, SqlType.INTEGER, left, right);
    }
    throw Refusal.unsupported("The interval between two timestamps");
  }

  private Operand withInterval(Operator operator, Operand other, Operand.Interval interval) {
    if (operator == Operator.SUBTRACT) {
      return withInterval(Operator.ADD, other, negated(interval));
    }
    if (operator == Operator.ADD && other instanceof Operand.Interval first) {
      return new Operand.Interval(
          Numbers.apply(operator, first.months(), interval.months()),
          Numbers.apply(operator, first.micros(), interval.micros()));
    }
    if (operator == Operator.ADD) {
      return new Operand.Typed(shifted(typing.own(other, SqlType.TIMESTAMP), interval));
    }
    Expr factor = typing.own(other, SqlType.INTEGER);
    if (operator != Operator.MULTIPLY || !factor.type().kind().isInteger()) {
      throw Refusal.unsupported("Scaling an interval by anything but an integer");
    }
    return new Operand.Interval(
        convert(Numbers.apply(operator, interval.months(), factor), SqlType.INTEGER),
        Numbers.apply(operator, interval.micros(), factor));
  }

  private static Expr shifted(Expr start, Operand.Interval interval) {
    if (!Types.isDatetime(start.type())) {
      throw Typing.undefined("+ INTERVAL", start);
    }
    Expr months = call(Operator.ADD_MONTHS, start.type(), start, interval.months());
    return call(
        Operator.ADD, SqlType.TIMESTAMP, convert(months, SqlType.TIMESTAMP), interval.micros());
  }

  private static Operand.Interval negated(Operand.Interval interval) {
    return new Operand.Interval(
        Numbers.unary(Operator.NEGATE, interval.months()),
        Numbers.unary(Operator.NEGATE, interval.micros()));
  }

  private static boolean isDays(Expr value) {
    return value.type().equals(SqlType.INTEGER) || value.type().equals(SqlType.SMALLINT);
  }
}
