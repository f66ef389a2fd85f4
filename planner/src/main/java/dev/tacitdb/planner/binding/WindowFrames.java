package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Comparisons.isNull;
import static dev.tacitdb.planner.binding.Typing.convert;
import static dev.tacitdb.protocol.plan.Operator.ADD;
import static dev.tacitdb.protocol.plan.Operator.SUBTRACT;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.operators.WindowCall;
import dev.tacitdb.planner.operators.WindowCall.Bound;
import dev.tacitdb.planner.shape.Over;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.message.ArgumentFault;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Step;
import java.util.List;

/** Types and checks the offsets of one window function's frame. */
record WindowFrames(Typing typing, WindowDraft window, Over over, List<Operand> operands) {
  WindowCall.Frame bind() {
    WindowCall.Frame frame = over.frame();
    return new WindowCall.Frame(
        frame.unit(), bound(frame.start()), bound(frame.end()), frame.exclusion());
  }

  private Bound bound(Bound bound) {
    if (bound.columns().isEmpty()) {
      return bound;
    }
    Operand offset = operands.get(bound.columns().get(0));
    List<Expr> columns =
        over.frame().unit() == WindowCall.Unit.RANGE
            ? range(offset, bound.edge() == WindowCall.Edge.PRECEDING)
            : List.of(checked(count(typing, offset, "A frame's offset")));
    return new Bound(bound.edge(), columns.stream().map(window::column).toList());
  }

  /** A number of rows, as a BIGINT. */
  static Expr count(Typing typing, Operand operand, String what) {
    Expr count = typing.meet(operand, SqlType.BIGINT);
    if (!Types.isNumber(count.type())) {
      throw new Refusal(
          SqlState.DATATYPE_MISMATCH, what + " must be a BIGINT, not " + count.type());
    }
    return convert(count, SqlType.BIGINT);
  }

  /** The key and the value of it at the frame's edge, in a type in which neither wraps round. */
  private List<Expr> range(Operand written, boolean precedes) {
    Step.SortKey direction = over.order().get(0);
    Expr key = typing.own(operands.get(direction.column()));
    SqlType type = key.type();
    Expr offset = typing.meet(written, Types.isNumber(type) ? type : SqlType.INTERVAL);
    SqlType.Kind step = offset.type().kind();
    boolean suits =
        switch (type.kind()) {
          case SMALLINT, INTEGER, BIGINT -> step.isInteger();
          case DECIMAL -> step.isExact();
          case REAL, DOUBLE -> Types.isNumber(offset.type());
          case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> Intervals.is(offset);
          default -> false;
        };
    if (!suits) {
      throw Refusal.unsupported("RANGE over " + type + " with an offset of " + offset.type());
    }
    SqlType wide =
        switch (type.kind()) {
          case SMALLINT, INTEGER, BIGINT -> Types.decimal(Types.wholeDigits(type), 0);
          case REAL -> SqlType.DOUBLE;
          case TIME -> SqlType.INTERVAL;
          default -> type;
        };
    Operand start = new Operand.Typed(typing.cast(new Operand.Typed(key), wide));
    Operator outwards = precedes == direction.descending() ? ADD : SUBTRACT;
    Expr edge =
        typing.own(
            new Arithmetic(typing).apply(outwards, start, new Operand.Typed(checked(offset))));
    return List.of(Intervals.key(typing.cast(start, edge.type())), Intervals.key(edge));
  }

  private static Expr checked(Expr offset) {
    return Checks.unless(
        isNull(offset),
        ArgumentFault.NULL_FRAME_OFFSET,
        Checks.atLeast(0, offset, ArgumentFault.NEGATIVE_FRAME_OFFSET));
  }
}
