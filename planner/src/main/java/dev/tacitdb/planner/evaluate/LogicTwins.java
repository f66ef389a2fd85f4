package dev.tacitdb.planner.evaluate;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.message.ArgumentFault;
import dev.tacitdb.protocol.message.Fault;
import dev.tacitdb.protocol.plan.Operator;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Logic, comparison and choice. */
final class LogicTwins {
  private LogicTwins() {}

  static @Nullable Twin of(Operator operator) {
    return switch (operator) {
      case AND -> Twin.lazy(operands -> until(false, operands));
      case OR -> Twin.lazy(operands -> until(true, operands));
      case NOT -> operands -> !(Boolean) operands.value(0);
      case IS_NULL -> Twin.lazy(operands -> operands.nullable(0) == null);
      case EQUAL -> comparison(order -> order == 0);
      case NOT_EQUAL -> comparison(order -> order != 0);
      case LESS -> comparison(order -> order < 0);
      case LESS_OR_EQUAL -> comparison(order -> order <= 0);
      case GREATER -> comparison(order -> order > 0);
      case GREATER_OR_EQUAL -> comparison(order -> order >= 0);
      case NOT_DISTINCT -> Twin.lazy(LogicTwins::notDistinct);
      case CASE -> Twin.lazy(LogicTwins::choose);
      case COALESCE -> Twin.lazy(LogicTwins::coalesce);
      case SINGLE_VALUE -> Twin.lazy(LogicTwins::singleValue);
      case RAISE ->
          operands -> {
            throw Refusal.of(ArgumentFault.of(1 << operands.integer(0)));
          };
      default -> null;
    };
  }

  private static Twin comparison(IntPredicate holds) {
    return operands -> holds.test(Ordering.compare(operands.value(0), operands.value(1)));
  }

  private static @Nullable Object until(boolean decisive, Operands operands) {
    Boolean result = !decisive;
    for (int i = 0; i < operands.size(); i++) {
      if (!(operands.nullable(i) instanceof Boolean truth)) {
        result = null;
      } else if (truth == decisive) {
        return decisive;
      }
    }
    return result;
  }

  private static Object notDistinct(Operands operands) {
    Object a = operands.nullable(0);
    Object b = operands.nullable(1);
    return (a == null || b == null) ? a == null && b == null : Ordering.compare(a, b) == 0;
  }

  private static @Nullable Object choose(Operands operands) {
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      if (operands.nullable(i) instanceof Boolean truth && truth) {
        return operands.nullable(i + 1);
      }
    }
    return operands.nullable(operands.size() - 1);
  }

  private static @Nullable Object coalesce(Operands operands) {
    Object value = null;
    for (int i = 0; value == null && i < operands.size(); i++) {
      value = operands.nullable(i);
    }
    return value;
  }

  private static @Nullable Object singleValue(Operands operands) {
    Object value = operands.nullable(0);
    if (!(operands.nullable(1) instanceof Number rows)) {
      return null;
    }
    if (rows.longValue() > 1) {
      throw Refusal.of(Fault.MANY_ROWS);
    }
    return value;
  }
}
