package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;

/**
 * Subqueries become joins before any type is known, on the assumption that equal values are alike.
 * This says that a type breaks it, and that each outer row must have its own result.
 */
final class MergedValues extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int DOUBLE_DIGITS = 15;

  private MergedValues() {}

  /** An outer value must equal one group's key at most. */
  static void checkKey(SqlType outer, SqlType key) {
    boolean losesSpaces = key.kind() == SqlType.Kind.VARCHAR && outer.kind() == SqlType.Kind.CHAR;
    boolean losesDigits =
        key.kind().isExact()
            && outer.kind().isFloat()
            && Types.wholeDigits(key) + key.scale() > DOUBLE_DIGITS;
    if (losesSpaces || losesDigits) {
      throw new MergedValues();
    }
  }

  /** Equal outer values share a result, but a month is 30 days only when they are compared. */
  static void checkOuter(SqlType outer) {
    if (outer.kind() == SqlType.Kind.INTERVAL) {
      throw new MergedValues();
    }
  }
}
