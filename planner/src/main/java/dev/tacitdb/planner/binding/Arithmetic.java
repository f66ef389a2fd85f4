package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Intervals.isSpan;
import static dev.tacitdb.planner.binding.Typing.call;
import static dev.tacitdb.planner.binding.Typing.convert;

import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.SqlType.Kind;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves the arithmetic operators among numbers, dates, times and intervals. */
record Arithmetic(Typing typing) {
  /** Null for any other function. */
  static @Nullable Expr bind(Arguments in) {
    return switch (in.signature()) {
      case "-/1" -> negate(in.typing().own(in.operand(0), SqlType.DOUBLE));
      case "+/2" -> apply(Operator.ADD, in);
      case "-/2" -> apply(Operator.SUBTRACT, in);
      case "*/2" -> apply(Operator.MULTIPLY, in);
      case "//2" -> apply(Operator.DIVIDE, in);
      case "%/2", "mod/2" -> apply(Operator.MODULO, in);
      default -> null;
    };
  }

  private static Expr negate(Expr value) {
    return isSpan(value) ? negated(value) : Numbers.unary(Operator.NEGATE, value);
  }

  private static Expr apply(Operator operator, Arguments in) {
    return new Arithmetic(in.typing()).apply(operator, in.operand(0), in.operand(1)).expr();
  }

  Operand.Typed apply(Operator operator, Operand left, Operand right) {
    boolean leftLeads = typing.anchor(List.of(left, right)).equals(left);
    Expr anchor = typing.own(leftLeads ? left : right);
    Expr other = beside(operator, leftLeads ? right : left, anchor.type());
    Expr a = leftLeads ? anchor : other;
    Expr b = leftLeads ? other : anchor;
    if (!Types.isTemporal(a.type()) && !Types.isTemporal(b.type())) {
      return new Operand.Typed(Numbers.apply(operator, a, b));
    }
    Expr result = temporal(operator, a, b);
    if (result == null && (operator == Operator.ADD || operator == Operator.MULTIPLY)) {
      result = temporal(operator, b, a);
    }
    if (result == null) {
      throw Typing.undefined(operator.name(), a, b);
    }
    return new Operand.Typed(result);
  }

  /** A factor does not take on the other's scale, since that would add to the product's. */
  private Expr beside(Operator operator, Operand operand, SqlType anchor) {
    boolean scales = operator == Operator.MULTIPLY || operator == Operator.DIVIDE;
    if (!Types.isTemporal(anchor)) {
      boolean decimal = anchor.kind() == Kind.DECIMAL;
      return typing.meet(operand, scales && decimal ? Types.decimal(1, 0) : anchor);
    }
    if (operator == Operator.SUBTRACT) {
      return Types.isZoned(anchor) ? typing.meet(operand, anchor) : typing.own(operand, anchor);
    }
    SqlType addend = anchor.kind() == Kind.DATE ? SqlType.INTEGER : SqlType.INTERVAL;
    return typing.own(operand, scales ? SqlType.DOUBLE : addend);
  }

  /** Null if there is no such operator with the operands in this order. */
  private @Nullable Expr temporal(Operator operator, Expr a, Expr b) {
    return switch (operator) {
      case ADD, SUBTRACT -> additive(operator, a, b);
      case MULTIPLY, DIVIDE ->
          isSpan(a) && Types.isNumber(b.type()) ? Intervals.scaled(operator, span(a), b) : null;
      default -> null;
    };
  }

  private @Nullable Expr additive(Operator operator, Expr a, Expr b) {
    Kind left = a.type().kind();
    Kind right = b.type().kind();
    if (left == Kind.DATE && (right == Kind.INTEGER || right == Kind.SMALLINT)) {
      return call(operator, SqlType.DATE, a, convert(b, SqlType.INTEGER));
    }
    if (left == Kind.INTERVAL) {
      boolean spans = right == Kind.INTERVAL || (isSpan(b) && operator == Operator.SUBTRACT);
      return spans ? call(operator, SqlType.INTERVAL, a, span(b)) : null;
    }
    if (right == Kind.INTERVAL
        ? Types.isTemporal(a.type())
        : isSpan(b) && Types.isDatetime(a.type())) {
      return shifted(a, operator == Operator.ADD ? span(b) : negated(b));
    }
    SqlType common = Types.common(a.type(), b.type()).orElse(null);
    if (operator == Operator.ADD || common == null) {
      return null;
    }
    SqlType result = common.kind() == Kind.DATE ? SqlType.INTEGER : SqlType.INTERVAL;
    if (common.kind() == Kind.TIME) {
      return call(operator, result, span(a), span(b));
    }
    return call(operator, result, typing.coerce(a, common), typing.coerce(b, common));
  }

  private Expr shifted(Expr start, Expr interval) {
    if (Types.isZoned(start.type())) {
      return call(Operator.ADD_INTERVAL, SqlType.TIMESTAMPTZ, start, interval, typing.zone());
    }
    Expr time = start.type().kind() == Kind.DATE ? convert(start, SqlType.TIMESTAMP) : start;
    return call(Operator.ADD_INTERVAL, Types.finest(time.type()), time, interval);
  }

  private static Expr span(Expr value) {
    return Intervals.is(value) ? value : convert(value, SqlType.INTERVAL);
  }

  private static Expr negated(Expr value) {
    Expr zero = Intervals.ofParts(Collections.nCopies(3, Numbers.integer(0)));
    return call(Operator.SUBTRACT, SqlType.INTERVAL, zero, span(value));
  }
}
