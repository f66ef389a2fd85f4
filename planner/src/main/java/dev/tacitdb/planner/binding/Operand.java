package dev.tacitdb.planner.binding;

import dev.tacitdb.protocol.plan.Expr;

/** An expression on its way to a type. */
sealed interface Operand {
  record Typed(Expr expr) implements Operand {}

  /** A secret, which gets its type where it is used. */
  record Slot(int index, boolean nullable) implements Operand {}

  /** A bare NULL, likewise. */
  record Null() implements Operand {}

  /** The word DEFAULT, which only a stored column gives a meaning. */
  record Default() implements Operand {}
}
