package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Comparisons.choose;
import static dev.tacitdb.planner.binding.Comparisons.compare;
import static dev.tacitdb.planner.binding.Numbers.integer;
import static dev.tacitdb.protocol.plan.Operator.LESS;

import dev.tacitdb.protocol.message.ArgumentFault;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;

/** Checks of secret arguments, which fail inside the engine as any other expression would. */
final class Checks {
  private Checks() {}

  /** The value, unless the condition is TRUE. */
  @SuppressWarnings("EnumOrdinal") // The protocol defines the order.
  static Expr unless(Expr condition, ArgumentFault fault, Expr value) {
    return choose(
        condition, Typing.call(Operator.RAISE, value.type(), integer(fault.ordinal())), value);
  }

  static Expr atLeast(int least, Expr value, ArgumentFault fault) {
    return unless(compare(LESS, Intervals.key(value), integer(least)), fault, value);
  }
}
