package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Mathematics.bitwise;
import static dev.tacitdb.planner.binding.Mathematics.floating;
import static dev.tacitdb.planner.binding.Mathematics.real;
import static dev.tacitdb.planner.binding.Numbers.apply;
import static dev.tacitdb.planner.binding.Numbers.integer;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import org.jspecify.annotations.Nullable;

/** The functions and operators of numbers, by name. */
final class NumberFunctions {
  private NumberFunctions() {}

  /** Null for any other function. */
  static @Nullable Expr bind(Arguments in) {
    return switch (in.signature()) {
      case "abs/1", "@/1" -> Numbers.unary(Operator.ABS, in.number(0));
      case "sign/1" -> Numbers.sign(in.number(0));
      case "round/1", "trunc/1", "floor/1", "ceil/1", "ceiling/1" ->
          Numbers.whole(in.function(), in.number(0));
      case "round/2", "trunc/2" -> Mathematics.toPlaces(in.operator(), in.exact(0), in.integer(1));
      case "div/2" -> Mathematics.div(in.exact(0), in.exact(1));
      case "gcd/2" -> Mathematics.gcd(whole(in, 0), whole(in, 1));
      case "lcm/2" -> Mathematics.lcm(whole(in, 0), whole(in, 1));
      case "width_bucket/4" ->
          Mathematics.widthBucket(in.number(0), in.number(1), in.number(2), in.integer(3));
      case "sqrt/1", "|//1" -> Mathematics.sqrt(in.number(0));
      case "||//1" -> floating(Operator.CBRT, in.number(0));
      case "exp/1", "ln/1" -> real(in.operator(), in.number(0));
      case "log/1", "log10/1" -> real(Operator.LOG, integer(10), in.number(0));
      case "log/2" -> Mathematics.decimal(Operator.LOG, in.exact(0), in.exact(1));
      case "power/2", "pow/2", "^/2" -> real(Operator.POWER, in.number(0), in.number(1));
      case "cot/1" -> apply(Operator.DIVIDE, integer(1), floating(Operator.TAN, in.number(0)));
      case "degrees/1" -> apply(Operator.DIVIDE, in.number(0), Mathematics.radiansPerDegree());
      case "radians/1" -> apply(Operator.MULTIPLY, in.number(0), Mathematics.radiansPerDegree());
      case "drawn number/1" ->
          Typing.call(
              Operator.RANDOM, SqlType.DOUBLE, integer(((Operand.Slot) in.operand(0)).index()));
      case "&/2" -> bitwise(Operator.BIT_AND, whole(in, 0), whole(in, 1));
      case "|/2" -> bitwise(Operator.BIT_OR, whole(in, 0), whole(in, 1));
      case "#/2" -> bitwise(Operator.BIT_XOR, whole(in, 0), whole(in, 1));
      case "~/1" ->
          bitwise(Operator.BIT_XOR, whole(in, 0), new Expr.Constant(-1, SqlType.SMALLINT));
      case "<</2" -> bitwise(Operator.SHIFT_LEFT, whole(in, 0), in.integer(1));
      case ">>/2" -> bitwise(Operator.SHIFT_RIGHT, whole(in, 0), in.integer(1));
      default -> null;
    };
  }

  private static Expr whole(Arguments in, int index) {
    return in.number(index, SqlType.INTEGER);
  }
}
