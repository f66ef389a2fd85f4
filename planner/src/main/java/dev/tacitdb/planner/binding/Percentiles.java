package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Comparisons.choose;
import static dev.tacitdb.planner.binding.Comparisons.compare;
import static dev.tacitdb.planner.binding.Comparisons.connect;
import static dev.tacitdb.planner.binding.Numbers.apply;
import static dev.tacitdb.planner.binding.Numbers.integer;
import static dev.tacitdb.planner.binding.Typing.convert;
import static dev.tacitdb.protocol.plan.Operator.ADD;
import static dev.tacitdb.protocol.plan.Operator.EQUAL;
import static dev.tacitdb.protocol.plan.Operator.GREATER;
import static dev.tacitdb.protocol.plan.Operator.LESS;
import static dev.tacitdb.protocol.plan.Operator.LESS_OR_EQUAL;
import static dev.tacitdb.protocol.plan.Operator.MULTIPLY;
import static dev.tacitdb.protocol.plan.Operator.SUBTRACT;

import dev.tacitdb.planner.operators.WindowCall.Frame;
import dev.tacitdb.planner.operators.WindowCall.Function;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.message.ArgumentFault;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.List;

/**
 * A percentile as a window function over a group that is in order, with its NULLs last. It gives
 * the percentile in one row, and NULL in the others.
 */
record Percentiles(Typing typing, WindowDraft window) {
  Expr bind(String name, Operand written, Expr value) {
    Expr given = typing.meet(written, SqlType.DOUBLE);
    boolean interpolates = name.equals("percentile_cont");
    if (!Types.isNumber(given.type())
        || (interpolates && !Types.isNumber(value.type()) && !Intervals.is(value))) {
      throw Typing.undefined(name, given, value);
    }
    Expr real = convert(given, SqlType.DOUBLE);
    Expr fraction =
        Checks.unless(
            compare(GREATER, real, integer(1)),
            ArgumentFault.PERCENTILE_ARGUMENT,
            Checks.atLeast(0, real, ArgumentFault.PERCENTILE_ARGUMENT));
    Expr count = window.call(Function.COUNT, List.of(value), Frame.PARTITION, SqlType.BIGINT);
    Expr before = apply(SUBTRACT, window.ordinal(Function.ROW_NUMBER), integer(1));
    return interpolates
        ? between(
            Intervals.is(value) ? value : convert(value, SqlType.DOUBLE),
            apply(SUBTRACT, apply(MULTIPLY, fraction, apply(SUBTRACT, count, integer(1))), before))
        : at(value, before, apply(MULTIPLY, fraction, count));
  }

  /** The first row whose number is the place or more. */
  private static Expr at(Expr value, Expr before, Expr place) {
    Expr first =
        connect(
            Operator.OR, List.of(compare(EQUAL, before, integer(0)), compare(LESS, before, place)));
    Expr reaches = compare(LESS_OR_EQUAL, place, apply(ADD, before, integer(1)));
    return choose(
        connect(Operator.AND, List.of(reaches, first)), value, new Expr.Null(value.type()));
  }

  /** The row from which the place is less than one row further on. */
  private Expr between(Expr value, Expr further) {
    var arithmetic = new Arithmetic(typing);
    Operand own = new Operand.Typed(value);
    Operand next =
        new Operand.Typed(window.call(Function.LEAD, List.of(value), Frame.USUAL, value.type()));
    Operand part =
        arithmetic.apply(
            MULTIPLY, arithmetic.apply(SUBTRACT, next, own), new Operand.Typed(further));
    Expr inside =
        connect(
            Operator.AND,
            List.of(compare(GREATER, further, integer(0)), compare(LESS, further, integer(1))));
    return choose(
        compare(EQUAL, further, integer(0)),
        value,
        choose(inside, typing.own(arithmetic.apply(ADD, own, part)), new Expr.Null(value.type())));
  }
}
