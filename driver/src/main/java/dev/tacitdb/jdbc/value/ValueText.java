package dev.tacitdb.jdbc.value;

import dev.tacitdb.planner.value.TextOutput;
import java.time.ZoneId;

/** Values written as PostgreSQL sends them. */
public final class ValueText {
  private ValueText() {}

  public static String of(Object value, ZoneId zone) {
    return value instanceof Boolean truth ? (truth ? "t" : "f") : TextOutput.of(value, zone);
  }
}
