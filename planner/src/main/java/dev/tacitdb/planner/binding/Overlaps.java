package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Comparisons.choose;
import static dev.tacitdb.planner.binding.Comparisons.compare;
import static dev.tacitdb.planner.binding.Comparisons.connect;
import static dev.tacitdb.planner.binding.Comparisons.isNull;

import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.ArrayList;
import java.util.List;

/** Whether two periods meet. Each holds its start, and not its end. */
record Overlaps(Typing typing) {
  /** Its ends are in order, and one that is NULL comes last. */
  private record Period(Expr start, Expr end) {
    static Period of(Expr a, Expr b) {
      Expr swapped = connect(Operator.OR, List.of(isNull(a), compare(Operator.GREATER, a, b)));
      return new Period(choose(swapped, b, a), choose(swapped, a, b));
    }

    Expr beginsWithin(Period other) {
      Expr early =
          connect(
              Operator.OR,
              List.of(
                  compare(Operator.LESS, start, other.end),
                  compare(Operator.LESS, end, other.end)));
      return connect(Operator.AND, List.of(compare(Operator.GREATER, start, other.start), early));
    }
  }

  /** The start and the end or the length of one period, and then of the other. */
  Expr bind(List<Operand> operands) {
    List<Operand> ends = new ArrayList<>(operands);
    for (int end = 1; end < ends.size(); end += 2) {
      if (ends.get(end) instanceof Operand.Typed typed && Intervals.is(typed.expr())) {
        ends.set(end, new Arithmetic(typing).apply(Operator.ADD, ends.get(end - 1), typed));
      }
    }
    List<Expr> times = typing.unify(ends, "OVERLAPS");
    SqlType type = times.get(0).type();
    if (!Types.isDatetime(type) && type.kind() != SqlType.Kind.TIME) {
      throw Typing.undefined("overlaps", times.toArray(Expr[]::new));
    }
    Period a = Period.of(times.get(0), times.get(1));
    Period b = Period.of(times.get(2), times.get(3));
    Expr together =
        connect(
            Operator.AND,
            List.of(
                compare(Operator.EQUAL, a.start, b.start),
                compare(Operator.EQUAL, a.end, a.end),
                compare(Operator.EQUAL, b.end, b.end)));
    return connect(Operator.OR, List.of(a.beginsWithin(b), b.beginsWithin(a), together));
  }
}
