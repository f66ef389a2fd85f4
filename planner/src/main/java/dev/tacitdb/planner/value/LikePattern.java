package dev.tacitdb.planner.value;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;

/** The patterns of LIKE ... ESCAPE. */
public final class LikePattern {
  private LikePattern() {}

  /** Negative for none. */
  public static int escapeCharacter(String escape) {
    if (escape.codePointCount(0, escape.length()) > 1) {
      throw new Refusal(SqlState.INVALID_ESCAPE_SEQUENCE, "ESCAPE takes one character or none");
    }
    return escape.isEmpty() ? -1 : escape.codePointAt(0);
  }

  /** The same pattern with a backslash as its escape, which is the only one the engine knows. */
  public static String withBackslash(String pattern, String escape) {
    int mark = escapeCharacter(escape);
    var result = new StringBuilder();
    boolean escaped = false;
    for (int character : pattern.codePoints().toArray()) {
      if (!escaped && character == mark) {
        result.append('\\');
        escaped = true;
      } else {
        result.append(!escaped && character == '\\' ? "\\" : "").appendCodePoint(character);
        escaped = false;
      }
    }
    return result.toString();
  }
}
