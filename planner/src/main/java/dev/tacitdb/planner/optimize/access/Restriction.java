package dev.tacitdb.planner.optimize.access;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Step.End;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/**
 * What a conjunct implies for one column, in terms that an index understands.
 *
 * @param exact whether the conjunct is also TRUE wherever this holds
 */
record Restriction(int column, Side side, End end, Expr value, boolean exact) {
  enum Side {
    EQUAL,
    LOWER,
    UPPER
  }

  /** Of a comparison between a column and a constant, with the column as the map numbers it. */
  static Optional<Restriction> of(Expr conjunct, IntUnaryOperator numbers) {
    if (!(conjunct instanceof Expr.Call call) || call.arguments().size() != 2) {
      return Optional.empty();
    }
    boolean mirrored = Expressions.isConstant(call.arguments().get(0));
    Expr constant = call.arguments().get(mirrored ? 0 : 1);
    if (!(withoutWidening(call.arguments().get(mirrored ? 1 : 0)) instanceof Expr.Column column)
        || !Expressions.isConstant(constant)) {
      return Optional.empty();
    }
    Optional<Side> side = side(call.operator(), mirrored);
    boolean exact = !KeyValues.isFiner(constant.type(), column.type());
    boolean strict = call.operator() == Operator.LESS || call.operator() == Operator.GREATER;
    // A rounded end may itself be a key in the range.
    End end = strict && exact ? End.EXCLUSIVE : End.INCLUSIVE;
    int number = numbers.applyAsInt(column.index());
    return side.flatMap(
        known ->
            KeyValues.infallible(constant)
                .flatMap(value -> KeyValues.near(value, column.type()))
                .map(value -> new Restriction(number, known, end, value, exact)));
  }

  /** The first for a side of a column. */
  static Optional<Restriction> find(List<Restriction> restrictions, int column, Side side) {
    return restrictions.stream().filter(r -> r.column == column && r.side == side).findFirst();
  }

  /** The same for a column that a join equates with this one. */
  Restriction on(int otherColumn) {
    return new Restriction(otherColumn, side, end, value, false);
  }

  private static Optional<Side> side(Operator operator, boolean mirrored) {
    return switch (operator) {
      case EQUAL -> Optional.of(Side.EQUAL);
      case LESS, LESS_OR_EQUAL -> Optional.of(mirrored ? Side.LOWER : Side.UPPER);
      case GREATER, GREATER_OR_EQUAL -> Optional.of(mirrored ? Side.UPPER : Side.LOWER);
      default -> Optional.empty();
    };
  }

  /** A date or a time that is compared with a finer one is cast to that, which keeps its order. */
  private static Expr withoutWidening(Expr operand) {
    return operand instanceof Expr.Call call
            && call.operator() == Operator.CAST
            && KeyValues.isFinerTime(call.type(), call.arguments().get(0).type())
        ? call.arguments().get(0)
        : operand;
  }
}
