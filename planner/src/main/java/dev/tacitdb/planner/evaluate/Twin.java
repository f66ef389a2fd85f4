package dev.tacitdb.planner.evaluate;

import org.jspecify.annotations.Nullable;

/**
 * An operator in Java. One is made for each call in each run, so it may keep what it has compiled.
 */
@FunctionalInterface
public interface Twin {
  /**
   * The result, which the evaluator rounds to the call's type and checks against its range. An
   * error is a {@link dev.tacitdb.planner.error.Refusal}.
   */
  @Nullable Object apply(Operands operands);

  /** Whether a NULL operand gives NULL without a call. */
  default boolean isStrict() {
    return true;
  }

  /** A twin that sees NULLs, and whose operands are computed only as it asks for them. */
  static Twin lazy(Twin twin) {
    return new Twin() {
      @Override
      public @Nullable Object apply(Operands operands) {
        return twin.apply(operands);
      }

      @Override
      public boolean isStrict() {
        return false;
      }
    };
  }
}
