package dev.tacitdb.planner.binding;

import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Binds an operator or a function by its name and the number of its operands. One whose types never
 * vary needs only a signature in {@link Operator}. Any other is a case in one of the families.
 */
final class Functions {
  /** The first that knows a call binds it, so those of BYTEA and of dates come before text's. */
  private static final List<Function<Arguments, @Nullable Expr>> FAMILIES =
      List.of(
          Arithmetic::bind,
          LogicFunctions::bind,
          DateFunctions::bind,
          BinaryFunctions::bind,
          PatternFunctions::bind,
          TextFunctions::bind,
          NumberFunctions::bind,
          DeclaredFunctions::bind);

  private Functions() {}

  static Operand bind(Arguments in) {
    return switch (in.signature()) {
      case "null/0" -> new Operand.Null();
      case "default/0" -> new Operand.Default();
      case "+/1" -> in.operand(0);
      case "lastval/0" -> new Operand.Typed(SequenceCalls.lastValue());
      default -> new Operand.Typed(inFamily(in));
    };
  }

  private static Expr inFamily(Arguments in) {
    for (Function<Arguments, @Nullable Expr> family : FAMILIES) {
      Expr result = family.apply(in);
      if (result != null) {
        return result;
      }
    }
    throw MissingFunctions.refusal(in.function(), in.size());
  }
}
