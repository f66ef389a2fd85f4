package dev.tacitdb.jdbc.value;

import com.google.common.primitives.Ints;
import dev.tacitdb.protocol.SqlState;
import java.sql.SQLException;

/** Checks of the numbers that an application passes. */
public final class Bounds {
  private Bounds() {}

  /** The index, from 0, of a position that JDBC counts from 1. */
  public static int index(String noun, int position, int count) throws SQLException {
    if (position < 1 || position > count) {
      throw SqlState.INVALID_PARAMETER_VALUE.exception(
          "There is no %s %d: there are %d, counted from 1".formatted(noun, position, count));
    }
    return position - 1;
  }

  /** Checks an argument that must be one of JDBC's constants. */
  public static int oneOf(String noun, int value, int... allowed) throws SQLException {
    if (!Ints.contains(allowed, value)) {
      throw SqlState.INVALID_PARAMETER_VALUE.exception("JDBC has no %s %d".formatted(noun, value));
    }
    return value;
  }

  public static <T extends Number> T nonNegative(String noun, T value) throws SQLException {
    if (value.longValue() < 0) {
      throw SqlState.INVALID_PARAMETER_VALUE.exception("The " + noun + " cannot be negative");
    }
    return value;
  }
}
